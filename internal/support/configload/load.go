// Package configload is the body of a generated config loader.
package configload

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/jsonschema"
	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// Loader reads config files into a T. Defaults and checks work on the file's
// decoded JSON, where an explicit zero differs from an absent field.
type Loader[T any] struct {
	// APIVersion and Kind, unless empty, are all that a file may state.
	APIVersion, Kind string
	// Required names those of the two that are not filled in when absent.
	Required []string
	Schema   *jsonschema.Schema
	// Validate is nil if the type has no checks.
	Validate func(doc any) field.ErrorList
	// Expand, unless nil, expands a valid value and its document in place.
	Expand func(value *T, doc map[string]any) field.ErrorList
}

// Load returns the value, its problems, or both if the only problems are
// unknown and repeated fields.
func (l Loader[T]) Load(data []byte) (*T, error) {
	f := readOnlyDocument(data)
	if f.root == nil {
		return nil, f.problems.orNil()
	}
	f.checkStructure(reflect.TypeFor[T](), l.Schema)
	doc, isObject := f.root.Value().(map[string]any)
	if !isObject {
		return nil, f.problems.orNil()
	}
	jsonschema.ApplyDefaults(doc, l.Schema)
	f.addErrors(l.settleTypeMeta(doc, "apiVersion", l.APIVersion))
	f.addErrors(l.settleTypeMeta(doc, "kind", l.Kind))

	// The value is decoded before pruning, since Go may hold more than the schema describes.
	value := new(T)
	encoded, decodeErr := json.Marshal(doc)
	if decodeErr == nil {
		decodeErr = utiljson.Unmarshal(encoded, value)
	}
	jsonschema.PruneUnknown(doc, l.Schema, false)
	if l.Validate != nil {
		f.addErrors(l.Validate(doc))
	}
	if decodeErr != nil && !f.problems.fatal() {
		f.add(f.root.Pos, "", "the file, with its defaults, does not fit the Go type: "+decodeErr.Error())
	}
	if l.Expand != nil && !f.problems.fatal() {
		f.addErrors(l.Expand(value, doc))
	}
	if f.problems.fatal() {
		value = nil
	}
	return value, f.problems.orNil()
}

// settleTypeMeta checks an apiVersion or a kind, or fills it in if the file has none.
func (l Loader[T]) settleTypeMeta(doc map[string]any, name, want string) field.ErrorList {
	switch stated, found := doc[name]; {
	case want == "":
	case !found && !slices.Contains(l.Required, name):
		doc[name] = want
	case found && stated != want:
		return field.ErrorList{field.NotSupported(field.NewPath(name), stated, []string{want})}
	}
	return nil
}

// readOnlyDocument parses a file. One with no content stands for an empty object.
func readOnlyDocument(data []byte) *parsedFile {
	f := &parsedFile{mistyped: map[*yamlread.Node]bool{}}
	splitter := yamlread.NewSplitter(bytes.NewReader(data))
	// Reading from memory can only fail at the end.
	for raw, err := splitter.Next(); err == nil; raw, err = splitter.Next() {
		node, faults := raw.Parse()
		if node != nil && f.root != nil {
			f.add(node.Pos, "", "a second document starts here, and a config file holds only one")
			break
		}
		f.addFaults(faults)
		if node != nil {
			f.root = node
		} else if len(faults) > 0 {
			break
		}
	}
	if f.root == nil && len(f.problems) == 0 {
		f.root = &yamlread.Node{Kind: yamlread.ObjectNode, Pos: yamlread.Position{Line: 1, Column: 1}}
	}
	return f
}
