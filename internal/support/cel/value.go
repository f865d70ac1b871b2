// Package cel holds what compiled CEL rules call at run time: checked
// arithmetic and conversions on Go values, and boxed values for the
// expressions whose type is only known when they run. Every error has the
// text that the API server's interpreter gives.
package cel

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"
)

// Value is a CEL value whose type is known only at run time: nil (null), bool,
// int64, uint64, float64, string, []byte, time.Time, time.Duration, netip.Addr,
// netip.Prefix, *List, *Map, Optional, Type, Preserved or an Opaque.
//
// An item of a list or map may also be an error, when stored data does not fit
// its schema. It fails only the expressions that read it.
type Value = any

// Opaque is a value of a type that a CEL library defines.
type Opaque interface {
	TypeName() string
	EqualValue(other Value) (bool, error)
}

// Type is a CEL type used as a value, by its name.
type Type string

// Optional is a CEL optional. The zero value is optional.none().
type Optional struct {
	Value   Value
	Present bool
}

// Some is optional.of(v).
func Some(v Value) Optional { return Optional{Value: v, Present: true} }

// SomeIf is an optional that holds v if present is true.
func SomeIf(present bool, v Value) Optional {
	if present {
		return Some(v)
	}
	return None()
}

// None is optional.none().
func None() Optional { return Optional{} }

// Preserved is JSON that a schema keeps without giving it a type.
type Preserved struct{ json any }

// ErrNoOverload is the error of an operator given operands of the wrong types.
var ErrNoOverload = errors.New("no such overload")

// NoOverloadFor is the error of a function given arguments of the wrong types.
func NoOverloadFor(function string, args ...Value) error {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = TypeName(arg)
	}
	return fmt.Errorf("no such overload: %s(%s)", function, strings.Join(names, ", "))
}

// Unsupported is the error of a function that its first operand does not offer at all.
func Unsupported(function string, operand Value) error {
	switch operand.(type) {
	case string, time.Time, time.Duration:
		// These are asked for a method of that name, and answer without it.
		return ErrNoOverload
	}
	return errors.New("no such overload: " + function)
}

// Checked separates a stored item from the error that may stand in its place.
func Checked(item Value) (Value, error) {
	if err, failed := item.(error); failed {
		return nil, err
	}
	return item, nil
}

// Is reports whether v holds a T.
func Is[T any](v Value) bool {
	_, ok := v.(T)
	return ok
}

// TypeName is the name that CEL's type() gives to v.
func TypeName(v Value) string {
	switch v := v.(type) {
	case nil:
		return "null_type"
	case bool:
		return "bool"
	case int64:
		return "int"
	case uint64:
		return "uint"
	case float64:
		return "double"
	case string:
		return "string"
	case []byte:
		return "bytes"
	case time.Time:
		return "google.protobuf.Timestamp"
	case time.Duration:
		return "google.protobuf.Duration"
	case netip.Addr:
		return "net.IP"
	case netip.Prefix:
		return "net.CIDR"
	case *List:
		return "list"
	case *Map:
		return "map"
	case Optional:
		return "optional_type"
	case Type:
		return "type"
	case Opaque:
		return v.TypeName()
	case error:
		return "error"
	}
	return "unknown"
}

// TypeOf is CEL's type().
func TypeOf(v Value) (Type, error) {
	if Is[Preserved](v) {
		return "", errors.New("type conversion to 'type' not supported for values preserved by x-kubernetes-preserve-unknown-fields")
	}
	return Type(TypeName(v)), nil
}

// InterpreterType names the Go type that holds v in the server, as some of its errors do.
func InterpreterType(v Value) string {
	switch v := v.(type) {
	case *List:
		return v.interpreterType()
	case *Map:
		if v.schema != nil {
			return "*common.unstructuredMap"
		}
		return "*types.baseMap"
	case nil:
		return "types.Null"
	case Optional:
		return "*types.Optional"
	case Type:
		return "*types.Type"
	case Preserved:
		return "*common.unknownPreserved"
	case interface{ InterpreterType() string }:
		return v.InterpreterType()
	}
	name := TypeName(v)
	if library, typ, qualified := strings.Cut(name, "."); qualified && library != "google" {
		return "cel." + strings.TrimPrefix(typ, "Named")
	}
	name = strings.TrimPrefix(name, "google.protobuf.")
	return "types." + strings.ToUpper(name[:1]) + name[1:]
}

// IsZero reports whether optional.ofNonZeroValue drops v. It keeps an empty
// list or map that comes from the object.
func IsZero(v Value) bool {
	switch v := v.(type) {
	case nil:
		return true
	case []byte:
		return len(v) == 0
	case time.Time:
		return v.IsZero()
	case *List:
		return v.Len() == 0 && (v.kind == plainList || v.kind == joinedList) && v.schema == nil
	case *Map:
		return v.Len() == 0 && v.schema == nil
	case bool, int64, uint64, float64, string, time.Duration:
		return v == false || v == int64(0) || v == uint64(0) || v == 0.0 || v == "" || v == time.Duration(0)
	}
	return false
}

// ErrNoValue is the error of value() on an empty optional.
var ErrNoValue = errors.New("optional.none() dereference")

// String is the form in which an error message shows the optional.
func (o Optional) String() string {
	if !o.Present {
		return "optional.none()"
	}
	return "optional(" + Display(o.Value) + ")"
}

// Display is the form in which an error message shows v.
func Display(v Value) string {
	switch v := v.(type) {
	case nil:
		return "0"
	case *List:
		shown := make([]string, v.Len())
		for i := range shown {
			shown[i] = Display(v.At(i))
		}
		return "[" + strings.Join(shown, ", ") + "]"
	case *Map:
		var shown []string
		for _, key := range v.Keys() {
			item, _ := v.Find(key)
			shown = append(shown, Display(key)+": "+Display(item))
		}
		return "{" + strings.Join(shown, ", ") + "}"
	}
	return fmt.Sprint(v)
}
