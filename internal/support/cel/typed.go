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
