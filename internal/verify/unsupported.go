package verify

import (
	"fmt"
	"go/token"

	"github.com/crdwright/crdwright/internal/model"
)

// unsupported finds what the target server lacks. The server's validation takes
// no version, and accepts a format that it will then ignore.
func (v verifier) unsupported(kind *model.Kind) []finding {
	findings := append(v.ignoredFormats(kind), ignoredOnAliases(kind)...)
	if v.version == linkedVersion() {
		return findings
	}
	require := func(used bool, pos token.Position, feature string, since KubeVersion) {
		if used && v.version < since {
			findings = append(findings, finding{pos: pos, cause: v.needs(feature, since)})
		}
	}
	for i := range kind.Spec().SelectableFields {
		require(true, nthMarkerPos(kind, "selectablefield", i), "a selectable field", selectableFieldsSince)
	}

	root, err := schemaOf(kind.Root)
	if err != nil {
		return findings // The server's validation has reported it.
	}
	view, blind := newView(kind, root), newView(kind, withoutIntOrStringLengths(kind, root))
	for _, e := range expressionsBelow(kind.Root) {
		pos, rule := e.pos(), e.rule()
		require(e.message, pos, "messageExpression", messageExpressionSince)
		require(rule.Reason != nil, pos, "reason", reasonSince)
		require(rule.FieldPath != "", pos, "fieldPath", fieldPathSince)
		require(rule.OptionalOldSelf != nil, pos, "optionalOldSelf", optionalOldSelfSince)

		linked := view.compile(e, linkedVersion())
		if linked.err != nil {
			continue // It has been reported.
		}
		explained, _ := v.compileFinding(view, e, v.version)
		findings = append(findings, explained...)
		for _, used := range unversionedFeatures(linked.env, e.text()) {
			if v.version < used.since {
				findings = append(findings, finding{pos: pos, cause: v.needs(used.name, used.since), remedy: used.remedy})
			}
		}
		if v.version < intOrStringLengthSince && linked.cost <= RuleBudget && blind.cost(e) > RuleBudget {
			findings = append(findings, finding{
				pos:    pos,
				cause:  v.needs(e.name(), intOrStringLengthSince) + ": it is within the cost budget only by the MaxLength of an int-or-string, which older servers do not count",
				remedy: "lower the bounds of the lists and maps around it, or use a string",
			})
		}
	}
	return findings
}

func (v verifier) needs(feature string, since KubeVersion) string {
	return fmt.Sprintf("%s needs Kubernetes %s, and %s does not accept it", feature, since, v.version)
}

func withoutIntOrStringLengths(kind *model.Kind, root *schema) *schema {
	for node := range kind.Root.All() {
		if node.Schema.XIntOrString && node.Schema.MaxLength != nil {
			root = edited(root, node, func(s *schema) { s.MaxLength = nil })
		}
	}
	return root
}
