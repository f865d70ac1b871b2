package jsonschema

import (
	"encoding/json"
	"reflect"

	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// Unencodable takes the place of a value that no client could send.
type Unencodable struct {
	Reason string
}

// Decoded returns value as the server sees it: sent as JSON, pruned and defaulted.
func Decoded(value any, s *Schema) any {
	data, err := json.Marshal(value)
	if err != nil {
		return Unencodable{Reason: err.Error()}
	}
	return decodeJSON(data, s)
}

// DecodedOrDefault is Decoded for a value that is set, and otherwise the default.
func DecodedOrDefault(set bool, value any, s *Schema) any {
	if set {
		return Decoded(value, s)
	}
	return decodeJSON([]byte(s.Default), s)
}

// SetDefaults applies defaults to the Go value behind target, by way of its
// JSON. If the Go type cannot read one of them, the value stays as it is.
func SetDefaults(set bool, target any, s *Schema) {
	var before, after any
	data := []byte("null")
	if set {
		data, _ = json.Marshal(target)
	}
	if utiljson.Unmarshal(data, &before) != nil {
		return
	}
	if !set && s.Default != "" {
		data = []byte(s.Default)
	}
	if utiljson.Unmarshal(data, &after) != nil {
		return
	}
	ApplyDefaults(after, s)
	data, err := json.Marshal(after)
	// Decoding may fail halfway, so it is tried on a spare value first.
	spare := reflect.New(reflect.TypeOf(target).Elem()).Interface()
	if err == nil && !reflect.DeepEqual(before, after) && utiljson.Unmarshal(data, spare) == nil {
		_ = utiljson.Unmarshal(data, target)
	}
}

// EncodesAsNull reports whether value is sent as null.
func EncodesAsNull(value any) bool {
	data, err := json.Marshal(value)
	return err == nil && string(data) == "null"
}

func decodeJSON(data []byte, s *Schema) any {
	var decoded any
	if err := utiljson.Unmarshal(data, &decoded); err != nil {
		return Unencodable{Reason: err.Error()}
	}
	PruneUnknown(decoded, s, false)
	ApplyDefaults(decoded, s)
	return decoded
}

// PruneUnknown drops the entries that s neither describes nor preserves. A list
// passes its own preservation on to its items.
func PruneUnknown(value any, s *Schema, preserved bool) {
	if s == nil {
		s = &Schema{}
	}
	preserved = preserved || s.PreserveUnknown
	switch value := value.(type) {
	case map[string]any:
		for key, entry := range value {
			if s.EmbeddedResource && (key == "apiVersion" || key == "kind" || key == "metadata") {
				continue
			}
			if child := s.Child(key); child != nil {
				PruneUnknown(entry, child, false)
			} else if !preserved {
				delete(value, key)
			}
		}
	case []any:
		for _, item := range value {
			PruneUnknown(item, s.Items, preserved)
		}
	}
}

// ApplyDefaults fills in what is absent. A null that s does not allow counts as
// absent, except in a list, where it stays and fails the type check.
func ApplyDefaults(value any, s *Schema) {
	if s == nil {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for key, entry := range value {
			if child := s.Child(key); entry != nil || child == nil {
				ApplyDefaults(entry, child)
			} else if !child.Nullable {
				delete(value, key)
			}
		}
		for key, property := range s.Properties {
			if _, found := value[key]; !found && property.Default != "" {
				value[key] = decodeJSON([]byte(property.Default), property)
			}
		}
	case []any:
		for _, item := range value {
			ApplyDefaults(item, s.Items)
		}
	}
}
