package celgo

import "github.com/google/cel-go/common/types"

// An overload says how to translate one overload of a CEL function.
//
// Its templates go through gofile's Sprintf with one string for each argument,
// the receiver first. Arguments are already evaluated, and are not errors.
//
// The declared CEL type of a parameter fixes its Go type: a scalar or a library
// type is passed as itself (see native), a list as *cel.List, and anything else
// as cel.Value. So does that of the result: a scalar or library type is returned
// as itself, a list of them as a slice, and anything else as cel.Value.
type overload struct {
	// code is a Go expression, such as "@cellib.CharAt(%s, %s)".
	code string
	// fallible says that code has a second result, an error.
	fallible bool

	// special, if set, is tried first when the checker found a single overload and
	// no argument is boxed. It may use constants and typed slices, or decline.
	special func(call) (value, bool)

	// dynamic, if set, replaces the generated test of boxed arguments' types, whose
	// failure is cel.NoOverloadFor. It takes every argument as a cel.Value, and
	// returns the result and an error. The first candidate that has one is used.
	dynamic func(call) value
}

// A call is what the custom emitters of an overload see.
type call interface {
	// arity counts the arguments, the receiver included.
	arity() int
	// constant is argument i if it is a constant: a bool, int64, uint64, float64, string or time.Duration.
	constant(i int) (any, bool)
	// scalar is argument i with its Go type, if it is an unboxed scalar or library value.
	scalar(i int) (code string, typ *types.Type, ok bool)
	// slice is argument i as a slice, not to be changed, if it is a list of such values.
	// With exact, items have elem's own Go type, at the price of a copy if need be;
	// without, they may have a named string type or a narrower signed integer type.
	slice(i int, exact bool) (code string, elem *types.Type, ok bool)
	// isMade reports whether argument i is a list that the rule made, and not one of the object.
	isMade(i int) bool
	// items is argument i if it is a list literal.
	items(i int) (call, bool)
	// boxed is argument i as a cel.Value.
	boxed(i int) string
	// matcher declares func(string) bool for a constant pattern.
	matcher(pattern string) (name string, ok bool)
	// declare adds a package-level variable, once for each initial value.
	declare(nameHint, template string, args ...any) (name string)
	// result is the value of a Go expression of type typ, whose Go type is that of an overload's result.
	result(typ *types.Type, template string, args ...any) value
	// try is result for an expression that also returns an error.
	try(typ *types.Type, template string, args ...any) value
}
