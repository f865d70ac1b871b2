package yamlread

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/suggest"
)

// CheckType returns everything that would stop a strict, case-sensitive JSON
// decoder from reading n, at path, into a value of type t. Such a decoder
// stops at the first wrong type, and knows no positions.
func (n *Node) CheckType(t reflect.Type, path *field.Path) []Fault {
	var c typeChecker
	c.check(n, n.Pos, t, path)
	return c.faults
}

// UnknownFieldMessage describes a field that is not among the known ones.
func UnknownFieldMessage(name string, known []string) string {
	message := fmt.Sprintf("unknown field %q", name)
	if meant, ok := suggest.Closest(name, known); ok {
		message += fmt.Sprintf("; did you mean %q?", meant)
	}
	return message
}

type typeChecker struct {
	faults []Fault
}

func (c *typeChecker) check(n *Node, pos Position, t reflect.Type, path *field.Path) {
	if n.IsNull() {
		return
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch kind := t.Kind(); {
	case decodesItself(t):
		c.decode(n, pos, t, path)
	case kind == reflect.Struct && n.Kind == ObjectNode:
		c.checkStruct(n, t, path)
	case kind == reflect.Map && n.Kind == ObjectNode:
		for _, m := range n.Members {
			c.check(m.Value, m.ValuePos(), t.Elem(), path.Key(m.Name))
		}
	case kind == reflect.Array && n.Kind == ListNode && len(n.Items) > t.Len():
		// The decoder would drop the rest in silence.
		c.faults = append(c.faults, Fault{Kind: WrongType, Pos: pos, Path: path, Message: fmt.Sprintf("must have at most %d items", t.Len())})
	case (kind == reflect.Slice || kind == reflect.Array) && n.Kind == ListNode:
		for i, item := range n.Items {
			c.check(item, item.Pos, t.Elem(), path.Index(i))
		}
	default:
		c.decode(n, pos, t, path)
	}
}

func (c *typeChecker) checkStruct(n *Node, t reflect.Type, path *field.Path) {
	fields := jsonFieldTypes(t)
	for _, m := range n.Members {
		if fieldType, known := fields[m.Name]; known {
			c.check(m.Value, m.ValuePos(), fieldType, path.Child(m.Name))
			continue
		}
		message := UnknownFieldMessage(m.Name, slices.Collect(maps.Keys(fields)))
		c.faults = append(c.faults, Fault{Kind: UnknownField, Pos: m.Pos, Path: path.Child(m.Name), Message: message})
	}
}

// decode leaves the verdict on a single value to the real decoder.
func (c *typeChecker) decode(n *Node, pos Position, t reflect.Type, path *field.Path) {
	err := decodeAs(t, n.Value())
	if err == nil {
		return
	}
	message := "invalid value: " + err.Error()
	var typeErr *json.UnmarshalTypeError
	if errors.As(err, &typeErr) && typeErr.Field == "" {
		message = fmt.Sprintf("must be %s, not %s", describeType(typeErr.Type), n.describe())
		if typeErr.Type.Kind() == reflect.String {
			message += n.quotingAdviceFor(t)
		}
	}
	c.faults = append(c.faults, Fault{Kind: WrongType, Pos: pos, Path: path, Message: message})
}

func decodeAs(t reflect.Type, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, reflect.New(t).Interface())
}

// quotingAdviceFor does not advise quotes if t, such as a duration, would refuse the text too.
func (n *Node) quotingAdviceFor(t reflect.Type) string {
	advice := n.quotingAdvice()
	if err := decodeAs(t, n.bare); advice != "" && err != nil {
		return "; quotes alone would not do: " + err.Error()
	}
	return advice
}

func decodesItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func describeType(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "a string"
	case t.Kind() == reflect.Bool:
		return "a boolean"
	case zero.CanInt() || zero.CanUint():
		return "an integer (" + t.Kind().String() + ")"
	case zero.CanFloat():
		return "a number (" + t.Kind().String() + ")"
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "a base64 string"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return "a list"
	default:
		return "an object"
	}
}

// describe names n's type, and its value unless that is a string, which may be a secret.
func (n *Node) describe() string {
	switch value := n.Scalar.(type) {
	case string:
		return "a string"
	case bool:
		return "the boolean " + strconv.FormatBool(value)
	case int64, float64:
		return fmt.Sprint("the number ", value)
	}
	if n.Kind == ListNode {
		return "a list"
	}
	return "an object"
}

// jsonFieldCache maps a struct type to the result of jsonFieldTypes.
var jsonFieldCache sync.Map

// jsonFieldTypes returns the types of a struct's fields by their JSON names,
// those of embedded structs included. The shallowest field of a name wins.
func jsonFieldTypes(t reflect.Type) map[string]reflect.Type {
	if cached, ok := jsonFieldCache.Load(t); ok {
		return cached.(map[string]reflect.Type)
	}
	fields := map[string]reflect.Type{}
	structs := []reflect.Type{t}
	for next := 0; next < len(structs); next++ {
		for i := range structs[next].NumField() {
			f := structs[next].Field(i)
			name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
			base := f.Type
			if base.Kind() == reflect.Pointer {
				base = base.Elem()
			}
			switch {
			case f.Anonymous && name == "" && base.Kind() == reflect.Struct:
				if !slices.Contains(structs, base) {
					structs = append(structs, base)
				}
			case f.IsExported() && f.Tag.Get("json") != "-":
				if name == "" {
					name = f.Name
				}
				if isQuoted(base, options) {
					f.Type = reflect.TypeFor[string]()
				}
				if fields[name] == nil {
					fields[name] = f.Type
				}
			}
		}
	}
	jsonFieldCache.Store(t, fields)
	return fields
}

// isQuoted reports whether a field's tag puts its number or boolean in a string.
func isQuoted(t reflect.Type, tagOptions string) bool {
	return reflect.Bool <= t.Kind() && t.Kind() <= reflect.Float64 && slices.Contains(strings.Split(tagOptions, ","), "string")
}
