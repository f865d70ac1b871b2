package celgo

import (
	"go/token"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"

	"github.com/crdwright/crdwright/internal/model"
)

// A comparison is a condition or, if it is fallible, a call that also returns an error.
type comparison struct {
	code     string
	fallible bool
}

func (fn *function) strictly(c comparison) string {
	if c.fallible {
		return fn.attempt(c.code, "equal")[0]
	}
	return c.code
}

func (fn *function) ignoringErrors(c comparison) string {
	if c.fallible {
		return fn.sprintf("@cel.Surely(%s)", c.code)
	}
	return c.code
}

// equality compiles ==.
func (fn *function) equality(a, b value) comparison {
	if c, ok := fn.typedEquality(a, b); ok {
		return c
	}
	c := comparison{fn.sprintf("@cel.Equal(%s, %s)", fn.box(a), fn.box(b)), true}
	if a.isStandard() || a.form == boxedForm && a.node != nil && a.node.Schema.XIntOrString {
		return comparison{code: fn.ignoringErrors(c)}
	}
	return c
}

func (fn *function) typedEquality(a, b value) (c comparison, ok bool) {
	if a.constant == types.NullValue {
		a, b = b, a
	}
	switch {
	case a.constant != nil && b.constant != nil:
		c.code = truth(types.Equal(a.constant, b.constant) == types.True)
	case b.constant == types.NullValue && a.form == boxedForm:
		c.code = fn.typed(a) + " == nil"
	case b.constant == types.NullValue:
		c.code = never
	case a.isStandard() && a.is(b.rep) || a.isNumber() && b.isNumber():
		c.code = fn.compareScalars(token.EQL, a, b)
	case a.isStandard() && b.form != boxedForm:
		c.code = never
	case a.form == optionalForm && b.form == optionalForm:
		return fn.optionalEquality(a, b)
	case a.form == storedForm && a.is(b.rep):
		return fn.storedEquality(a.node, a.code, b.code)
	case a.isList() && b.isList():
		return fn.listEquality(a, b)
	default:
		return c, false
	}
	return c, true
}

func (fn *function) optionalEquality(a, b value) (c comparison, ok bool) {
	both := and(a.present, b.present)
	c.code, ok = always, true
	if fn.simplify(both) != never {
		contents := fn.nested(both, func() {
			if x, y := a.get(), b.get(); y.form == boxedForm {
				ok = false // Unlike ==, the contents of optionals make no exception for null.
			} else {
				c, ok = fn.typedEquality(x, y)
			}
		})
		ok = ok && contents.empty() && !c.fallible
	}
	return comparison{code: or(and(both, c.code), and(not(a.present), not(b.present)))}, ok
}

// listEquality compares lists of scalars that have different Go types.
func (fn *function) listEquality(a, b value) (c comparison, ok bool) {
	if a.items != nil && len(a.items) == 0 || b.items != nil && len(b.items) == 0 {
		return comparison{code: fn.compare(token.EQL, fn.size(a), fn.size(b)).code}, a.form == sliceForm || a.node.ListType() != "set" || isGoScalar(a.node.Elem)
	}
	left, leftIsTyped := fn.itemRep(a.rep)
	right, rightIsTyped := fn.itemRep(b.rep)
	if !leftIsTyped || !rightIsTyped || !left.is(right) || !left.isComparable() {
		return c, false
	}
	helper := "@slices.Equal"
	if a.form == storedForm && a.node.ListType() == "set" {
		helper = "@cel.EqualSets"
	}
	return comparison{code: fn.sprintf(helper+"[%s](%s, %s)", fn.goType(sliceOf(left)), fn.slice(a).code, fn.slice(b).code)}, true
}

// in compiles the operator of that name.
func (fn *function) in(e ast.Expr, args []ast.Expr) value {
	if ids := fn.checked.GetOverloadIDs(e.ID()); len(ids) == 1 && ids[0] == overloads.InList &&
		args[1].Kind() == ast.ListKind && args[1].AsList().Size() == 0 {
		// The server folds this when it plans the rule, and so loses the errors on the left.
		return fn.literal(types.False)
	}
	v, container := fn.compile(args[0]), fn.compile(args[1])
	item, isTyped := fn.itemRep(container.rep)
	switch {
	case container.isStored(model.Map) && v.is(stringRep):
		return fn.boolean(fn.lookUp(container, v).present)
	case container.items != nil && (v.form == scalarForm || v.form == boxedForm && allStandard(container.items)):
		v = fn.keep(v, "value")
		found := never
		for _, candidate := range container.items {
			found = or(found, fn.ignoringErrors(fn.equality(v, candidate)))
		}
		return fn.boolean(found)
	case !isTyped || item.form == boxedForm || !item.is(v.rep):
		return fn.tried(boolRep, "found", "@cel.In(%s, %s)", fn.box(v), fn.box(container))
	case item.isComparable() && container.form == sliceForm:
		return fn.boolean(fn.sprintf("@slices.Contains(%s, %s)", container.code, v.code))
	case item.is(stringRep) && isGoScalar(container.node.Elem) && !container.node.Elem.IsPointer():
		return fn.boolean(fn.sprintf("@slices.Contains(%s, %s)", bare(container.code), fn.asGoType(v, container.node.Elem)))
	}
	return fn.search(container, fn.keep(v, "wanted"))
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

// search loops over a typed list. Only a list of the object reports a comparison's error.
func (fn *function) search(list, wanted value) value {
	t := &quantifier{decider: true, setup: &block{}, items: fn.iterate(list, "", "item")}
	fn.within(t.items.body, func() {
		t.term = fn.leaf(func() string {
			if list.form == storedForm {
				return fn.strictly(fn.equality(t.items.item(), wanted))
			}
			return fn.ignoringErrors(fn.equality(wanted, t.items.item()))
		})
	})
	return fn.boolean(fn.evaluate(t))
}
