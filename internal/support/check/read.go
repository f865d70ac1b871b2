package check

import (
	"encoding/base64"
	"maps"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Or returns value, or the default if value is zero.
func Or[T comparable](value, fallback T) T {
	var zero T
	if value == zero {
		return fallback
	}
	return value
}

// DerefOr returns what value points to, or the default if it is nil.
func DerefOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// SetOr returns value if it is set, and otherwise the default.
func SetOr[T any](set bool, value, fallback T) T {
	if set {
		return value
	}
	return fallback
}

// PointerTo returns a pointer to a copy of value.
func PointerTo[T any](value T) *T {
	return &value
}

// WithoutNulls returns entries as the server keeps them. It copies only a map
// that holds a null.
func WithoutNulls[M ~map[K]V, K comparable, V any](entries M, isNull func(V) bool) M {
	for _, value := range entries {
		if isNull(value) {
			kept := maps.Clone(entries)
			maps.DeleteFunc(kept, func(_ K, value V) bool { return isNull(value) })
			return kept
		}
	}
	return entries
}

// Widen returns the float64 that the JSON of f decodes to.
func Widen(f float32) float64 {
	var buffer [32]byte
	wide, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], float64(f), 'g', -1, 32)), 64)
	return wide
}

// TimeText returns the string that t is sent as.
func TimeText(t metav1.Time) string {
	return t.UTC().Format(time.RFC3339)
}

// MicroTimeText returns the string that t is sent as.
func MicroTimeText(t metav1.MicroTime) string {
	return t.UTC().Format(metav1.RFC3339Micro)
}

// QuantityText returns the string that q is sent as. It takes a copy, because
// String writes to its receiver.
func QuantityText(q resource.Quantity) string {
	return q.String()
}

// BytesText returns the string that data is sent as.
func BytesText(data []byte) string {
	return base64.StdEncoding.EncodeToString(data)
}
