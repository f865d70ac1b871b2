package cel

import (
	"errors"
	"fmt"
	"strconv"
)

// NoSuchKey is the error of reading a field or key that is absent.
type NoSuchKey string

func (key NoSuchKey) Error() string { return "no such key: " + string(key) }

// OutOfBounds is the error of an index past either end of a list.
type OutOfBounds int64

func (i OutOfBounds) Error() string { return "index out of bounds: " + strconv.FormatInt(int64(i), 10) }

// Lookup is container[?key] or container.?key on boxed values. An optional
// container stands for its value. The item of a list may be an error: see Checked.
func Lookup(container, key Value) (item Value, found bool, err error) {
	if optional, ok := container.(Optional); ok {
		if !optional.Present {
			return nil, false, nil
		}
		if container, err = Checked(optional.Value); err != nil {
			return nil, false, err
		}
	}
	switch key.(type) {
	case string, int64, uint64, float64, bool:
	default:
		return nil, false, errors.New("invalid qualifier type: " + InterpreterType(key))
	}
	switch container := container.(type) {
	case *Map:
		item, found = container.Find(key)
	case *List:
		i, err := listIndex(key)
		if err != nil || i < 0 || i >= int64(container.Len()) {
			return nil, false, err
		}
		if container.schema != nil && !Is[int64](key) {
			return errors.New("unsupported index: " + Display(key)), true, nil
		}
		return container.At(int(i)), true, nil
	}
	item, err = Checked(item)
	return item, found, err
}

func listIndex(key Value) (int64, error) {
	if i, ok := exactInt(key); ok {
		return i, nil
	}
	if _, isNumber := asDouble(key); isNumber {
		return 0, fmt.Errorf("unsupported index value %v in list", key)
	}
	return 0, fmt.Errorf("unsupported index type '%s' in list", TypeName(key))
}

// Index is container[key] or container.key on boxed values.
func Index(container, key Value) (Value, error) {
	item, found, err := Lookup(container, key)
	switch {
	case err != nil:
		return nil, err
	case Is[Optional](container):
		return Optional{item, found}, nil
	case found:
		return Checked(item)
	case Is[*List](container):
		return nil, errors.New("index out of bounds: " + Display(key))
	}
	return nil, NoSuchKey(Display(key))
}

// MidChain is the result of Index as the next selection sees it. An optional that
// was an item, and does not come from an optional container, has no members.
func MidChain(member Value, fromOptional bool) Value {
	if Is[Optional](member) && !fromOptional {
		return nil
	}
	return member
}

// In is `v in container` on boxed values.
func In(v, container Value) (bool, error) {
	switch container := container.(type) {
	case *List:
		return container.Contains(v)
	case *Map:
		item, found := container.Find(v)
		_, err := Checked(item)
		return found && err == nil, err
	}
	return false, ErrNoOverload
}

// Elements lists what a comprehension with one variable visits: a list's items or a map's keys.
func Elements(v Value) ([]Value, error) {
	switch v := v.(type) {
	case *List:
		return v.Items(), nil
	case *Map:
		return v.Keys(), nil
	}
	return nil, errors.New("got '" + InterpreterType(v) + "', expected iterable type")
}

// Entry is what a comprehension with two variables visits at each step.
type Entry struct{ Key, Item Value }

// Entries lists the indexes and items of a list, or the keys and items of a map.
func Entries(v Value) ([]Entry, error) {
	var entries []Entry
	switch v := v.(type) {
	case *List:
		for i := range v.items {
			entries = append(entries, Entry{int64(i), v.At(i)})
		}
	case *Map:
		for _, key := range v.Keys() {
			entries = append(entries, Entry{key, v.At(key)})
		}
	default:
		return nil, errors.New("unsupported comprehension range type: " + InterpreterType(v))
	}
	return entries, nil
}

// Unwrap is optional.unwrap: the values of those optionals in list that have one.
func Unwrap(function string, list Value) (Value, error) {
	if !IsListOf(list, "optional_type") {
		return nil, NoOverloadFor(function, list)
	}
	var values []Value
	for _, item := range list.(*List).Items() {
		optional, ok := item.(Optional)
		if !ok {
			return nil, errors.New("value " + Display(item) + " is not optional")
		}
		if optional.Present {
			values = append(values, optional.Value)
		}
	}
	return NewList(values...), nil
}

// NotOptionalItem is the error of [?v] where v is no optional.
func NotOptionalItem(v Value) error {
	return errors.New("cannot initialize optional list element from non-optional value " + Display(v))
}

// NotOptionalEntry is the error of {?key: v} where v is no optional.
func NotOptionalEntry(key, v Value) error {
	return errors.New("cannot initialize optional entry '" + Display(key) + "' from non-optional value " + Display(v))
}
