package cel

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"time"
	"unicode/utf8"
)

func boxed[T any](v T, err error) (Value, error) { return v, err }

// with applies op if b has the type of op's second operand.
func with[A, B, R any](op func(A, B) (R, error), a A, b Value) (Value, error) {
	if operand, ok := b.(B); ok {
		return boxed(op(a, operand))
	}
	return nil, mismatch(b)
}

// Add is + on boxed values.
func Add(a, b Value) (Value, error) {
	switch a := a.(type) {
	case int64:
		return with(AddInt[int64], a, b)
	case uint64:
		return with(AddUint, a, b)
	case float64:
		return with(func(a, b float64) (float64, error) { return a + b, nil }, a, b)
	case string:
		return with(func(a, b string) (string, error) { return a + b, nil }, a, b)
	case []byte:
		return with(func(a, b []byte) ([]byte, error) { return slices.Concat(a, b), nil }, a, b)
	case time.Time:
		return with(AddTime, a, b)
	case time.Duration:
		if t, ok := b.(time.Time); ok {
			return boxed(AddTime(t, a))
		}
		return with(AddInt[time.Duration], a, b)
	case *List:
		return with((*List).concat, a, b)
	}
	return nil, Unsupported("_+_", a)
}

// Subtract is - on boxed values.
func Subtract(a, b Value) (Value, error) {
	switch a := a.(type) {
	case int64:
		return with(SubtractInt[int64], a, b)
	case uint64:
		return with(SubtractUint, a, b)
	case float64:
		return with(func(a, b float64) (float64, error) { return a - b, nil }, a, b)
	case time.Time:
		if t, ok := b.(time.Time); ok {
			return boxed(SubtractTimes(a, t))
		}
		return with(SubtractFromTime, a, b)
	case time.Duration:
		return with(SubtractInt[time.Duration], a, b)
	}
	return nil, Unsupported("_-_", a)
}

// Multiply is * on boxed values.
func Multiply(a, b Value) (Value, error) {
	switch a := a.(type) {
	case int64:
		return with(MultiplyInt, a, b)
	case uint64:
		return with(MultiplyUint, a, b)
	case float64:
		return with(func(a, b float64) (float64, error) { return a * b, nil }, a, b)
	}
	return nil, Unsupported("_*_", a)
}

// Divide is / on boxed values.
func Divide(a, b Value) (Value, error) {
	switch a := a.(type) {
	case int64:
		return with(DivideInt, a, b)
	case uint64:
		return with(DivideUint, a, b)
	case float64:
		return with(func(a, b float64) (float64, error) { return a / b, nil }, a, b)
	}
	return nil, Unsupported("_/_", a)
}

// Modulo is % on boxed values.
func Modulo(a, b Value) (Value, error) {
	switch a := a.(type) {
	case int64:
		return with(ModuloInt, a, b)
	case uint64:
		return with(ModuloUint, a, b)
	}
	return nil, Unsupported("_%_", a)
}

// Negate is unary - on a boxed value.
func Negate(a Value) (Value, error) {
	switch a := a.(type) {
	case int64:
		return boxed(NegateInt(a))
	case float64:
		return -a, nil
	case time.Duration:
		return boxed(NegateInt(a))
	case bool:
		return nil, ErrNoOverload
	}
	return nil, Unsupported("-_", a)
}

// Size is size() of a boxed value.
func Size(v Value) (int, error) {
	switch v := v.(type) {
	case string:
		return utf8.RuneCountInString(v), nil
	case []byte:
		return len(v), nil
	case *List:
		return v.Len(), nil
	case *Map:
		return v.Len(), nil
	}
	return 0, Unsupported("size", v)
}

// Ordered reports whether values of v's type can be compared with <.
func Ordered(v Value) bool {
	switch v.(type) {
	case bool, int64, uint64, float64, string, []byte, time.Time, time.Duration:
		return true
	}
	return false
}

// Order is Compare for the operator of that name.
func Order(operator string, a, b Value) (int, error) {
	if !Ordered(a) {
		return 0, Unsupported(operator, a)
	}
	return Compare(a, b)
}

// Compare orders two values of one type, or two numbers, as -1, 0 or 1.
func Compare(a, b Value) (int, error) {
	switch a := a.(type) {
	case int64, uint64, float64:
		return compareNumbers(a, b)
	case bool:
		return compareWith(func(a, b bool) int { return Rank(a) - Rank(b) }, a, b)
	case string:
		return compareWith(cmp.Compare[string], a, b)
	case []byte:
		return compareWith(bytes.Compare, a, b)
	case time.Time:
		return compareWith(time.Time.Compare, a, b)
	case time.Duration:
		return compareWith(cmp.Compare[time.Duration], a, b)
	}
	return 0, mismatch(a)
}

func compareWith[T any](compare func(a, b T) int, a T, b Value) (int, error) {
	if operand, ok := b.(T); ok {
		return compare(a, operand), nil
	}
	return 0, mismatch(b)
}

func compareNumbers(a, b Value) (int, error) {
	x, _ := asDouble(a)
	y, isNumber := asDouble(b)
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return 0, ErrUnordered
	case !isNumber:
		return 0, mismatch(b)
	case x != y || Is[float64](a) || Is[float64](b):
		return cmp.Compare(x, y), nil
	}
	// Two integers that round to one double have one sign, so their bits are in order.
	return cmp.Compare(integerBits(a), integerBits(b)), nil
}

func asDouble(v Value) (float64, bool) {
	switch v := v.(type) {
	case int64:
		return float64(v), true
	case uint64:
		return float64(v), true
	}
	d, ok := v.(float64)
	return d, ok
}

func integerBits(v Value) uint64 {
	if signed, ok := v.(int64); ok {
		return uint64(signed)
	}
	return v.(uint64)
}
