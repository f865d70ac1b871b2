// Package configload is the body of a generated config loader.
package configload

import (
	"bytes"
	"encoding/json"
	"reflect"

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
	Schema           *jsonschema.Schema
	// Validate is nil if the type has no checks.
	Validate func(doc any) field.ErrorList
	// Expand, unless nil, expands a valid value and its document in place.
	Expand func(value *T, doc map[string]any) field.ErrorList
}

// Load returns the value, its problems, or both if the only problems are
// unknown and repeated fields.
func (l Loader[T]) Load(data []byte) (*T, error) {
	root, problems := onlyDocument(data)
	if root == nil {
		return nil, problems.orNil()
	}
	faults := root.CheckType(reflect.TypeFor[T](), nil)
	problems.addFaults(faults)
	doc, isObject := root.Value().(map[string]any)
	if !isObject {
		return nil, problems.orNil()
	}
	mistyped := map[*yamlread.Node]bool{}
	for _, f := range faults {
		if f.Kind == yamlread.WrongType {
			mistyped[root.Locate(f.FieldPath()).Node] = true
		}
	}

	jsonschema.ApplyDefaults(doc, l.Schema)
	problems.addErrors(root, settleTypeMeta(doc, "apiVersion", l.APIVersion), mistyped)
	problems.addErrors(root, settleTypeMeta(doc, "kind", l.Kind), mistyped)
	// The value is decoded before pruning, since Go may hold more than the schema describes.
	value := new(T)
	encoded, decodeErr := json.Marshal(doc)
	if decodeErr == nil {
		decodeErr = utiljson.Unmarshal(encoded, value)
	}
	jsonschema.PruneUnknown(doc, l.Schema, false)
	if l.Validate != nil {
		problems.addErrors(root, l.Validate(doc), mistyped)
	}
	if decodeErr != nil && !problems.fatal() {
		problems.addAt(root.Pos, "", "a default does not fit its Go type: "+decodeErr.Error())
	}
	if l.Expand != nil && !problems.fatal() {
		problems.addErrors(root, l.Expand(value, doc), nil)
	}
	if problems.fatal() {
		value = nil
	}
	return value, problems.orNil()
}

// onlyDocument returns the root of a file, which is nil if it is unreadable.
// A file with no content stands for an empty object.
func onlyDocument(data []byte) (root *yamlread.Node, problems Problems) {
	splitter := yamlread.NewSplitter(bytes.NewReader(data))
	// Reading from memory can only fail at the end.
	for raw, err := splitter.Next(); err == nil; raw, err = splitter.Next() {
		node, faults := raw.Parse()
		if node != nil && root != nil {
			problems.addAt(node.Pos, "", "a second document starts here, and a config file holds only one")
			break
		}
		problems.addFaults(faults)
		if node != nil {
			root = node
		} else if len(faults) > 0 {
			break
		}
	}
	if root == nil && len(problems) == 0 {
		root = &yamlread.Node{Kind: yamlread.ObjectNode, Pos: yamlread.Position{Line: 1, Column: 1}}
	}
	return root, problems
}

// settleTypeMeta checks an apiVersion or a kind, or fills it in if the file has none.
func settleTypeMeta(doc map[string]any, name, want string) field.ErrorList {
	switch stated, found := doc[name]; {
	case want == "":
	case !found:
		doc[name] = want
	case stated != want:
		return field.ErrorList{field.NotSupported(field.NewPath(name), stated, []string{want})}
	}
	return nil
}
