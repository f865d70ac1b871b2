package celgo

import (
	"go/token"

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
	case a.cases != nil && (b.cases != nil || b.isStandard()):
		c.code = fn.equalCases(a, b)
	case b.cases != nil && a.isStandard():
		c.code = fn.equalCases(b, a)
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
	case a.isStored(model.Map) && b.isEmptyMap:
		c.code = fn.compare(token.EQL, fn.size(a), intConstant(0)).code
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
			if x, y := a.get(), b.get(); y.form == boxedForm && y.cases == nil {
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
	if a.form == storedForm && a.node.ListType() == "set" && b.items != nil && allConstant(b.items) {
		b.code = fn.global("list", b.code) // A literal would be allocated at each call.
	}
	helper := "@slices.Equal"
	if a.form == storedForm && a.node.ListType() == "set" {
		helper = "@cel.EqualSets"
	}
	return comparison{code: fn.sprintf(helper+"[%s](%s, %s)", fn.goType(sliceOf(left)), fn.slice(a).code, fn.slice(b).code)}, true
}
