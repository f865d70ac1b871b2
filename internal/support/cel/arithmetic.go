package cel

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"time"
)

var (
	errIntOverflow       = errors.New("integer overflow")
	errUintOverflow      = errors.New("unsigned integer overflow")
	errTimestampOverflow = errors.New("timestamp overflow")
	errDivisionByZero    = errors.New("division by zero")
	errModulusByZero     = errors.New("modulus by zero")
)

// ErrUnordered is the error of <, <=, > or >= on NaN.
var ErrUnordered = errors.New("NaN values cannot be ordered")

// AddInt is + on ints and on durations.
func AddInt[T ~int64](a, b T) (T, error) {
	if sum := a + b; (sum > a) == (b > 0) {
		return sum, nil
	}
	return 0, errIntOverflow
}

// SubtractInt is - on ints and on durations.
func SubtractInt[T ~int64](a, b T) (T, error) {
	if difference := a - b; (difference < a) == (b > 0) {
		return difference, nil
	}
	return 0, errIntOverflow
}

// NegateInt is unary - on ints and on durations.
func NegateInt[T ~int64](a T) (T, error) { return SubtractInt(0, a) }

// MultiplyInt is * on ints.
func MultiplyInt(a, b int64) (int64, error) {
	product := a * b
	if a != 0 && (product/a != b || a == -1 && b == math.MinInt64) {
		return 0, errIntOverflow
	}
	return product, nil
}

// DivideInt is / on ints.
func DivideInt(a, b int64) (int64, error) {
	switch b {
	case 0:
		return 0, errDivisionByZero
	case -1:
		return NegateInt(a)
	}
	return a / b, nil
}

// ModuloInt is % on ints.
func ModuloInt(a, b int64) (int64, error) {
	switch {
	case b == 0:
		return 0, errModulusByZero
	case b == -1 && a == math.MinInt64:
		return 0, errIntOverflow
	}
	return a % b, nil
}

// AddUint is + on uints.
func AddUint(a, b uint64) (uint64, error) { return withoutCarry(bits.Add64(a, b, 0)) }

// SubtractUint is - on uints.
func SubtractUint(a, b uint64) (uint64, error) { return withoutCarry(bits.Sub64(a, b, 0)) }

// MultiplyUint is * on uints.
func MultiplyUint(a, b uint64) (uint64, error) {
	high, low := bits.Mul64(a, b)
	return withoutCarry(low, high)
}

func withoutCarry(result, carry uint64) (uint64, error) {
	if carry != 0 {
		return 0, errUintOverflow
	}
	return result, nil
}

// DivideUint is / on uints.
func DivideUint(a, b uint64) (uint64, error) {
	if b == 0 {
		return 0, errDivisionByZero
	}
	return a / b, nil
}

// ModuloUint is % on uints.
func ModuloUint(a, b uint64) (uint64, error) {
	if b == 0 {
		return 0, errModulusByZero
	}
	return a % b, nil
}

// DivideDouble is / on doubles, for a divisor that Go would refuse as a constant.
func DivideDouble(a, b float64) float64 { return a / b }

// The first and last second of the years 1 to 9999.
const (
	firstSecond = -62135596800
	lastSecond  = 253402300799
)

func inTimestampRange(t time.Time) (time.Time, error) {
	if second := t.Unix(); second < firstSecond || second > lastSecond {
		return time.Time{}, errTimestampOverflow
	}
	return t, nil
}

// AddTime is timestamp + duration.
func AddTime(t time.Time, d time.Duration) (time.Time, error) { return inTimestampRange(t.Add(d)) }

// SubtractFromTime is timestamp - duration.
func SubtractFromTime(t time.Time, d time.Duration) (time.Time, error) {
	back, err := NegateInt(d)
	if err != nil {
		return time.Time{}, err
	}
	return AddTime(t, back)
}

// SubtractTimes is timestamp - timestamp. The whole seconds alone must fit too.
func SubtractTimes(a, b time.Time) (time.Duration, error) {
	whole, err := MultiplyInt(a.Unix()-b.Unix(), int64(time.Second))
	if err != nil {
		return 0, err
	}
	return AddInt(time.Duration(whole), time.Duration(a.Nanosecond()-b.Nanosecond()))
}

// CompareIntUint orders an int and a uint.
func CompareIntUint(a int64, b uint64) int {
	if a < 0 {
		return -1
	}
	return cmp.Compare(uint64(a), b)
}

// Rank is 1 for true and 0 for false, which is how CEL orders them.
func Rank(b bool) int {
	if b {
		return 1
	}
	return 0
}
