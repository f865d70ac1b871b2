package crd

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v2"
)

// decodeForYAML returns what controller-gen hands to the YAML encoder for a
// JSON document: that document read as YAML. Most of controller-gen's time
// goes to that reading, so here the YAML parser sees only the rare scalars
// that it might read differently from a JSON parser.
func decodeForYAML(document []byte) (map[string]any, error) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		return nil, err
	}
	_, err := asYAMLReadsIt(object)
	return object, err
}

// asYAMLReadsIt converts decoded JSON, changing maps and slices in place.
func asYAMLReadsIt(value any) (_ any, err error) {
	switch typed := value.(type) {
	case map[string]any:
		for key, member := range typed {
			if typed[key], err = asYAMLReadsIt(member); err != nil {
				return nil, err
			}
		}
		return settleKeys(typed), nil
	case []any:
		for i, item := range typed {
			if typed[i], err = asYAMLReadsIt(item); err != nil {
				return nil, err
			}
		}
	case json.Number:
		if integer, err := strconv.ParseInt(string(typed), 10, 64); err == nil {
			return integer, nil
		}
		return reread(typed)
	case string:
		if strings.ContainsFunc(typed, func(r rune) bool { return r > '~' }) {
			return reread(typed)
		}
	}
	return value, nil
}

// settleKeys fixes the order of an object's keys if the encoder might not. It
// compares runs of digits as numbers, which can go in a circle, as with a2,
// a12 and a1b; it then keeps whatever order the map gave it.
func settleKeys(object map[string]any) any {
	numbered := 0
	for key := range object {
		if strings.ContainsFunc(key, unicode.IsDigit) {
			numbered++
		}
	}
	if numbered < 3 {
		return object
	}
	keys := slices.Sorted(maps.Keys(object))
	slices.SortStableFunc(keys, func(a, b string) int {
		// Strings and ints always encode.
		pair, _ := yaml.Marshal(map[string]int{a: 0, b: 1})
		if bytes.HasSuffix(pair, []byte("1\n")) {
			return -1
		}
		return 1
	})
	ordered := make(yaml.MapSlice, len(keys))
	for i, key := range keys {
		ordered[i] = yaml.MapItem{Key: key, Value: object[key]}
	}
	return ordered
}

func reread(scalar any) (any, error) {
	encoded, err := json.Marshal(scalar)
	if err != nil {
		return nil, err
	}
	var value any
	err = yaml.Unmarshal(encoded, &value)
	return value, err
}
