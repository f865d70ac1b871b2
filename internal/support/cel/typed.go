package cel

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
)

// ErrNullItem is the error of reading a null that the schema does not allow.
var ErrNullItem = errors.New("invalid data, got null for schema with nullable=false")

// ErrNoOldSelf is the error of a messageExpression that reads oldSelf when there is none.
var ErrNoOldSelf = errors.New("no such attribute(s): oldSelf")

// FirstError keeps the earlier of two errors.
func FirstError(earlier, later error) error {
	if earlier != nil {
		return earlier
	}
	return later
}

// LeastError keeps one of two errors, whatever the order in which a map yields them.
func LeastError(kept, err error) error {
	if kept != nil && kept.Error() <= err.Error() {
		return kept
	}
	return err
}

// HasKey reports whether m has an entry for key.
func HasKey[M ~map[K]V, K comparable, V any](m M, key K) bool {
	_, found := m[key]
	return found
}

// SortedKeys fixes the order of a loop whose result depends on it.
func SortedKeys[M ~map[K]V, K ~string, V any](m M) []K { return slices.Sorted(maps.Keys(m)) }

// SplitAt is strings.Split(s, separator)[i], for an i in range and a separator that is not empty.
func SplitAt(s, separator string, i int64) string {
	for range i {
		_, s, _ = strings.Cut(s, separator)
	}
	s, _, _ = strings.Cut(s, separator)
	return s
}

// WholeSeconds is what remains of a metav1.Time when it is sent.
func WholeSeconds(t time.Time) time.Time { return time.Unix(t.Unix(), 0).UTC() }

// WithoutNegativeZero is what remains of a float when it is sent: -0 is read as an integer.
func WithoutNegativeZero(f float64) float64 { return f + 0 }

// IntOrString boxes v as the int or the string that it is sent as.
func IntOrString(v intstr.IntOrString) Value {
	if v.Type == intstr.String {
		return v.StrVal
	}
	return int64(v.IntVal)
}

// EqualIntOrStrings compares what a and b are sent as.
func EqualIntOrStrings(a, b intstr.IntOrString) bool {
	if a.Type == intstr.String {
		return b.Type == intstr.String && a.StrVal == b.StrVal
	}
	return b.Type != intstr.String && a.IntVal == b.IntVal
}

// EqualPointers compares two optional fields.
func EqualPointers[T comparable](a, b *T) bool {
	return a == b || a != nil && b != nil && *a == *b
}

// EqualNulls compares two items of which at least one is null.
func EqualNulls(aIsNull, bIsNull bool, schema *Schema) (bool, error) {
	null := FromJSON(nil, schema)
	switch {
	case aIsNull && !schema.Nullable:
		return false, ErrNullItem
	case aIsNull:
		return bIsNull, nil
	case schema.Kind >= ObjectSchema:
		return false, mismatch(null)
	}
	return false, nil
}

// longestScan is the length up to which scanning a list beats building a map of it.
const longestScan = 16

// EqualSets compares two lists of type set, whose order does not matter.
func EqualSets[S ~[]E, E comparable](a, b S) bool {
	return len(a) == len(b) && (slices.Equal(a, b) || allIn(a, b) && allIn(b, a))
}

func allIn[E comparable](items, others []E) bool {
	if len(others) <= longestScan {
		return !slices.ContainsFunc(items, func(item E) bool { return !slices.Contains(others, item) })
	}
	members := make(map[E]bool, len(others))
	for _, other := range others {
		members[other] = true
	}
	return !slices.ContainsFunc(items, func(item E) bool { return !members[item] })
}

// ItemIndex finds the items of a map list by key.
type ItemIndex[E any, K comparable] struct {
	items []E
	keyOf func(*E) K
	// positions is nil for a list that is short enough to scan.
	positions map[K]int
}

// IndexItems indexes items.
func IndexItems[E any, K comparable](items []E, keyOf func(*E) K) ItemIndex[E, K] {
	index := ItemIndex[E, K]{items: items, keyOf: keyOf}
	if len(items) > longestScan {
		index.positions = make(map[K]int, len(items))
		for i := range items {
			index.positions[keyOf(&items[i])] = i
		}
	}
	return index
}

// Last is the position of the last item that has the key of item, or -1.
func (x ItemIndex[E, K]) Last(item *E) int {
	key := x.keyOf(item)
	if x.positions != nil {
		if i, found := x.positions[key]; found {
			return i
		}
		return -1
	}
	i := len(x.items) - 1
	for i >= 0 && x.keyOf(&x.items[i]) != key {
		i--
	}
	return i
}

// AllKeysIn reports whether others has each key of the indexed items.
func (x ItemIndex[E, K]) AllKeysIn(others []E) bool {
	index := IndexItems(others, x.keyOf)
	for i := range x.items {
		if index.Last(&x.items[i]) < 0 {
			return false
		}
	}
	return true
}
