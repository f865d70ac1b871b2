package verify

import (
	"fmt"
	"go/types"
	"slices"

	apiservervalidation "k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"

	"github.com/crdwright/crdwright/internal/markerlint"
	"github.com/crdwright/crdwright/internal/model"
)

// ignoredOnAliases finds the markers that are lost because controller-tools,
// within an alias's own package, goes straight to the named type behind it.
func ignoredOnAliases(kind *model.Kind) []finding {
	var findings []finding
	for node := range kind.Declared.All() {
		alias, ok := node.Base().(*types.Alias)
		if !ok {
			continue
		}
		target, isNamed := alias.Rhs().(*types.Named)
		i := slices.IndexFunc(node.Decls, func(decl *model.Decl) bool { return !decl.IsField })
		if !isNamed || i < 0 || node.Decls[i].Name != alias.Obj().Name() || node.Decls[i].Package != user(node).Package || isDependency(kind, node.Decls[i]) {
			continue
		}
		for _, marker := range node.Decls[i].Markers() {
			repeated := slices.ContainsFunc(node.Markers(), func(other model.Marker) bool { return other.Text == marker.Text && other.Decl != marker.Decl })
			if _, shapesSchema := marker.Value.(crd.SchemaMarker); shapesSchema && !repeated {
				findings = append(findings, finding{
					pos:     marker.Pos,
					cause:   fmt.Sprintf("+%s is ignored on %s, which is an alias of %s", marker.Name, alias.Obj().Name(), target.Obj().Name()),
					remedy:  "declare the type without the =, or put the marker on the field",
					warning: markerlint.MisplacedMarker,
				})
			}
		}
	}
	return findings
}

// user returns the declaration in which the type of node is written.
func user(node *model.Node) *model.Decl {
	if node.Name != "" || node.Parent == nil {
		return node.Decls[0]
	}
	for node = node.Parent; len(node.Decls) == 0; {
		node = node.Parent
	}
	return node.Decls[len(node.Decls)-1]
}

func (v verifier) ignoredFormats(kind *model.Kind) []finding {
	var findings []finding
	for node := range kind.Declared.All() {
		if !mayHaveFormat(node) {
			continue
		}
		for _, marker := range node.Markers() {
			format, ok := marker.Value.(crdmarkers.Format)
			if !ok || checksFormat(v.version, node, format) {
				continue
			}
			first := v.version + 1
			for first <= linkedVersion() && !checksFormat(first, node, format) {
				first++
			}
			if first <= linkedVersion() {
				findings = append(findings, finding{
					pos:    marker.Pos,
					cause:  fmt.Sprintf("the format %q needs Kubernetes %s, and %s would not check it", format, first, v.version),
					remedy: "use a Pattern",
				})
			} else if !isDependency(kind, marker.Decl) {
				remedy := "use a format that it knows, a Pattern or a rule"
				if node.Schema.Items != nil && checksFormat(v.version, node.Elem, format) {
					remedy = "to check each item, use +" + validationPrefix + "items:Format"
				}
				findings = append(findings, finding{
					pos:     marker.Pos,
					cause:   fmt.Sprintf("the server does not know the format %q for a value of this type, and checks nothing", format),
					remedy:  remedy,
					warning: ignoredFormat,
				})
			}
		}
	}
	return findings
}

// mayHaveFormat spares most nodes the search for their markers.
func mayHaveFormat(node *model.Node) bool {
	return len(node.Schema.AllOf) > 0 || node.Schema.Format != "" && node.Schema.Format != "int32" && node.Schema.Format != "int64"
}

func checksFormat(version KubeVersion, node *model.Node, format crdmarkers.Format) bool {
	probe := &spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{node.Schema.Type}, Format: string(format)}}
	return len(apiservervalidation.GetUnrecognizedFormats(probe, version.compatibility())) == 0
}
