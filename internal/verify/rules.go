package verify

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/model"
)

// explainRule explains and mends a refusal of a rule or one of its fields.
func (d *diagnosis) explainRule(r refusal) {
	if r.rest == "" { // The server cannot compile any rule of the node.
		for i := range r.node.Schema.XValidations {
			d.add(untypedFinding(expression{node: r.node, index: i}))
		}
		d.mend(r.node, func(s *schema) { s.XValidations = nil })
		return
	}
	e := expression{node: r.node, index: r.index, message: r.rest == "messageExpression"}
	f := finding{pos: e.pos(), cause: strings.TrimSpace(strings.TrimPrefix(r.Detail, r.rest))}
	f.cause = r.rest + " " + f.cause
	switch {
	case r.rest == "optionalOldSelf":
		if !d.silenced[e] || !strings.Contains(e.text(), "oldSelf") {
			f.remedy = "remove it, or use oldSelf in the rule"
			d.add(f)
		}
		return
	case r.rest == "message":
		f.remedy = `write message="..." on one line`
		d.mendRule(e, func(rule *validationRule) { rule.Message = "mended" })
	case r.rest == "fieldPath":
		f.fault, f.cause = "fieldPath", "fieldPath "+markerString(e.rule().FieldPath)+" "+r.Detail
		f.remedy = pathRemedy(e.node, e.rule().FieldPath)
		d.mendRule(e, func(rule *validationRule) { rule.FieldPath = "" })
	case r.rest == "reason":
		d.mendRule(e, func(rule *validationRule) { rule.Reason = nil })
	case strings.Contains(r.Detail, "uncorrelatable"):
		d.add(uncorrelatableFindings(e)...)
		return
	case r.Type == field.ErrorTypeForbidden:
		if d.kind.CRD != nil {
			d.add(d.overrun(e)...)
			d.silence(e)
		}
		return
	default:
		explained, failed := d.compileFinding(newView(d.kind, d.mended), e, linkedVersion())
		d.silence(e)
		if failed && r.Type != field.ErrorTypeRequired {
			d.add(explained...)
			return
		}
	}
	d.add(f)
}

func (d *diagnosis) mendRule(e expression, change func(*validationRule)) {
	d.mend(e.node, func(s *schema) {
		if e.index < len(s.XValidations) {
			s.XValidations = slices.Clone(s.XValidations)
			change(&s.XValidations[e.index])
		}
	})
}

// silence puts the cheapest of expressions in the place of e.
func (d *diagnosis) silence(e expression) {
	d.silenced[e] = true
	d.mendRule(e, func(rule *validationRule) {
		if e.message {
			rule.MessageExpression = ""
		} else {
			rule.Rule = "true"
		}
	})
}

func untypedFinding(e expression) finding {
	return finding{
		pos:    e.pos(),
		cause:  "a rule cannot read this value, which has no type in its schema",
		remedy: "add +" + validationPrefix + "Type, or use a Go type that has a schema",
	}
}

// uncorrelatableFindings names the lists that keep the server from finding the
// old value. There are none if it is a refused list type that was taken out.
func uncorrelatableFindings(e expression) []finding {
	var lists []string
	for node := e.node.Parent; node != nil; node = node.Parent {
		switch {
		case !isUnkeyedList(node):
		case len(node.Elem.Properties) == 0:
			lists = append(lists, "move the rule to "+describe(node)+", whose items have no field to be a key")
		default:
			lists = append(lists, "add +listType=map and +listMapKey=NAME to "+describe(node))
		}
	}
	if len(lists) == 0 {
		return nil
	}
	return []finding{{
		pos:     e.pos(),
		cause:   "oldSelf cannot be used inside a list whose items the server cannot match with their old values",
		remedy:  "make it +listType=map, or move the rule to the list",
		details: lists,
	}}
}

func isUnkeyedList(node *model.Node) bool {
	return node.Schema.Type == "array" && node.ListType() != "map"
}
