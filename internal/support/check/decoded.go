package check

import (
	"encoding/json"
	"reflect"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crdwright/crdwright/internal/support/jsonschema"
)

// JSONType returns the schema type of a decoded value.
func JSONType(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case string:
		return "string"
	case bool:
		return "boolean"
	case int64:
		return "integer"
	case float64:
		return "number"
	case []any:
		return "array"
	}
	return "object"
}

// JSONText returns a decoded value as text that equal values share.
func JSONText(value any) string {
	text, _ := json.Marshal(value) // What was decoded can be encoded.
	return string(text)
}

// InEnum reports whether a decoded list or object is one of those given as JSON.
func InEnum(value any, allowed ...string) bool {
	for _, text := range allowed {
		var member any
		if utiljson.Unmarshal([]byte(text), &member) == nil && reflect.DeepEqual(value, member) {
			return true
		}
	}
	return false
}

// DecodedKey returns the key of a decoded item of a map list, and whether it has
// all the named parts.
func DecodedKey(item any, names ...string) (key string, complete bool) {
	complete = true
	for _, name := range names {
		switch jsonschema.Entry(item, name).(type) {
		case string, int64, float64, bool:
		default:
			complete = false
		}
	}
	return JSONText(KeyEntries(item, names...)), complete
}

// KeyEntries returns the entries of a decoded item that make up its key.
func KeyEntries(item any, names ...string) map[string]any {
	key := map[string]any{}
	for _, name := range names {
		if value, found := jsonschema.Entries(item)[name]; found {
			key[name] = value
		}
	}
	return key
}

// SameDecoded compares decoded values. An entry that the schema does not
// describe never counts as unchanged, except inside a list without keys.
func SameDecoded(r *Ratchet, value, old any, s *jsonschema.Schema) bool {
	entries, isObject := value.(map[string]any)
	oldEntries, wasObject := old.(map[string]any)
	items, isList := value.([]any)
	oldItems, wasList := old.([]any)
	switch {
	case r == verbatimRatchet:
	case isObject && wasObject:
		all := len(entries) == len(oldEntries)
		for key, entry := range entries {
			step := pathStep{key, keyPosition}
			if s.Properties[key] != nil {
				step.position = propertyPosition
			}
			oldEntry, found := oldEntries[key]
			all = found && s.Child(key) != nil && SameDecoded(r.step(step), entry, oldEntry, s.Child(key)) && all
		}
		return r.Same(all)
	case isList && wasList && s.ListType == "map":
		keyOf := func(item *any) (string, bool) { return DecodedKey(*item, s.ListMapKeys...) }
		return SameKeyedItems(r, items, oldItems, keyOf, func(r *Ratchet, item, old *any) bool {
			return SameDecoded(r, *item, *old, s.Items)
		})
	}
	return r.Same(reflect.DeepEqual(value, old))
}
