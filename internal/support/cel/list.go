package cel

import (
	"errors"
	"fmt"
	"slices"
)

// List is a boxed CEL list. Where it came from decides how it compares and joins.
type List struct {
	// items are Values, or decoded JSON if there is a schema.
	items  []any
	schema *Schema
	kind   listKind
	keys   []string
}

type listKind uint8

const (
	plainList listKind = iota
	joinedList
	setList
	keyedList
)

// NewList boxes items, which it keeps.
func NewList(items ...Value) *List { return &List{items: items} }

// ListOf boxes a slice of values that need no conversion.
func ListOf[T any](items []T) *List { return NewList(BoxAll(items)...) }

// BoxAll boxes each of items.
func BoxAll[T any](items []T) []Value {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}

// IsListOf is the server's test of a list argument: it looks at the first item only.
func IsListOf(v Value, typeName string) bool {
	list, ok := v.(*List)
	return ok && (list.Len() == 0 || TypeName(list.At(0)) == typeName)
}

func storedList(items []any, schema *Schema) *List {
	l := &List{items: items, schema: schema, keys: schema.Keys}
	switch schema.Kind {
	case SetSchema:
		l.kind = setList
	case MapListSchema:
		l.kind = keyedList
	}
	return l
}

// Len is the number of items.
func (l *List) Len() int { return len(l.items) }

// At is item i, which may be an error: see Checked.
func (l *List) At(i int) Value {
	if l.schema != nil {
		return FromJSON(l.items[i], l.schema.Elem)
	}
	return l.items[i]
}

// Items is a fresh slice of what At gives.
func (l *List) Items() []Value {
	items := make([]Value, len(l.items))
	for i := range items {
		items[i] = l.At(i)
	}
	return items
}

// JSON is the data behind a list of the object; ok is false for a list that a rule made.
func (l *List) JSON() (items []any, schema *Schema, ok bool) {
	return l.items, l.schema, l.schema != nil
}

func (l *List) interpreterType() string {
	if l.schema != nil {
		return "*common.unstructured" + [...]string{setList: "Set", keyedList: "Map"}[l.kind] + "List"
	}
	return [...]string{"*types.baseList", "*types.concatList", "*common.refValSetList", "*common.refValMapList"}[l.kind]
}

// Contains is CEL's `v in l`.
func (l *List) Contains(v Value) (bool, error) {
	var first error
	for i := range l.items {
		a, b := v, l.At(i)
		if l.schema != nil {
			a, b = b, a
		}
		equal, err := EqualItems(a, b)
		if equal {
			return true, nil
		}
		if first == nil && l.schema != nil {
			first = err
		}
	}
	return false, first
}

func (l *List) concat(other *List) (Value, error) {
	switch {
	case l.kind == setList:
		return l.union(other)
	case l.kind == keyedList:
		return l.merge(other), nil
	case l.schema != nil:
		return NewList(append(l.Items(), other.Items()...)...), nil
	}
	return Joined(l, other), nil
}

// Joined is + with a list that a rule made on the left.
func Joined(made, other *List) *List {
	switch {
	case made.Len() == 0:
		return other
	case other.Len() == 0:
		return made
	}
	return &List{items: slices.Concat(made.items, other.Items()), kind: joinedList}
}

func (l *List) union(other *List) (Value, error) {
	members, err := l.members()
	if err != nil {
		return nil, err
	}
	items := l.Items()
	for _, item := range other.Items() {
		key, err := memberKey(item)
		if err != nil {
			return nil, err
		}
		if !members[key] {
			members[key] = true
			items = append(items, item)
		}
	}
	return &List{items: items, kind: setList}, nil
}

// merge replaces the items of a map list that other has too, and appends the rest.
func (l *List) merge(other *List) *List {
	items := l.Items()
	position := make(map[any]int, len(items))
	for i, item := range items {
		position[l.keyOf(item)] = i
	}
	for _, item := range other.Items() {
		if i, known := position[l.keyOf(item)]; known {
			items[i] = item
		} else {
			items = append(items, item)
		}
	}
	return &List{items: items, kind: keyedList, keys: l.keys}
}

func (l *List) members() (map[any]bool, error) {
	members := make(map[any]bool, l.Len())
	for i := range l.items {
		key, err := memberKey(l.At(i))
		if err != nil {
			return nil, err
		}
		members[key] = true
	}
	return members, nil
}

func memberKey(item Value) (any, error) {
	if Is[*List](item) || Is[*Map](item) {
		return nil, errors.New("listSet operations are only supported on lists of scalar values")
	}
	return identity(item), nil
}

// identity is a comparable form of v, under which 1 and 1.0 differ.
func identity(v Value) any {
	switch v := v.(type) {
	case Optional:
		return identity(v.Value)
	case Type:
		return string(v)
	case Preserved:
		return identity(v.json)
	case []byte, []any, map[string]any:
		return fmt.Sprintf("%#v", v)
	}
	return v
}

// keyOf is the key of a map list's item, as a rule reads its fields.
func (l *List) keyOf(item Value) any {
	var key any
	object, isObject := item.(*Map)
	for _, name := range l.keys {
		var part Value
		if isObject {
			part, _ = object.Find(name)
			part, _ = Checked(part)
		}
		key = [2]any{key, identity(part)}
	}
	return key
}

// storedKeyOf is the key by which a stored map list compares. The server looks
// the escaped names up in the JSON, so a key such as namespace is never seen.
func (l *List) storedKeyOf(item Value) (key any, ok bool) {
	object, ok := item.(*Map)
	if !ok || object.schema == nil {
		return nil, false
	}
	for _, name := range l.keys {
		key = [2]any{key, identity(object.json[name])}
	}
	return key, true
}
