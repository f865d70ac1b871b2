package model

import (
	"encoding/base64"
	"go/types"
	"math"
	"reflect"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// Default returns the node's default as decoded JSON, with the defaults below it
// filled in, or nil if it has none.
func (n *Node) Default() any {
	value := n.writtenDefault()
	n.fillDefaults(value)
	return value
}

// writtenDefault is Default without the defaults below.
func (n *Node) writtenDefault() any {
	var value any
	if n.Schema.Default == nil || utiljson.Unmarshal(n.Schema.Default.Raw, &value) != nil {
		return nil
	}
	return value
}

// DefaultIsComplete reports whether the defaults below add nothing to the node's own.
func (n *Node) DefaultIsComplete() bool {
	written := n.writtenDefault()
	return written != nil && reflect.DeepEqual(written, n.Default())
}

func (n *Node) fillDefaults(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if n.Elem != nil {
				n.Elem.fillDefaults(item)
			}
		}
	case map[string]any:
		for key, entry := range value {
			if child := n.child(key); child != nil {
				child.fillDefaults(entry)
			}
		}
		for _, property := range n.Properties {
			if _, found := value[property.Name]; !found && property.Schema.Default != nil {
				value[property.Name] = property.Default()
			}
		}
	}
}

func (n *Node) child(key string) *Node {
	if property := n.Property(key); property != nil {
		return property
	}
	return n.Elem
}

// ZeroIsUnset reports whether the server drops, or never gets, the zero value of
// the property's Go field. Only then can a typed client leave it to a default.
func (n *Node) ZeroIsUnset() bool {
	if n.Field == nil || len(n.Field.Pointers) > 0 {
		return true
	}
	isNull := n.IsPointer() || n.Form == List || n.Form == Map || n.Form == Bytes || n.Form == Time || n.Form == MicroTime
	_, isStruct := n.Type.Underlying().(*types.Struct)
	return n.Field.OmitZero || n.Field.OmitEmpty && !isStruct || isNull && !n.Schema.Nullable
}

// DefaultsToZero reports whether the default is what an unset Go field holds anyway.
func (n *Node) DefaultsToZero() bool {
	value := n.Default()
	return value != nil && !n.Encoded && !n.IsPointer() && n.BasicKind() != types.Invalid && !n.hasOwnZero() && reflect.ValueOf(value).IsZero()
}

// LeftToDefault reports whether a Go literal gives the property this value by
// not setting it.
func (n *Node) LeftToDefault(value any) bool {
	return n.Schema.Default != nil && n.ZeroIsUnset() && !n.hasOwnZero() && reflect.DeepEqual(n.Default(), value)
}

// hasOwnZero reports whether the user's IsZero method decides on omission.
func (n *Node) hasOwnZero() bool {
	return n.Field != nil && n.Field.OmitZero && n.Form != Time && n.Form != MicroTime && HasMethod(n.Type, "IsZero")
}

// defaultFitsGo reports whether a Go value can stand in for the default. It
// cannot where the default leaves out a field that Go always sends, or has an
// explicit zero that Go omits.
func (n *Node) defaultFitsGo() bool {
	return n.Schema.Default == nil || !n.ZeroIsUnset() || n.holds(n.Default())
}

// holds reports whether some value of the Go type is read as exactly this JSON.
func (n *Node) holds(value any) bool {
	if n.Encoded {
		return false
	}
	switch value := value.(type) {
	case string:
		return n.holdsText(value)
	case bool:
		return n.Form == Bool
	case int64:
		return n.holdsInt(value)
	case float64:
		return n.Form == Float && n.holdsFloat(value)
	case []any:
		holds := n.Form == List
		for _, item := range value {
			holds = holds && n.Elem.holds(item)
		}
		return holds
	case map[string]any:
		holds := n.Form == Map || n.Form == Struct
		for key, entry := range value {
			holds = holds && n.child(key) != nil && (n.Form == Struct || n.Elem.holds(entry))
		}
		for _, property := range n.Properties {
			holds = holds && property.holdsProperty(value)
		}
		return holds
	}
	return false
}

func (n *Node) holdsProperty(object map[string]any) bool {
	value, present := object[n.Name]
	switch {
	case n.Field == nil || n.hasOwnZero():
		return false
	case !present:
		return n.ZeroIsUnset()
	case n.LeftToDefault(value):
		return true
	}
	for _, embedded := range n.Field.Embedded {
		if !n.View().CanSelect(embedded) || !n.View().CanName(embedded.Type()) {
			return false
		}
	}
	return len(n.Field.Pointers) == 0 && n.holds(value) && (!n.ZeroIsUnset() || !n.looksZero(value))
}

// looksZero reports whether the Go literal for value may count as empty.
func (n *Node) looksZero(value any) bool {
	if n.IsPointer() {
		return false
	}
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		zero := n.Form == Struct || len(value) == 0
		for _, property := range n.Properties {
			entry, present := value[property.Name]
			zero = zero && (!present || property.LeftToDefault(entry) || property.looksZero(entry))
		}
		return zero
	}
	return reflect.ValueOf(value).IsZero() || n.Form == Duration && value == "0s" || n.Form == Quantity && value == "0"
}

func (n *Node) holdsText(text string) bool {
	switch n.Form {
	case Time, MicroTime:
		layout := time.RFC3339
		if n.Form == MicroTime {
			layout = metav1.RFC3339Micro
		}
		parsed, err := time.Parse(layout, text)
		return err == nil && !parsed.IsZero() && parsed.UTC().Format(layout) == text
	case Duration:
		parsed, err := time.ParseDuration(text)
		return err == nil && parsed.String() == text
	case Quantity:
		parsed, err := resource.ParseQuantity(text)
		return err == nil && parsed.String() == text
	case Bytes:
		parsed, err := base64.StdEncoding.DecodeString(text)
		return err == nil && base64.StdEncoding.EncodeToString(parsed) == text
	}
	return n.Form == String || n.Form == IntOrString
}

func (n *Node) holdsInt(value int64) bool {
	switch n.Form {
	case Int:
		lowest, highest := n.IntRange()
		return lowest <= value && value <= highest
	case Float:
		return int64(float64(value)) == value && n.holdsFloat(float64(value))
	}
	return n.Form == IntOrString && math.MinInt32 <= value && value <= math.MaxInt32
}

func (n *Node) holdsFloat(value float64) bool {
	return n.BasicKind() == types.Float64 ||
		strconv.FormatFloat(float64(float32(value)), 'g', -1, 32) == strconv.FormatFloat(value, 'g', -1, 64)
}

// BasicKind returns the kind of a String, Bool, Int or Float.
func (n *Node) BasicKind() types.BasicKind {
	if basic, ok := n.Base().Underlying().(*types.Basic); ok {
		return basic.Kind()
	}
	return types.Invalid
}

// IntRange returns the values of an Int that also fit in an int64.
func (n *Node) IntRange() (lowest, highest int64) {
	switch n.BasicKind() {
	case types.Int8:
		return math.MinInt8, math.MaxInt8
	case types.Int16:
		return math.MinInt16, math.MaxInt16
	case types.Int32:
		return math.MinInt32, math.MaxInt32
	case types.Uint8:
		return 0, math.MaxUint8
	case types.Uint16:
		return 0, math.MaxUint16
	case types.Uint32:
		return 0, math.MaxUint32
	case types.Uint, types.Uint64, types.Uintptr:
		return 0, math.MaxInt64
	}
	return math.MinInt64, math.MaxInt64
}
