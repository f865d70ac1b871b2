package cellib

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/crdwright/crdwright/internal/support/cel"
)

type signedInteger interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64
}

// SameString compares strings of two types.
func SameString[A, B ~string](a A, b B) bool { return string(a) == string(b) }

// SameInt compares integers of two types.
func SameInt[A, B signedInteger](a A, b B) bool { return int64(a) == int64(b) }

// SameScalar is == as a function.
func SameScalar[T comparable](a, b T) bool { return a == b }

// FirstPosition is indexOf() on a list.
func FirstPosition[A, B any](list []A, wanted B, same func(A, B) bool) int64 {
	return int64(slices.IndexFunc(list, func(item A) bool { return same(item, wanted) }))
}

// LastPosition is lastIndexOf() on a list.
func LastPosition[A, B any](list []A, wanted B, same func(A, B) bool) int64 {
	i := len(list) - 1
	for i >= 0 && !same(list[i], wanted) {
		i--
	}
	return int64(i)
}

// HasAll is sets.contains().
func HasAll[A, B any](list []A, wanted []B, same func(A, B) bool) bool {
	return !slices.ContainsFunc(wanted, func(item B) bool { return FirstPosition(list, item, same) < 0 })
}

// HasAny is sets.intersects().
func HasAny[A, B any](list []A, wanted []B, same func(A, B) bool) bool {
	return slices.ContainsFunc(wanted, func(item B) bool { return FirstPosition(list, item, same) >= 0 })
}

// SameMembers is sets.equivalent().
func SameMembers[A, B any](a []A, b []B, same func(A, B) bool) bool {
	return HasAll(a, b, same) && HasAll(b, a, func(y B, x A) bool { return same(x, y) })
}

// Ascending is isSorted(). Unlike for slices.IsSorted, NaN is in order anywhere.
func Ascending[T cmp.Ordered](list []T) bool {
	for i := 1; i < len(list); i++ {
		if list[i-1] > list[i] {
			return false
		}
	}
	return true
}

// Least is min().
func Least[T cmp.Ordered](list []T) (T, error) {
	return extreme("min", list, func(item, best T) bool { return item < best })
}

// Greatest is max().
func Greatest[T cmp.Ordered](list []T) (T, error) {
	return extreme("max", list, func(item, best T) bool { return item > best })
}

func extreme[T any](function string, list []T, beats func(item, best T) bool) (best T, err error) {
	if len(list) == 0 {
		return best, fmt.Errorf("%s called on empty list", function)
	}
	for i, item := range list {
		if i == 0 || beats(item, best) {
			best = item
		}
	}
	return best, nil
}

// AsInt64 widens the result of a call that can fail.
func AsInt64[T signedInteger](n T, err error) (int64, error) { return int64(n), err }

// SumInts is sum() on integers.
func SumInts[T signedInteger](list []T) (total int64, err error) {
	for i := 0; i < len(list) && err == nil; i++ {
		total, err = cel.AddInt(total, int64(list[i]))
	}
	return total, err
}

// SumDurations is sum() on durations.
func SumDurations(list []time.Duration) (time.Duration, error) {
	total, err := SumInts(list)
	return time.Duration(total), err
}

// SumDoubles is sum() on doubles.
func SumDoubles(list []float64) (total float64) {
	for _, item := range list {
		total += item
	}
	return total
}

// Sublist is slice(). The result shares the items of list.
func Sublist[T any](list []T, start, end int64) ([]T, error) {
	var cause string
	switch {
	case start < 0 || end < 0:
		cause = "negative indexes not supported"
	case start > end:
		cause = "start index must be less than or equal to end index"
	case end > int64(len(list)):
		cause = fmt.Sprint("list is length ", len(list))
	default:
		return list[start:end:end], nil
	}
	return nil, fmt.Errorf("cannot slice(%d, %d), %s", start, end, cause)
}

// Reversed is reverse().
func Reversed[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// WithoutRepeats is distinct(). It returns list itself if nothing is repeated.
func WithoutRepeats[T any](list []T, same func(later, earlier T) bool) []T {
	kept := list[:0:0]
	for i, item := range list {
		switch {
		case slices.ContainsFunc(kept, func(earlier T) bool { return same(item, earlier) }):
		case len(kept) == i:
			kept = list[: i+1 : i+1]
		default:
			kept = append(kept, item)
		}
	}
	return kept
}

// IntRange is lists.range().
func IntRange(n int64) ([]int64, error) {
	const limit = 1_000_000
	if n < 0 {
		return nil, fmt.Errorf("lists.range: size must be non-negative, got %d", n)
	}
	if n > limit {
		return nil, fmt.Errorf("lists.range: size %d exceeds maximum allowed (%d)", n, limit)
	}
	numbers := make([]int64, n)
	for i := range n {
		numbers[i] = i
	}
	return numbers, nil
}
