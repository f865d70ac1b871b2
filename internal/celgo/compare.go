package celgo

import (
	"cmp"
	"go/token"
	"math"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

var orderings = map[token.Token]string{
	token.LSS: operators.Less, token.LEQ: operators.LessEquals,
	token.GTR: operators.Greater, token.GEQ: operators.GreaterEquals,
}

var mirrors = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ,
	token.LSS: token.GTR, token.GTR: token.LSS,
	token.LEQ: token.GEQ, token.GEQ: token.LEQ,
}

// compare compiles ==, !=, <, <=, > and >=.
func (fn *function) compare(operator token.Token, a, b value) value {
	function, isOrdering := orderings[operator]
	if !isOrdering {
		equal := fn.equality(a, b)
		if operator == token.NEQ {
			return fn.boolean(not(fn.ignoringErrors(equal)))
		}
		return fn.boolean(fn.strictly(equal))
	}
	if result, ok := fn.fold(function, []value{a, b}); ok {
		return result
	}
	if a.isStandard() && b.isStandard() && !a.is(b.rep) && !a.is(typeRep) && !a.is(doubleRep) && !b.is(doubleRep) && (!a.isNumber() || !b.isNumber()) {
		return fn.fail(fn.sprintf("@cel.ErrNoOverload"), fixedError)
	}
	if !a.isStandard() || a.is(typeRep) || !a.is(b.rep) && (!a.isNumber() || !b.isNumber()) {
		order := fn.attempt(fn.sprintf("@cel.Order(%q, %s, %s)", function, fn.box(a), fn.box(b)), "order")[0]
		return fn.boolean(binary(order, operator, "0"))
	}
	return fn.boolean(fn.compareScalars(operator, fn.orderable(a), fn.orderable(b)))
}

// orderable fails on NaN.
func (fn *function) orderable(v value) value {
	if v.is(doubleRep) && !v.finite {
		v = fn.keep(v, "number")
		fn.require(fn.sprintf("!@math.IsNaN(%s)", v.code), fn.sprintf("@cel.ErrUnordered"), fixedError)
	}
	return v
}

// compareScalars compares two standard scalars of one type, or two numbers.
func (fn *function) compareScalars(operator token.Token, a, b value) string {
	if a.constant != nil && b.constant == nil {
		operator, a, b = mirrors[operator], b, a
	}
	_, isOrdering := orderings[operator]
	switch {
	case a.is(doubleRep) || b.is(doubleRep):
		return binary(fn.asDouble(a), operator, fn.asDouble(b))
	case a.code == b.code && a.is(b.rep):
		return truth(operator == token.EQL || operator == token.LEQ || operator == token.GEQ)
	case a.duration != "" && b.duration != "" && !isOrdering:
		return binary(a.duration, operator, b.duration)
	case a.is(intRep) && b.is(uintRep):
		return binary(fn.sprintf("@cel.CompareIntUint(%s, %s)", a.code, b.code), operator, "0")
	case a.is(uintRep) && b.is(intRep):
		return binary(fn.sprintf("@cel.CompareIntUint(%s, %s)", b.code, a.code), mirrors[operator], "0")
	case a.is(bytesRep) && operator == token.EQL:
		return fn.sprintf("@bytes.Equal(%s, %s)", a.code, b.code)
	case a.is(bytesRep):
		return binary(fn.sprintf("@bytes.Compare(%s, %s)", a.code, b.code), operator, "0")
	case a.is(timestampRep) && operator == token.EQL:
		return primary(a.code) + ".Equal(" + b.code + ")"
	case a.is(timestampRep):
		return binary(primary(a.code)+".Compare("+b.code+")", operator, "0")
	case a.is(boolRep) && isOrdering:
		return binary(fn.sprintf("@cel.Rank(%s)", a.code), operator, fn.sprintf("@cel.Rank(%s)", b.code))
	case a.is(boolRep) && b.constant != nil:
		return is(a.code, b.constant == types.True)
	case a.is(intRep) && b.constant != nil:
		return compareWithLimit(operator, a, b)
	case b.constant != nil || a.raw != "" && a.rawType == b.rawType:
		return binary(a.rawOrCode(), operator, b.rawOrCode())
	}
	return binary(a.code, operator, b.code)
}

func (v value) rawOrCode() string {
	if v.raw != "" {
		return v.raw
	}
	return v.code
}

func (fn *function) asDouble(v value) string {
	switch {
	case v.is(doubleRep):
		return cmp.Or(v.compared, v.code)
	case v.constant != nil:
		return fn.literal(v.constant.ConvertToType(types.DoubleType)).code
	}
	return "float64(" + v.rawOrCode() + ")"
}

// compareWithLimit compares an int with a constant.
func compareWithLimit(operator token.Token, v, constant value) string {
	limit := constant.bounds().low
	if holds, decided := v.bounds().decide(operator, limit); decided {
		return truth(holds)
	}
	if limit < math.MinInt32 || limit > math.MaxInt32 {
		return binary(v.code, operator, constant.code)
	}
	exact := binary(v.rawOrCode(), operator, constant.code)
	if v.runesOf == "" {
		return exact
	}
	// A string has no more runes than bytes, and counting the bytes is free.
	ifEmpty, _ := span{}.decide(operator, limit)
	if _, decided := (span{1, anyLength.high}).decide(operator, limit); decided {
		return is(binary(v.runesOf, token.EQL, `""`), ifEmpty)
	}
	inBytes := binary("len("+v.runesOf+")", operator, constant.code)
	switch {
	case !isPlace(v.runesOf) || operator == token.EQL || operator == token.NEQ:
		return exact
	case ifEmpty:
		return or(inBytes, exact)
	}
	return and(inBytes, exact)
}
