package configload

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/jsonschema"
	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// parsedFile is a config file with the problems found in it so far.
type parsedFile struct {
	// root is nil if the file is unreadable.
	root     *yamlread.Node
	problems Problems
	// mistyped are the values that do not fit their Go type.
	mistyped map[*yamlread.Node]bool
}

func (f *parsedFile) add(pos yamlread.Position, p Problem) {
	p.Line, p.Column = pos.Line, pos.Column
	f.problems = append(f.problems, &p)
}

func (f *parsedFile) addFaults(faults []yamlread.Fault) {
	for _, fault := range faults {
		f.add(fault.Pos, Problem{
			Field: fault.FieldPath(), Message: fault.Message,
			Unknown: fault.Kind == yamlread.UnknownField, Repeated: fault.Kind == yamlread.RepeatedField,
		})
	}
}

// checkStructure finds wrong types and unknown fields. The schema says which
// fields an object has, even if its type decodes itself. Where the schema
// names none, as for metadata, the Go type does.
func (f *parsedFile) checkStructure(t reflect.Type, schema *jsonschema.Schema) {
	judged := map[yamlread.Position]bool{}
	f.findUnknown(f.root, schema, nil, judged)
	faults := slices.DeleteFunc(f.root.CheckType(t, nil), func(fault yamlread.Fault) bool {
		return fault.Kind == yamlread.UnknownField && judged[fault.Pos]
	})
	f.addFaults(faults)
	for _, fault := range faults {
		if fault.Kind == yamlread.WrongType {
			f.mistyped[f.root.Locate(fault.FieldPath()).Node] = true
		}
	}
}

// findUnknown notes in judged the undescribed fields on which the schema has had the last word.
func (f *parsedFile) findUnknown(n *yamlread.Node, s *jsonschema.Schema, path *field.Path, judged map[yamlread.Position]bool) {
	if s == nil {
		return
	}
	for i, item := range n.Items {
		f.findUnknown(item, s.Items, path.Index(i), judged)
	}
	for _, m := range n.Members {
		switch {
		case s.Properties[m.Name] != nil:
			f.findUnknown(m.Value, s.Properties[m.Name], path.Child(m.Name), judged)
		case s.Values != nil:
			f.findUnknown(m.Value, s.Values, path.Key(m.Name), judged)
		case len(s.Properties) == 0 || s.EmbeddedResource:
		case s.PreserveUnknown:
			judged[m.Pos] = true
		default:
			judged[m.Pos] = true
			message := yamlread.UnknownFieldMessage(m.Name, slices.Collect(maps.Keys(s.Properties)))
			f.add(m.Pos, Problem{Field: path.Child(m.Name).String(), Message: message, Unknown: true})
		}
	}
}

// addErrors places validation errors, but not those that only echo another problem.
func (f *parsedFile) addErrors(errs field.ErrorList) {
	brokenShape := len(f.mistyped) > 0 || slices.ContainsFunc(errs, func(err *field.Error) bool {
		return err.Type == field.ErrorTypeRequired || err.Type == field.ErrorTypeTypeInvalid
	})
	for _, err := range errs {
		path, pos, message := f.root.Explain(err)
		if !f.mistyped[f.root.Locate(path).Node] && (!brokenShape || !isEvaluationError(err)) {
			f.add(pos, Problem{Field: path, Message: message, cause: err})
		}
	}
}

// isEvaluationError reports whether a rule could not be run, as when it reads a missing field.
func isEvaluationError(err *field.Error) bool {
	return strings.Contains(err.Detail, " evaluating rule: ") || strings.Contains(err.Detail, " macro signature for rule: ")
}
