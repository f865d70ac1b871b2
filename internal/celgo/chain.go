package celgo

import (
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// The server plans a chain such as a.b[c].d, and a ?: within it, as one step. That
// gives optionals and has() a meaning of their own there.

func (fn *function) selectField(s ast.SelectExpr) value {
	container := fn.operand(s.Operand())
	name := fn.fieldName(s)
	if s.IsTestOnly() {
		return fn.boolean(fn.optionalIndex(container, name).present)
	}
	return fn.index(container, name)
}

// operand compiles what a selection or an index applies to. The server looks into
// an optional at the start of such a chain, but not into one that it finds on the way.
func (fn *function) operand(e ast.Expr) value {
	if args, ok := callOf(e, operators.Conditional); ok {
		return fn.conditional(args, fn.operand)
	}
	inner, key, ok := fn.splitMember(e)
	if !ok {
		return fn.compile(e)
	}
	container := fn.operand(inner)
	if container.form == boxedForm && container.node == nil {
		container = fn.keep(container, "operand")
	}
	member := fn.index(container, key)
	switch {
	case container.form == optionalForm || container.node != nil || member.failed:
	case member.form == optionalForm:
		return looseBox("nil")
	case member.form == boxedForm && member.node == nil:
		isChain := never
		if container.form == boxedForm {
			isChain = fn.holds(container, fn.sprintf("@cel.Optional"))
		}
		return boxedRep.of(fn.sprintf("@cel.MidChain(%s, %s)", member.code, isChain))
	}
	return member
}

// splitMember takes x.name or x[key] apart.
func (fn *function) splitMember(e ast.Expr) (container ast.Expr, key func() value, ok bool) {
	if args, ok := callOf(e, operators.Index); ok {
		return args[0], func() value { return fn.attribute(args[1]) }, true
	}
	if e.Kind() != ast.SelectKind || e.AsSelect().IsTestOnly() {
		return nil, nil, false
	}
	return e.AsSelect().Operand(), fn.fieldName(e.AsSelect()), true
}

func (fn *function) fieldName(s ast.SelectExpr) func() value {
	return func() value { return fn.literal(types.String(s.FieldName())) }
}

// attribute compiles a branch of ?: or an index. There the server omits the last
// step of has() on an optional, and gives the optional member in place of a bool.
func (fn *function) attribute(e ast.Expr) value {
	if e.Kind() != ast.SelectKind || !e.AsSelect().IsTestOnly() {
		return fn.compile(e)
	}
	container := fn.operand(e.AsSelect().Operand())
	member := fn.optionalIndex(container, fn.fieldName(e.AsSelect()))
	isOptional := truth(container.form == optionalForm)
	if container.form == boxedForm && container.node == nil {
		isOptional = fn.holds(container, fn.sprintf("@cel.Optional"))
	}
	return fn.choose("present", isOptional, func() value { return member }, func() value { return fn.boolean(member.present) })
}
