// Package jsonschema reads values whose Go type does not show their JSON, such
// as those with a custom marshaler, in the form that the API server decodes
// them to: map[string]any, []any, string, int64, float64, bool or nil.
package jsonschema

// Schema is the structure of a decoded value: what pruning, defaulting and the
// comparison of values need to know.
type Schema struct {
	Type             string
	Format           string
	IntOrString      bool
	Nullable         bool
	PreserveUnknown  bool
	EmbeddedResource bool
	// Default is JSON, or empty if there is none.
	Default    string
	Properties map[string]*Schema
	// Values describes the entries of a map.
	Values      *Schema
	Items       *Schema
	ListType    string
	ListMapKeys []string
}

// Child returns the schema of an object's entry, or nil if none describes it.
func (s *Schema) Child(key string) *Schema {
	if s == nil {
		return nil
	}
	if property := s.Properties[key]; property != nil {
		return property
	}
	return s.Values
}

// Entries returns the entries of a decoded object, or nil for any other value.
func Entries(object any) map[string]any {
	entries, _ := object.(map[string]any)
	return entries
}

// Items returns the items of a decoded list, or nil for any other value.
func Items(list any) []any {
	items, _ := list.([]any)
	return items
}

// Entry returns an entry of a decoded object, or nil.
func Entry(object any, key string) any {
	return Entries(object)[key]
}

// HasEntry reports whether a decoded object has key, even with a null.
func HasEntry(object any, key string) bool {
	_, found := Entries(object)[key]
	return found
}

// EntryIsNull reports whether a decoded object has an explicit null at key.
func EntryIsNull(object any, key string) bool {
	value, found := Entries(object)[key]
	return found && value == nil
}
