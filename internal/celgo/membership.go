package celgo

import (
	"math"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"

	"github.com/crdwright/crdwright/internal/model"
)

// in compiles the operator of that name.
func (fn *function) in(e ast.Expr, args []ast.Expr) value {
	if fn.isInEmptyList(e, args) {
		return fn.literal(types.False)
	}
	v := fn.compile(args[0])
	var container value
	switch items := fn.transformed(args[1]); {
	case items != nil && v.isStandard() && !blockOf(items.statements...).fallible():
		wanted := fn.keep(v, "wanted")
		return fn.search(items, func(item value) string { return fn.ignoringErrors(fn.equality(wanted, item)) })
	case items != nil:
		container = fn.collect(items, items.item)
	case v.is(stringRep):
		container = fn.container(args[1])
	default:
		container = fn.compile(args[1])
	}
	item, isTyped := fn.itemRep(container.rep)
	switch {
	case (container.isStored(model.Map) || container.table != nil) && v.is(stringRep):
		return fn.boolean(fn.lookUp(container, v).present)
	case container.items != nil && (v.form == scalarForm || v.form == boxedForm && allStandard(container.items)):
		return fn.inLiteral(fn.keep(v, "value"), container.items, fn.isInSet(e, args))
	case !isTyped || item.form == boxedForm || !item.is(v.rep):
		return fn.tried(boolRep, "found", "@cel.In(%s, %s)", fn.box(v), fn.box(container))
	case item.isComparable() && container.form == sliceForm:
		return fn.boolean(fn.sprintf("@slices.Contains(%s, %s)", container.code, v.code))
	case item.is(stringRep) && isGoScalar(container.node.Elem) && !container.node.Elem.IsPointer():
		return fn.boolean(fn.sprintf("@slices.Contains(%s, %s)", bare(container.code), fn.asGoType(v, container.node.Elem)))
	}
	wanted := fn.keep(v, "wanted")
	return fn.search(fn.iterate(container, "", "item"), func(item value) string {
		if container.form == storedForm { // Only a list of the object reports a comparison's error.
			return fn.strictly(fn.equality(item, wanted))
		}
		return fn.ignoringErrors(fn.equality(wanted, item))
	})
}

// isInSet reports whether the list of `in` is constant, so that the server makes a set of it when it plans the rule.
func (fn *function) isInSet(e ast.Expr, args []ast.Expr) bool {
	return slices.Equal(fn.checked.GetOverloadIDs(e.ID()), []string{overloads.InList}) && args[1].Kind() == ast.ListKind &&
		!slices.ContainsFunc(args[1].AsList().Elements(), func(item ast.Expr) bool { return !isPlanned(item) })
}

func isPlanned(e ast.Expr) bool {
	if e.Kind() == ast.CallKind && overloads.IsTypeConversionFunction(e.AsCall().FunctionName()) {
		return isPlanned(e.AsCall().Args()[0])
	}
	return e.Kind() == ast.LiteralKind
}

// inLiteral compares v with each item. In the server's set of constants, unlike
// under ==, an integer does not match the double that it rounds to.
func (fn *function) inLiteral(v value, items []value, isSet bool) value {
	found := never
	for _, item := range items {
		if d, ok := item.constant.(types.Double); ok && isSet && math.Abs(float64(d)) >= 1<<53 && !v.is(doubleRep) {
			found = or(found, fn.sprintf("@cel.IsExactly(%s, %s)", fn.box(v), item.code))
		} else {
			found = or(found, fn.ignoringErrors(fn.equality(v, item)))
		}
	}
	return fn.boolean(found)
}

func allStandard(values []value) bool {
	for _, v := range values {
		if !v.isStandard() {
			return false
		}
	}
	return true
}

// asGoType converts a string to the Go type of n.
func (fn *function) asGoType(v value, n *model.Node) string {
	switch goType := fn.file.Type(n.Base()); {
	case v.constant != nil || goType == "string":
		return v.code
	case goType == v.rawType:
		return v.raw
	default:
		return goType + "(" + v.rawOrCode() + ")"
	}
}

// search reports whether one of items matches.
func (fn *function) search(items *sequence, matches func(item value) string) value {
	t := &quantifier{decider: true, setup: &block{}, items: items}
	fn.within(items.body, func() { t.term = fn.leaf(func() string { return matches(items.item()) }) })
	return fn.boolean(fn.evaluate(t))
}

// isInEmptyList spots `x in []`, which the server folds when it plans the rule, and so never evaluates x.
func (fn *function) isInEmptyList(e ast.Expr, args []ast.Expr) bool {
	return fn.isInSet(e, args) && args[1].AsList().Size() == 0
}
