package verify

import (
	"fmt"
	"go/token"

	apiservervalidation "k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"

	"github.com/crdwright/crdwright/internal/model"
)

// unsupported finds what the target server lacks. The server's validation takes
// no version, and accepts a format that it will then ignore.
func (v verifier) unsupported(kind *model.Kind) []finding {
	findings := v.ignoredFormats(kind)
	if v.version == linkedVersion() {
		return findings
	}
	require := func(pos token.Position, feature string, since KubeVersion) {
		if v.version < since {
			findings = append(findings, finding{pos: pos, cause: fmt.Sprintf("%s needs Kubernetes %s; %s does not accept it", feature, since, v.version)})
		}
	}
	for i := range kind.Spec().SelectableFields {
		require(nthMarkerPos(kind, "selectablefield", i), "a selectable field", selectableFieldsSince)
	}

	root, err := schemaOf(kind.Root)
	if err != nil {
		return findings // The server's validation has reported it.
	}
	view := newView(kind, root)
	for _, e := range expressionsBelow(kind.Root) {
		switch rule := e.rule(); {
		case e.message:
			require(e.pos(), "messageExpression", messageExpressionSince)
		default:
			if rule.Reason != nil {
				require(e.pos(), "reason", reasonSince)
			}
			if rule.FieldPath != "" {
				require(e.pos(), "fieldPath", fieldPathSince)
			}
			if rule.OptionalOldSelf != nil {
				require(e.pos(), "optionalOldSelf", optionalOldSelfSince)
			}
		}
		// What no version compiles has been reported.
		if explained, failed := v.compileFinding(view, e, v.version); failed && view.compile(e, linkedVersion()).err == nil {
			findings = append(findings, explained...)
		}
	}
	return findings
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
					cause:  fmt.Sprintf("the format %q needs Kubernetes %s; %s would not check it", format, first, v.version),
					remedy: "use a Pattern",
				})
			} else if !isDependency(kind, marker.Decl) {
				findings = append(findings, finding{
					pos:     marker.Pos,
					cause:   fmt.Sprintf("the server does not know the format %q for a value of this type, and checks nothing", format),
					remedy:  "use a format that it knows, a Pattern or a rule",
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
