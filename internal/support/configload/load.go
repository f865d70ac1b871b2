// Package configload is the body of a generated config loader.
package configload

import (
	"bytes"
	"encoding/json"
	"reflect"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/check"
	"github.com/crdwright/crdwright/internal/support/jsonschema"
	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// Loader reads config files into a T. Defaults and checks work on the file's
// decoded JSON, where an explicit zero differs from an absent field.
type Loader[T any] struct {
	// TypeMeta holds apiVersion and kind, as far as they have one right value.
	TypeMeta []FixedField
	Schema   *jsonschema.Schema
	// Secrets are the paths of variables' values. An empty step is any item or entry.
	Secrets [][]string
	// Check is nil if the type has no checks.
	Check func(v *check.Report, p *check.Path, doc any)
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
	f.schema = l.Schema
	for _, path := range l.Secrets {
		f.markSecret(f.root, path)
	}
	f.checkStructure(reflect.TypeFor[T]())
	doc, isObject := f.root.Value().(map[string]any)
	if !isObject {
		return nil, f.problems.orNil()
	}
	jsonschema.ApplyDefaults(doc, l.Schema)
	for _, fixed := range l.TypeMeta {
		f.addErrors(fixed.settle(doc), nil)
	}

	// The value is decoded before pruning, since Go may hold more than the schema describes.
	value := new(T)
	encoded, decodeErr := json.Marshal(doc)
	if decodeErr == nil {
		decodeErr = utiljson.Unmarshal(encoded, value)
	}
	jsonschema.PruneUnknown(doc, l.Schema, false)
	if l.Check != nil {
		// Unlike the server, run the rules whatever else is wrong, so that one try shows all.
		report := &check.Report{Ungated: true}
		l.Check(report, nil, doc)
		f.addReport(report)
	}
	if decodeErr != nil && !f.problems.fatal() {
		f.add(f.root.Pos, Problem{Message: "the file, with its defaults, does not fit the Go type: " + decodeErr.Error()})
	}
	if l.Expand != nil && !f.problems.fatal() {
		f.addErrors(l.Expand(value, doc), nil)
	}
	if f.problems.fatal() {
		value = nil
	}
	return value, f.problems.orNil()
}

// FixedField is a field of the root that can have only one value.
type FixedField struct {
	Name, Value string
	// Optional gives the field its value if the file leaves it out.
	Optional bool
}

func (f FixedField) settle(doc map[string]any) field.ErrorList {
	stated, found := doc[f.Name]
	if found && stated != f.Value {
		return field.ErrorList{field.NotSupported(field.NewPath(f.Name), stated, []string{f.Value})}
	}
	if f.Optional {
		doc[f.Name] = f.Value
	}
	return nil
}

// readOnlyDocument parses a file. One with no content stands for an empty object.
func readOnlyDocument(data []byte) *parsedFile {
	f := &parsedFile{mistyped: map[*yamlread.Node]bool{}, secret: map[*yamlread.Node]bool{}}
	splitter := yamlread.NewSplitter(bytes.NewReader(data))
	// Reading from memory can only fail at the end.
	for raw, err := splitter.Next(); err == nil; raw, err = splitter.Next() {
		node, faults := raw.Parse()
		if node != nil && f.root != nil {
			f.add(node.Pos, Problem{Message: "a second document starts here, and a config file holds only one"})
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
