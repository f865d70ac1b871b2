package stale

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/rbac"
	"sigs.k8s.io/controller-tools/pkg/webhook"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/generators/crd"
	"github.com/crdwright/crdwright/internal/drift"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/upstream"
)

// CRDs returns the stale files of the crd generator, which built m: those of
// its groups, of a kind that has only changed its group, or of a group in
// their domain whose last package has gone.
func (f Finder) CRDs(g crd.Generator, m *model.Model) []drift.Leftover {
	dir, ok := drift.Directory(f.Rule, nil)
	if !ok {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	var stale []drift.Leftover
	for _, entry := range entries {
		group, plural, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".yaml"), "_")
		inGroup := slices.ContainsFunc(f.Roots, func(root *loader.Package) bool { return m.Parser.GroupVersions[root].Group == group })
		inDomain := slices.ContainsFunc(f.Roots, func(root *loader.Package) bool { return sameDomain(m.Parser.GroupVersions[root].Group, group) })
		namesakes := slices.DeleteFunc(slices.Clone(m.CRDs), func(resource *model.CRD) bool { return resource.Definition.Spec.Names.Plural != plural })
		if !inGroup && !inDomain && len(namesakes) == 0 {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		content, ok := f.leftover(path)
		var old apiextensionsv1.CustomResourceDefinition
		if !ok || yaml.Unmarshal(content, &old) != nil || entry.Name() != old.Spec.Group+"_"+old.Spec.Names.Plural+".yaml" {
			continue
		}
		annotated := old.Annotations[upstream.VersionAnnotation] == upstream.Version
		omitted := g.OmitToolVersion != nil && *g.OmitToolVersion && old.Annotations[upstream.VersionAnnotation] == ""
		changedGroup := slices.ContainsFunc(namesakes, func(resource *model.CRD) bool { return sameJSON(resource.Definition.Spec.Versions, old.Spec.Versions) })
		ours := inGroup || changedGroup
		if (annotated || omitted) && (ours || inDomain) && !f.declaredElsewhere(old.Spec.Names.Kind) && machineWritten(content, g.HeaderFile) {
			// A CRD that only shares the domain may be a copy from a sister project.
			stale = append(stale, drift.Leftover{Path: path, Certain: annotated && ours})
		}
	}
	return stale
}

// sameDomain reports whether two API groups are one domain and a name in it,
// or two names in one domain, as kubebuilder makes them.
func sameDomain(a, b string) bool {
	_, aDomain, _ := strings.Cut(a, ".")
	_, bDomain, _ := strings.Cut(b, ".")
	return a != "" && b != "" && (a == bDomain || b == aDomain || aDomain == bDomain && strings.Contains(aDomain, "."))
}

func (f Finder) declaredElsewhere(kind string) bool {
	return f.outsideRoots(kind, func(file *ast.File) bool {
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == kind {
				return true
			}
		}
		return false
	})
}

func sameJSON(a, b []apiextensionsv1.CustomResourceDefinitionVersion) bool {
	jsonA, errA := json.Marshal(a)
	jsonB, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(jsonA, jsonB)
}

// Roles returns the file of the rbac generator if its last marker has gone.
func (f Finder) Roles(g upstream.RBAC) []drift.Leftover {
	return f.manifest(g.File(), g.HeaderFile, "\n  name: "+g.RoleName+"\n", rbac.RuleDefinition.Name)
}

// Webhooks returns the file of the webhook generator if its last marker has gone.
func (f Finder) Webhooks(g webhook.Generator) []drift.Leftover {
	return f.manifest("manifests.yaml", g.HeaderFile, "WebhookConfiguration\n", webhook.ConfigDefinition.Name)
}

func (f Finder) manifest(name, headerFile, telltale, marker string) []drift.Leftover {
	dir, ok := drift.Directory(f.Rule, nil)
	if !ok {
		return nil
	}
	path := filepath.Join(dir, name)
	content, ok := f.leftover(path)
	if !ok || !bytes.Contains(content, []byte(telltale)) || !machineWritten(content, headerFile) ||
		f.outsideRoots("+"+marker+":", func(*ast.File) bool { return true }) {
		return nil
	}
	return []drift.Leftover{{Path: path}}
}

// machineWritten reports whether content is laid out exactly as the generators
// lay out YAML: sorted keys, their spacing, and no comment outside a header.
func machineWritten(content []byte, headerFile string) bool {
	documents := strings.Split("\n"+string(content), "\n---")
	if len(documents) < 2 || documents[0] != "" && headerFile == "" {
		return false
	}
	return !slices.ContainsFunc(documents[1:], func(document string) bool {
		// Split took the line break that ends a last block scalar.
		document = strings.TrimSpace(document) + "\n"
		asJSON, err := yaml.YAMLToJSON([]byte(document))
		if err != nil {
			return true
		}
		again, err := yaml.JSONToYAML(asJSON)
		return err != nil || string(again) != document
	})
}
