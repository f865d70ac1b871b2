package expand

import (
	"slices"

	"github.com/crdwright/crdwright/internal/checkgo"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// strictChecks declares the checks of an expanded value: those of the Declared
// schema that can see what expansion changes.
type strictChecks struct {
	file     *gofile.File
	compiler *checkgo.Compiler
	changes  *changes
	// defaulted has, for each of the plan's nodes that holds a result, the node that reads it.
	defaulted map[*model.Node]*model.Node
	// planned leads back from the nodes that are checked to those of the plan.
	planned map[*model.Node]*model.Node
}

func newStrictChecks(file *gofile.File, compiler *checkgo.Compiler, p *plan) *strictChecks {
	s := &strictChecks{file: file, changes: changesOf(p), defaulted: map[*model.Node]*model.Node{}, planned: map[*model.Node]*model.Node{}}
	s.compiler = compiler.With(checkgo.Options{Discreet: true, Keep: func(check checkgo.Check) bool {
		check.Node = s.planned[check.Node]
		return check.Node != nil && s.changes.affect(check)
	}})
	s.afterDefaults(p.kind.Declared, nil)
	return s
}

// afterDefaults returns n as it is read once its default is applied. A value that
// is empty then has expanded to nothing, and must not be taken for the default.
func (s *strictChecks) afterDefaults(n, parent *model.Node) *model.Node {
	if !s.changes.holders[n] {
		return n
	}
	clone := n.Clone()
	clone.Parent, s.defaulted[n], s.planned[clone] = parent, clone, n
	if n.Schema.Default != nil && n.Field != nil {
		schema, field := *n.Schema, *n.Field
		schema.Default, field.OmitEmpty, field.OmitZero = nil, false, false
		clone.Schema, clone.Field = &schema, &field
	}
	clone.Properties = slices.Clone(n.Properties)
	for i, property := range n.Properties {
		clone.Properties[i] = s.afterDefaults(property, clone)
	}
	if n.Elem != nil {
		clone.Elem = s.afterDefaults(n.Elem, clone)
	}
	return clone
}

// typed returns the function that checks a Go value of n, and its argument for
// value, which is of its ParamType or, if n is Encoded, a pointer. The name is empty if nothing can fail.
func (s *strictChecks) typed(n *model.Node, value string) (name, argument string) {
	n = s.defaulted[n]
	if name = s.compiler.Func(n); name != "" && n.Encoded {
		value = s.file.Sprintf("@jsonschema.Decoded(%s, %s)", value, s.compiler.Reader().Table(n))
	}
	return name, value
}

// decoded returns the function that checks a kind's decoded JSON, or "".
func (s *strictChecks) decoded(kind *model.Kind) string {
	root := kind.In(model.View{From: kind.Declared.View().From, Decoded: true}).Declared
	planned := slices.Collect(kind.Declared.All())
	for i, n := range slices.Collect(root.All()) {
		s.planned[n] = planned[i]
	}
	return s.compiler.Func(root)
}

// onTheWay returns the statement that checks the value at a place while expansion goes on.
func (s *strictChecks) onTheWay(n *model.Node, at, value string) string {
	name, argument := s.typed(n, value)
	if name == "" {
		return ""
	}
	return s.file.Sprintf("@expand.CheckNow(%s, %s, %s)\n", at, name, argument)
}

// ofProperty is onTheWay for a property of the struct that holder points to.
func (s *strictChecks) ofProperty(n *model.Node, at, holder string) string {
	if n.Encoded {
		return s.onTheWay(n, at, "&"+holder+"."+n.Field.Selector)
	}
	return s.onTheWay(n, at, s.compiler.Reader().Property(holder, s.defaulted[n]).Expr)
}

// hasRuleOn reports whether one of the rules of n itself runs again.
func (s *strictChecks) hasRuleOn(n *model.Node) bool {
	for _, rule := range n.Schema.XValidations {
		if s.changes.seenBy(n, rule.Rule) {
			return true
		}
	}
	return false
}
