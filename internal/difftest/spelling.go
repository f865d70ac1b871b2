package difftest

import (
	"reflect"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// invalidByte stands in an Object for a byte that is not UTF-8, which a Go
// string can hold and encoding turns into this.
const invalidByte = "\ufffd"

// A spelling gives a decoded value details that a program could have set and
// encoding drops. They differ between old and new, and must not count as a change.
type spelling struct {
	nanoseconds time.Duration
	zone        *time.Location
	padding     string
}

var (
	oldSpelling = spelling{1, time.FixedZone("", -7*3600), " "}
	newSpelling = spelling{999, time.FixedZone("", 5*3600), "  "}
)

func (s spelling) apply(value reflect.Value) {
	if !value.IsValid() || value.CanSet() && s.respell(value.Addr().Interface()) {
		return
	}
	switch value.Kind() {
	case reflect.String:
		if value.CanSet() {
			value.SetString(strings.ReplaceAll(value.String(), invalidByte, "\xff"))
		}
	case reflect.Pointer:
		s.apply(value.Elem())
	case reflect.Struct:
		for i := range value.NumField() {
			s.apply(value.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			s.apply(value.Index(i))
		}
	case reflect.Map:
		for entries := value.MapRange(); value.CanSet() && entries.Next(); {
			entry := reflect.New(value.Type().Elem()).Elem()
			entry.Set(entries.Value())
			s.apply(entry)
			value.SetMapIndex(entries.Key(), entry)
		}
	default:
	}
}

// respell reports whether it knows the type.
func (s spelling) respell(pointer any) bool {
	switch value := pointer.(type) {
	case *metav1.Time:
		value.Time = s.time(value.Time)
	case *metav1.MicroTime:
		value.Time = s.time(value.Time)
	case *intstr.IntOrString:
		if value.Type == intstr.Int {
			value.StrVal = s.padding
		} else {
			value.IntVal = int32(len(s.padding))
		}
	case *resource.Quantity:
		if s == oldSpelling && !value.IsZero() {
			value.ToDec()
		}
	case *runtime.RawExtension:
		if value.Raw != nil {
			value.Raw = append(value.Raw, s.padding...)
		}
	default:
		return false
	}
	return true
}

func (s spelling) time(t time.Time) time.Time {
	if t.IsZero() {
		return t
	}
	return t.Truncate(time.Microsecond).Add(s.nanoseconds).In(s.zone)
}
