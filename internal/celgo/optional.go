package celgo

import (
	"go/token"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

func optionalOf(present string, get func() value) value {
	return value{rep: rep{form: optionalForm}, present: present, get: get}
}

func (fn *function) some(v value) value {
	v.addend = nil
	return optionalOf(always, func() value { return v })
}

func (fn *function) none() value {
	return optionalOf(never, func() value { return fn.fail(fn.sprintf("@cel.ErrNoValue"), fixedError) })
}

// settled returns v in a form that emits no statements when it is used: an optional is read now.
func (fn *function) settled(v value) value {
	if v.form != optionalForm {
		return v
	}
	whole := fn.arm(always, func() value { return v })
	result := fn.merge("item", []arm{whole})
	fn.emit(whole.block.statements...)
	return result
}

// asOptional returns v as an optional, and fails with mismatch if it is none.
func (fn *function) asOptional(v value, mismatch func(boxed string) string) value {
	if v.form == optionalForm {
		return v
	}
	mayBe := v.form == boxedForm && !v.failed
	v = fn.keep(fn.boxed(v), "operand")
	goType := fn.sprintf("@cel.Optional")
	fn.require(and(truth(mayBe), fn.holds(v, goType)), mismatch(v.code), varyingError)
	optional := fn.unbox(v, goType)
	result := optionalOf(optional+".Present", func() value { return fn.checkedItem(optional+".Value", nil, true) })
	result.code = v.code
	return result
}

// noOverloadFor words the error of a function with one argument.
func (fn *function) noOverloadFor(name string) func(boxed string) string {
	return func(boxed string) string { return fn.sprintf("@cel.NoOverloadFor(%q, %s)", name, boxed) }
}

func (fn *function) hasValue(v value) value {
	return fn.boolean(fn.asOptional(v, fn.noOverloadFor("hasValue")).present)
}

func (fn *function) valueOf(v value) value { return fn.present(v).get() }

// present returns v as an optional, and fails as value() does unless it has a value.
func (fn *function) present(v value) value {
	v = fn.asOptional(v, fn.noOverloadFor("value"))
	fn.require(v.present, fn.sprintf("@cel.ErrNoValue"), fixedError)
	return v
}

// orElse compiles or() and orValue(), which evaluate their argument only if they need it.
func (fn *function) orElse(args []ast.Expr, unwrap bool) value {
	left := fn.leftOptional(args[0])
	return fn.choose(optionalHint(args[0]), left.present, func() value {
		if unwrap {
			return left.get()
		}
		return optionalOf(always, left.get)
	}, func() value { return fn.compile(args[1]) })
}

func (fn *function) leftOptional(e ast.Expr) value {
	return fn.asOptional(fn.compile(e), func(string) string { return fn.sprintf("@cel.ErrNoOverload") })
}

// optionalHint names the variable that takes the value of an optional.
func optionalHint(e ast.Expr) string {
	if operands, ok := callOf(e, operators.OptSelect); ok {
		return keyHint(value{constant: operands[1].AsLiteral()})
	}
	return "value"
}

func (fn *function) ofNonZeroValue(v value) value {
	v = fn.keep(v, "value")
	present := always
	switch {
	case v.is(boolRep):
		present = v.code
	case v.is(stringRep):
		present = fn.compare(token.NEQ, v, fn.literal(types.String(""))).code
	case v.is(intRep):
		present = fn.compare(token.NEQ, v, intConstant(0)).code
	case v.form == sliceForm:
		present = fn.compare(token.GTR, fn.size(v), intConstant(0)).code
	case v.form == scalarForm || v.form == boxedForm:
		present = fn.sprintf("!@cel.IsZero(%s)", fn.box(v))
	}
	return optionalOf(present, func() value { return v })
}

// asList returns v as a list, and fails as the function of that name does if it is none.
func (fn *function) asList(name string, v value) value {
	if v.isList() {
		return fn.keep(v, "items")
	}
	v = fn.keep(fn.boxed(v), "operand")
	fn.require(fn.holds(v, fn.sprintf("*@cel.List")), fn.noOverloadFor(name)(v.code), varyingError)
	return v
}

func (fn *function) first(v value) value { return fn.lookUp(fn.asList("first", v), intConstant(0)) }

func (fn *function) last(v value) value {
	list := fn.asList("last", v)
	return fn.lookUp(list, fn.arithmetic(token.SUB, fn.size(list), intConstant(1)))
}

func (fn *function) unwrap(name string, v value) value {
	return fn.tried(boxedRep, "values", "@cel.Unwrap(%q, %s)", name, fn.box(v))
}
