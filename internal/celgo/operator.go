package celgo

import (
	"go/token"
	"math"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/support/cel"
)

type arithmeticOperator struct {
	// function is CEL's name, and verb the start of those of its helpers.
	function, verb, hint string
	// apply is the operator on ints, for those whose extremes are at the ends of a span.
	apply func(a, b int64) (int64, error)
}

var arithmeticOperators = map[token.Token]arithmeticOperator{
	token.ADD: {operators.Add, "Add", "sum", cel.AddInt[int64]},
	token.SUB: {operators.Subtract, "Subtract", "difference", cel.SubtractInt[int64]},
	token.MUL: {operators.Multiply, "Multiply", "product", cel.MultiplyInt},
	token.QUO: {operators.Divide, "Divide", "quotient", nil},
	token.REM: {operators.Modulo, "Modulo", "remainder", nil},
}

func (fn *function) arithmetic(operator token.Token, a, b value) value {
	op := arithmeticOperators[operator]
	if result, ok := fn.fold(op.function, []value{a, b}); ok {
		return result
	}
	checked := func(r rep, helper string, a, b value) value {
		return fn.tried(r, op.hint, "@cel."+helper+"(%s, %s)", a.code, b.code)
	}
	adds, subtracts, same := operator == token.ADD, operator == token.SUB, a.is(b.rep)
	switch {
	case same && a.is(intRep):
		if bounds, ok := safeBounds(operator, a.bounds(), b.bounds()); ok {
			if adds && fn.accumulate(a, b) {
				return a.within(bounds)
			}
			return intRep.of(binary(a.code, operator, b.code)).within(bounds)
		}
		return checked(intRep, op.verb+"Int", a, b)
	case same && a.is(uintRep):
		return checked(uintRep, op.verb+"Uint", a, b)
	case same && a.is(doubleRep) && operator != token.REM:
		return fn.doubleArithmetic(operator, a, b)
	case same && a.is(stringRep) && adds:
		return stringRep.of(binary(a.code, operator, b.code))
	case same && a.is(bytesRep) && adds:
		return bytesRep.of(fn.sprintf("@slices.Concat(%s, %s)", a.code, b.code))
	case same && a.is(durationRep) && (adds || subtracts):
		return checked(durationRep, op.verb+"Int", a, b)
	case same && a.is(timestampRep) && subtracts:
		return checked(durationRep, "SubtractTimes", a, b)
	case a.is(timestampRep) && b.is(durationRep) && subtracts:
		return checked(timestampRep, "SubtractFromTime", a, b)
	case a.is(timestampRep) && b.is(durationRep) && adds:
		return checked(timestampRep, "AddTime", a, b)
	case a.is(durationRep) && b.is(timestampRep) && adds:
		return checked(timestampRep, "AddTime", b, a)
	case adds && fn.concatenates(a, b):
		return fn.concatenation(a, b)
	}
	return checked(boxedRep, op.verb, fn.boxed(a), fn.boxed(b))
}

// safeBounds bounds the result of an operator on ints, and reports whether it cannot fail.
func safeBounds(operator token.Token, a, b span) (span, bool) {
	if apply := arithmeticOperators[operator].apply; apply != nil {
		return a.combine(b, apply)
	}
	return a.union(span{}), b.low > 0
}

func (fn *function) doubleArithmetic(operator token.Token, a, b value) value {
	code := binary(a.code, operator, b.code)
	switch {
	case operator == token.MUL:
		// The conversion keeps the compiler from fusing this with an addition, which rounds differently.
		code = "float64(" + code + ")"
	case operator == token.QUO && b.constant == types.Double(0):
		code = fn.sprintf("@cel.DivideDouble(%s, %s)", a.code, b.code)
	}
	return doubleRep.of(code)
}

// concatenates reports whether a + b is a plain list of one rep. A set or a map
// list on the left merges, and one on the right is the result if a is empty.
func (fn *function) concatenates(a, b value) bool {
	left, leftIsTyped := fn.itemRep(a.rep)
	right, rightIsTyped := fn.itemRep(b.rep)
	switch {
	case !leftIsTyped || !rightIsTyped || !left.is(right) || left.form == boxedForm:
		return false
	case a.form == storedForm:
		return a.node.ListType() == "atomic"
	}
	return b.form == sliceForm || b.node.ListType() == "atomic" || len(a.items) > 0
}

func (fn *function) concatenation(a, b value) value {
	left, right := fn.slice(a), fn.slice(b)
	sum := left.of(fn.sprintf("@slices.Concat[%s](%s, %s)", fn.goType(left.rep), left.code, right.code))
	if a.form == sliceForm {
		sum.joined = []value{left, right}
	}
	return sum
}

func (fn *function) negate(v value) value {
	if result, ok := fn.fold(operators.Negate, []value{v}); ok {
		return result
	}
	switch bounds := v.bounds(); {
	case v.is(doubleRep):
		return value{rep: doubleRep, code: "-" + primary(v.code), finite: v.finite}
	case v.is(intRep) && bounds.low > math.MinInt64:
		return intRep.of("-" + primary(v.code)).within(span{-bounds.high, -bounds.low})
	case v.is(intRep) || v.is(durationRep):
		return fn.tried(v.rep, "negated", "@cel.NegateInt(%s)", v.code)
	}
	return fn.tried(boxedRep, "negated", "@cel.Negate(%s)", fn.box(v))
}

func (fn *function) size(v value) value {
	if result, ok := fn.fold("size", []value{v}); ok {
		return result
	}
	switch {
	case v.items != nil:
		return intConstant(int64(len(v.items)))
	case v.length != "":
		return count(v.length)
	case v.split != nil:
		return count(fn.sprintf("@strings.Count(%s, %s) + 1", v.split.text, v.split.separator)).within(span{1, anyLength.high})
	case v.is(stringRep):
		size := count(fn.sprintf("@utf8.RuneCountInString(%s)", v.code))
		size.runesOf = v.rawOrCode()
		return size
	case v.is(bytesRep) || v.isList() || v.isStored(model.Map):
		return count("len(" + bare(fn.typed(v)) + ")")
	}
	return count(fn.attempt(fn.sprintf("@cel.Size(%s)", fn.box(v)), "size")[0])
}

func (fn *function) typeOf(v value) value {
	switch n := v.node; {
	case v.constant != nil:
		return fn.literal(v.constant.Type().(*types.Type))
	case v.cases != nil:
		return fn.typeOfCases(v)
	case v.typeName() != "":
		return fn.literal(types.NewOpaqueType(v.typeName()))
	case n != nil && (n.Schema.XIntOrString || n.Schema.Type != ""):
		return typeRep.of(fn.sprintf("@cel.Type(@cel.TypeName(%s))", v.code))
	}
	return fn.tried(typeRep, "kind", "@cel.TypeOf(%s)", v.code)
}
