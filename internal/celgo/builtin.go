package celgo

import (
	"go/token"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
)

// A builtin compiles every overload of one function of the language itself.
type builtin func(e ast.Expr, args []ast.Expr) value

// builtin returns the compiler of a function, or nil if a table of overloads has it.
func (fn *function) builtin(name string) builtin {
	for operator, op := range arithmeticOperators {
		if op.function == name {
			return fn.strictBinary(fn.inEachCase(fn.arithmetic), operator)
		}
	}
	for operator, function := range orderings {
		if function == name {
			return fn.strictBinary(fn.inEachCase(fn.compare), operator)
		}
	}
	switch name {
	case operators.Equals:
		return fn.strictBinary(fn.compare, token.EQL)
	case operators.NotEquals:
		return fn.strictBinary(fn.compare, token.NEQ)
	case operators.Negate:
		return fn.strictUnary(fn.negate)
	case operators.In:
		return fn.in
	case operators.Conditional:
		return func(_ ast.Expr, args []ast.Expr) value { return fn.conditional(args, fn.attribute) }
	case operators.Index:
		return fn.indexing(fn.index)
	case overloads.Size:
		return fn.sizeOf
	case overloads.TypeConvertType:
		return fn.strictUnary(fn.typeOf)
	case overloads.TypeConvertDyn:
		return fn.strictUnary(func(v value) value { return v })
	}
	return fn.optionalBuiltin(name)
}

func (fn *function) optionalBuiltin(name string) builtin {
	switch name {
	case operators.OptSelect, operators.OptIndex:
		return fn.indexing(fn.optionalIndex)
	case "optional.of":
		return fn.strictUnary(fn.some)
	case "optional.ofNonZeroValue":
		return fn.strictUnary(fn.ofNonZeroValue)
	case "optional.none":
		return func(ast.Expr, []ast.Expr) value { return fn.none() }
	case "optional.unwrap", "unwrapOpt":
		return fn.strictUnary(func(v value) value { return fn.unwrap(name, v) })
	case "hasValue":
		return fn.strictUnary(fn.hasValue)
	case "value":
		return fn.strictUnary(fn.valueOf)
	case "or", "orValue":
		return func(_ ast.Expr, args []ast.Expr) value { return fn.orElse(args, name == "orValue") }
	case "first":
		return fn.strictUnary(fn.first)
	case "last":
		return fn.strictUnary(fn.last)
	}
	return nil
}

func (fn *function) strictUnary(apply func(value) value) builtin {
	return func(_ ast.Expr, args []ast.Expr) value { return apply(fn.compile(args[0])) }
}

// A binaryOperator compiles any of a family of operators.
type binaryOperator func(operator token.Token, a, b value) value

func (fn *function) inEachCase(apply binaryOperator) binaryOperator {
	return func(operator token.Token, a, b value) value {
		return fn.byCase([]value{a, b}, func(args []value) value { return apply(operator, args[0], args[1]) })
	}
}

func (fn *function) strictBinary(apply binaryOperator, operator token.Token) builtin {
	return func(_ ast.Expr, args []ast.Expr) value {
		return apply(operator, fn.compile(args[0]), fn.compile(args[1]))
	}
}

func (fn *function) indexing(apply func(container value, key func() value) value) builtin {
	return func(_ ast.Expr, args []ast.Expr) value {
		return apply(fn.operand(args[0]), func() value { return fn.attribute(args[1]) })
	}
}

func (fn *function) conditional(args []ast.Expr, compile func(ast.Expr) value) value {
	condition := fn.test(args[0])
	branch := func(result bool, e ast.Expr) func() value {
		return func() value {
			fn.assume(condition.implies(result))
			return compile(e)
		}
	}
	return fn.choose("result", fn.evaluate(condition), branch(true, args[1]), branch(false, args[2]))
}

// sizeOf counts what map() or filter() would give without building it.
func (fn *function) sizeOf(_ ast.Expr, args []ast.Expr) value {
	if items := fn.transformed(args[0]); items != nil {
		return fn.tally(items)
	}
	return fn.byCase([]value{fn.container(args[0])}, func(args []value) value { return fn.size(args[0]) })
}

// conversions are the overloads of int(), string() and the like on the language's own types.
var conversions = map[string]overload{
	overloads.BoolToBool:           {code: "%s"},
	overloads.BytesToBytes:         {code: "%s"},
	overloads.DoubleToDouble:       {code: "%s"},
	overloads.DurationToDuration:   {code: "%s"},
	overloads.IntToInt:             {code: "%s"},
	overloads.StringToString:       {code: "%s"},
	overloads.TimestampToTimestamp: {code: "%s"},
	overloads.UintToUint:           {code: "%s"},

	overloads.StringToBool:      {code: "@cel.StringToBool(%s)", fallible: true},
	overloads.StringToBytes:     {code: "[]byte(%s)"},
	overloads.StringToDuration:  {code: "@cel.StringToDuration(%s)", fallible: true},
	overloads.IntToDouble:       {special: wholeDouble},
	overloads.UintToDouble:      {special: wholeDouble},
	overloads.StringToDouble:    {code: "@cel.StringToDouble(%s)", fallible: true},
	overloads.DoubleToInt:       {code: "@cel.DoubleToInt(%s)", fallible: true},
	overloads.DurationToInt:     {code: "int64(%s)"},
	overloads.StringToInt:       {code: "@cel.StringToInt(%s)", fallible: true},
	overloads.TimestampToInt:    {code: "(%s).Unix()"},
	overloads.UintToInt:         {code: "@cel.UintToInt(%s)", fallible: true},
	overloads.DoubleToUint:      {code: "@cel.DoubleToUint(%s)", fallible: true},
	overloads.IntToUint:         {code: "@cel.IntToUint(%s)", fallible: true},
	overloads.StringToUint:      {code: "@cel.StringToUint(%s)", fallible: true},
	overloads.IntToTimestamp:    {code: "@cel.IntToTimestamp(%s)", fallible: true},
	overloads.StringToTimestamp: {code: "@cel.StringToTimestamp(%s)", fallible: true},
	overloads.BoolToString:      {code: "@strconv.FormatBool(%s)"},
	overloads.BytesToString:     {code: "@cel.BytesToString(%s)", fallible: true},
	overloads.DoubleToString:    {code: "@strconv.FormatFloat(%s, 'g', -1, 64)"},
	overloads.DurationToString:  {code: "@cel.DurationToString(%s)"},
	overloads.IntToString:       {code: "@strconv.FormatInt(%s, 10)"},
	overloads.TimestampToString: {code: "(%s).Format(@time.RFC3339Nano)"},
	overloads.UintToString:      {code: "@strconv.FormatUint(%s, 10)"},
}

// wholeDouble converts an integer, which never gives NaN.
func wholeDouble(c call) (value, bool) {
	code, _, _ := c.scalar(0)
	v := c.result(types.DoubleType, "float64(%s)", code)
	v.finite = true
	return v, true
}

// Translated reports whether rules that use an overload can be compiled.
func Translated(overloadID string) bool {
	if _, found := overloadOf(overloadID); found {
		return true
	}
	for name, declaration := range declarations() {
		for _, declared := range declaration.OverloadDecls() {
			if declared.ID() == overloadID && (isLogicOrMacro(name) || new(function).builtin(name) != nil) {
				return true
			}
		}
	}
	return false
}

// isLogicOrMacro reports whether a function is compiled as control flow, and never as a call.
func isLogicOrMacro(name string) bool {
	switch name {
	case operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot, operators.NotStrictlyFalse, mapInsert:
		return true
	}
	return false
}
