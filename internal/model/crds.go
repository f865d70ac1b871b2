package model

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crdwright/crdwright/markers"
)

func newParser(ctx *genall.GenerationContext, opts Options) *crd.Parser {
	parser := &crd.Parser{
		Collector:                  ctx.Collector,
		Checker:                    ctx.Checker,
		IgnoreUnexportedFields:     opts.IgnoreUnexportedFields,
		AllowDangerousTypes:        opts.AllowDangerousTypes,
		GenerateEmbeddedObjectMeta: opts.GenerateEmbeddedObjectMeta,
	}
	crd.AddKnownTypes(parser)
	allowMetadataKeys(parser)
	for _, root := range ctx.Roots {
		parser.NeedPackage(root)
	}
	return parser
}

// allowMetadataKeys gives the labels and annotations of a nested ObjectMeta the
// Allows that they gain when the CRD is read from its file. controller-tools
// leaves it false, and the server's code would then forbid every key.
func allowMetadataKeys(parser *crd.Parser) {
	for path := range crd.ObjectMetaPackages {
		override := parser.PackageOverrides[path]
		parser.PackageOverrides[path] = func(p *crd.Parser, pkg *loader.Package) {
			override(p, pkg)
			for _, property := range p.Schemata[crd.TypeIdent{Package: pkg, Name: "ObjectMeta"}].Properties {
				if entries := property.AdditionalProperties; entries != nil {
					entries.Allows = true
				}
			}
		}
	}
}

// buildDefinitions has controller-tools build a CRD for each kind in the roots.
func buildDefinitions(parser *crd.Parser, roots []*loader.Package, opts Options) []*apiextensionsv1.CustomResourceDefinition {
	metav1 := crd.FindMetav1(roots)
	if metav1 == nil {
		return nil
	}
	kinds := slices.DeleteFunc(crd.FindKubeKinds(parser, metav1), func(kind schema.GroupKind) bool {
		return isConfig(parser, roots, kind)
	})
	cutter := cycleCutter{parser, map[crd.TypeIdent]bool{}}
	var definitions []*apiextensionsv1.CustomResourceDefinition
	for _, kind := range kinds {
		idents := typesOfKind(parser, kind)
		if opts.Manifests != nil {
			definitions = append(definitions, patchedDefinitions(parser, opts.Manifests, kind, idents)...)
			continue
		}
		for _, ident := range idents {
			cutter.cut(ident)
			parser.NeedFlattenedSchemaFor(ident)
		}
		parser.NeedCRDFor(kind, opts.MaxDescLen)
		if definition, built := parser.CustomResourceDefinitions[kind]; built {
			settleNames(parser, &definition, idents)
			crd.FixTopLevelMetadata(definition)
			definitions = append(definitions, &definition)
		}
	}
	return definitions
}

// typesOfKind returns the type of each version, in the order of their packages.
func typesOfKind(parser *crd.Parser, kind schema.GroupKind) []crd.TypeIdent {
	var idents []crd.TypeIdent
	for pkg, groupVersion := range parser.GroupVersions {
		if groupVersion.Group == kind.Group && parser.LookupType(pkg, kind.Kind) != nil {
			idents = append(idents, crd.TypeIdent{Package: pkg, Name: kind.Kind})
		}
	}
	slices.SortFunc(idents, func(a, b crd.TypeIdent) int { return strings.Compare(a.Package.ID, b.Package.ID) })
	return idents
}

// patchedDefinitions returns the manifests of a kind, cut down to the versions
// that have Go types. Their conversion settings are often completed later.
func patchedDefinitions(parser *crd.Parser, manifests []*apiextensionsv1.CustomResourceDefinition, kind schema.GroupKind, idents []crd.TypeIdent) []*apiextensionsv1.CustomResourceDefinition {
	var definitions []*apiextensionsv1.CustomResourceDefinition
	for _, manifest := range manifests {
		if manifest.Spec.Group != kind.Group || manifest.Spec.Names.Kind != kind.Kind {
			continue
		}
		definition := manifest.DeepCopy()
		definition.Spec.Conversion, definition.Spec.Versions = nil, nil
		for _, version := range manifest.Spec.Versions {
			i := slices.IndexFunc(idents, func(ident crd.TypeIdent) bool { return parser.GroupVersions[ident.Package].Version == version.Name })
			if i >= 0 {
				parser.NeedFlattenedSchemaFor(idents[i])
				version.Storage = len(definition.Spec.Versions) == 0
				definition.Spec.Versions = append(definition.Spec.Versions, version)
			}
		}
		if len(definition.Spec.Versions) > 0 {
			definitions = append(definitions, definition)
		}
	}
	return definitions
}

func isConfig(parser *crd.Parser, roots []*loader.Package, kind schema.GroupKind) bool {
	return slices.ContainsFunc(roots, func(root *loader.Package) bool {
		info := parser.LookupType(root, kind.Kind)
		return info != nil && parser.GroupVersions[root].Group == kind.Group && info.Markers.Get(markers.ConfigFile) != nil
	})
}
