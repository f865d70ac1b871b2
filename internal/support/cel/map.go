package cel

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
)

// Map is a boxed CEL map, or an object, which the server treats as one.
type Map struct {
	// A map of the object is decoded JSON with a schema.
	json   map[string]any
	schema *Schema

	// A map that a rule made keeps its keys in the order of insertion.
	keys    []Value
	entries map[Value]Value
}

// Unhashable is the server's panic if key cannot be the key of a Go map, and otherwise nil.
func Unhashable(key Value) error {
	switch TypeName(key) {
	case "bytes", "kubernetes.NamedFormat", "kubernetes.Semver":
		return errors.New("internal error: runtime error: hash of unhashable type " + InterpreterType(key))
	}
	return nil
}

// NewMap makes a map of alternating keys and values.
func NewMap(pairs ...Value) *Map {
	m := &Map{entries: make(map[Value]Value, len(pairs)/2)}
	for i := 0; i < len(pairs); i += 2 {
		m.Set(pairs[i], pairs[i+1])
	}
	return m
}

// Set adds or replaces an entry of a map under construction.
func (m *Map) Set(key, item Value) {
	if _, known := m.entries[hashable(key)]; !known {
		m.keys = append(m.keys, key)
	}
	m.entries[hashable(key)] = item
}

// Delete removes an entry of a map under construction.
func (m *Map) Delete(key Value) {
	delete(m.entries, hashable(key))
	m.keys = slices.DeleteFunc(m.keys, func(k Value) bool { return hashable(k) == hashable(key) })
}

// hashable makes any value fit to be a key of a Go map.
func hashable(key Value) Value {
	switch key.(type) {
	case []byte, Optional, Preserved:
		return [1]any{identity(key)}
	}
	return key
}

// Insert adds an entry to a map under construction, refusing a repeated key.
func (m *Map) Insert(key, item Value) error {
	if err := Unhashable(key); err != nil {
		return err
	}
	if _, known := m.Find(key); known {
		return errors.New("insert failed: key " + Display(key) + " already exists")
	}
	m.Set(key, item)
	return nil
}

// InsertAll inserts each entry of the map entries.
func (m *Map) InsertAll(entries Value) error {
	other, ok := entries.(*Map)
	if !ok {
		return NoOverloadFor("cel.@mapInsert", m, entries)
	}
	for _, key := range other.Keys() {
		if err := m.Insert(key, other.At(key)); err != nil {
			return err
		}
	}
	return nil
}

// Len is the number of entries.
func (m *Map) Len() int { return len(m.json) + len(m.keys) }

// JSON is the data behind a map of the object; ok is false for a map that a rule made.
func (m *Map) JSON() (fields map[string]any, ok bool) { return m.json, m.schema != nil }

// Keys lists the keys in a fixed order. The caller must not change the slice.
func (m *Map) Keys() []Value {
	if m.schema == nil {
		return m.keys
	}
	keys := make([]Value, len(m.json))
	for i, name := range slices.Sorted(maps.Keys(m.json)) {
		switch {
		case m.fieldSchema(name) == nil:
			// The server yields null in place of a key that no schema describes.
		case m.schema.Properties != nil:
			keys[i] = escapeField(name)
		default:
			keys[i] = name
		}
	}
	return keys
}

func (m *Map) fieldSchema(name string) *Schema {
	if m.schema.Properties != nil {
		return m.schema.Properties[name]
	}
	return m.schema.Elem
}

// Find looks up key. The item may be an error: see Checked.
func (m *Map) Find(key Value) (item Value, found bool) {
	if m.schema == nil {
		return m.findEntry(key)
	}
	name, ok := key.(string)
	if !ok {
		return ErrNoOverload, true
	}
	isObject := m.schema.Properties != nil
	if isObject {
		if name, ok = unescapeField(name); !ok {
			return nil, false
		}
	}
	data, found := m.json[name]
	schema := m.fieldSchema(name)
	if !found || schema == nil || isObject && data == nil {
		return nil, false
	}
	return FromJSON(data, schema), true
}

// At is the item under key, or an error in its place.
func (m *Map) At(key Value) Value {
	if item, found := m.Find(key); found {
		return item
	}
	return NoSuchKey(Display(key))
}

// findEntry also finds a whole number under a key of another integer type.
func (m *Map) findEntry(key Value) (item Value, found bool) {
	if err := Unhashable(key); err != nil && m.Len() > 0 {
		return err, true
	}
	if item, found = m.entries[hashable(key)]; found {
		return item, true
	}
	if signed, ok := exactInt(key); ok {
		if item, found = m.entries[signed]; !found && signed >= 0 {
			item, found = m.entries[uint64(signed)]
		}
	} else if d, ok := key.(float64); ok && d >= 1<<63 && d < 1<<64 {
		item, found = m.entries[uint64(d)]
	}
	return item, found
}

// exactInt converts a number to an int if that loses nothing.
func exactInt(v Value) (int64, bool) {
	switch v := v.(type) {
	case int64:
		return v, true
	case uint64:
		return int64(v), v <= math.MaxInt64
	case float64:
		whole, err := DoubleToInt(v)
		return whole, err == nil && float64(whole) == v
	}
	return 0, false
}

func isReservedWord(name string) bool {
	switch name {
	case "as", "break", "const", "continue", "else", "false", "for", "function", "if", "import", "in",
		"let", "loop", "namespace", "null", "package", "return", "true", "var", "void", "while":
		return true
	}
	return false
}

// escapeField spells a property's name as a rule must, if a rule can.
func escapeField(name string) string {
	if isReservedWord(name) {
		return "__" + name + "__"
	}
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./"
	if name == "" || '0' <= name[0] && name[0] <= '9' || strings.Trim(name, allowed) != "" {
		return name
	}
	return strings.NewReplacer("__", "__underscores__", ".", "__dot__", "-", "__dash__", "/", "__slash__").Replace(name)
}

// unescapeField reverses escapeField; ok is false for an unknown __word__.
func unescapeField(escaped string) (name string, ok bool) {
	rest := escaped
	for {
		start := strings.Index(rest, "__")
		if start < 0 {
			return name + rest, true
		}
		word, _, _ := strings.Cut(rest[start+2:], "_")
		after, closed := strings.CutPrefix(rest[start+2+len(word):], "__")
		if word == "" || !closed {
			name, rest = name+rest[:start+1], rest[start+1:]
			continue
		}
		switch word {
		case "underscores":
			word = "__"
		case "dot":
			word = "."
		case "dash":
			word = "-"
		case "slash":
			word = "/"
		default:
			return word, isReservedWord(word) && len(escaped) == len(word)+4
		}
		name, rest = name+rest[:start]+word, after
	}
}
