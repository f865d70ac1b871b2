package verify

import (
	"cmp"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/crdwright/crdwright/internal/model"
)

// operandOf returns the node from which the faulty expression selects, if it is known.
func (a advisor) operandOf(fault *cel.Error) *model.Node {
	part := a.parts[fault.ExprID]
	if part == nil {
		return nil
	}
	if parent, ok := part.Parent(); ok && part.Kind() == ast.LiteralKind {
		part = parent // The name in x.?name.
	}
	if operands := part.Children(); len(operands) > 0 {
		return a.nodeOf(operands[0])
	}
	return nil
}

// nodeOf returns the node that an expression reads, or nil.
func (a advisor) nodeOf(e ast.NavigableExpr) *model.Node {
	if e.Kind() == ast.IdentKind {
		return a.variable(e)
	}
	operands := e.Children()
	if len(operands) == 0 {
		return nil
	}
	from := a.nodeOf(operands[0])
	if from == nil {
		return nil
	}
	switch function := e.AsCall().FunctionName(); {
	case e.Kind() == ast.SelectKind:
		return member(from, e.AsSelect().FieldName())
	case function == operators.OptSelect:
		name, _ := operands[1].AsLiteral().Value().(string)
		return member(from, name)
	case function == operators.Index, function == operators.OptIndex:
		return from.Elem
	case function == "value", function == "orValue":
		return from
	}
	return nil
}

func member(from *model.Node, name string) *model.Node {
	for _, property := range from.Properties {
		if property.Name == name || celName(property.Name) == name {
			return property
		}
	}
	return from.Elem
}

func (a advisor) variable(ident ast.NavigableExpr) *model.Node {
	inner := ident
	for outer, ok := ident.Parent(); ok; outer, ok = outer.Parent() {
		if loop := outer.AsComprehension(); outer.Kind() == ast.ComprehensionKind && loop.IterRange().ID() != inner.ID() &&
			cmp.Or(loop.IterVar2(), loop.IterVar()) == ident.AsIdent() {
			if over := a.nodeOf(a.parts[loop.IterRange().ID()]); over != nil {
				return over.Elem
			}
			return nil
		}
		inner = outer
	}
	if name := ident.AsIdent(); name == "self" || name == "oldSelf" {
		return a.self
	}
	return nil
}
