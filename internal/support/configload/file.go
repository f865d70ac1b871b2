package configload

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/check"
	"github.com/crdwright/crdwright/internal/support/jsonschema"
	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// parsedFile is a config file with the problems found in it so far.
type parsedFile struct {
	// root is nil if the file is unreadable.
	root     *yamlread.Node
	schema   *jsonschema.Schema
	problems Problems
	// mistyped are the values that do not fit their Go type, or the type in their schema.
	mistyped map[*yamlread.Node]bool
	// secret are the values that no problem shows.
	secret map[*yamlread.Node]bool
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
func (f *parsedFile) checkStructure(t reflect.Type) {
	judged := map[yamlread.Position]bool{}
	f.findUnknown(f.root, f.schema, nil, judged)
	faults := slices.DeleteFunc(f.root.CheckType(t, nil), func(fault yamlread.Fault) bool {
		return fault.Kind == yamlread.UnknownField && judged[fault.Pos]
	})
	for i, fault := range faults {
		if fault.Kind != yamlread.WrongType {
			continue
		}
		n := f.root.Locate(fault.FieldPath()).Node
		if f.mistyped[n] = true; f.secret[n] {
			faults[i].Message = "must be a string; write it in quotes"
		}
	}
	f.addFaults(faults)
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

// addReport adds the errors of the checks. A rule cannot read a value that is
// missing or of the wrong type, which is no news.
func (f *parsedFile) addReport(report *check.Report) {
	if len(f.mistyped) > 0 || slices.ContainsFunc(report.Errors(), func(err *field.Error) bool {
		return err.Type == field.ErrorTypeRequired || err.Type == field.ErrorTypeTypeInvalid
	}) {
		report.ForgetRuleErrors()
	}
	f.addErrors(slices.DeleteFunc(report.Errors(), sumsUpBranches), f.secret)
}

// sumsUpBranches tells the server's note on a failed anyOf or allOf, which comes
// with the errors of a branch and adds nothing to them.
func sumsUpBranches(err *field.Error) bool {
	return strings.Contains(err.Detail, `" must validate at least one schema (anyOf)`) ||
		strings.Contains(err.Detail, `" must validate all the schemas (allOf)`)
}

// addErrors places validation errors, without the values of the hidden nodes.
// A value of the wrong type gets no further errors.
func (f *parsedFile) addErrors(errs field.ErrorList, hidden map[*yamlread.Node]bool) {
	for _, err := range errs {
		path, pos, message := f.root.Explain(err)
		place := f.root.Locate(path)
		n := place.Node
		text, isString := n.Scalar.(string)
		if hidden[n] {
			// The detail of a wrong format ends in the value.
			err.BadValue, err.Detail = field.OmitValueType{}, strings.TrimSuffix(err.Detail, ": "+strconv.Quote(text))
			message = err.ErrorBody()
		}
		if !f.mistyped[n] {
			f.add(pos, Problem{Field: f.withKeys(path, place), Message: message, cause: err})
		}
		// A string gets this type of error for its format too.
		if err.Type == field.ErrorTypeTypeInvalid && place.Found && !isString {
			f.mistyped[n] = true
		}
	}
}

// withKeys spells the map keys in a path as a[key], which the schema's checks write as a.key.
func (f *parsedFile) withKeys(path string, place yamlread.Place) string {
	var spelled *field.Path
	s := f.schema
	for _, step := range place.Steps {
		switch {
		case step.IsItem:
			spelled, s = spelled.Index(step.Index), s.Items
		case s.Properties[step.Name] != nil:
			spelled, s = spelled.Child(step.Name), s.Properties[step.Name]
		default:
			spelled, s = spelled.Key(step.Name), s.Values
		}
		if s == nil {
			return path
		}
	}
	if spelled == nil {
		return path
	}
	return spelled.String() + place.Rest
}

// markSecret notes the values under n at a path in which "" stands for any item or entry.
func (f *parsedFile) markSecret(n *yamlread.Node, path []string) {
	if len(path) == 0 {
		f.secret[n] = true
		return
	}
	for _, item := range n.Items {
		f.markSecret(item, path[1:])
	}
	for _, m := range n.Members {
		if path[0] == "" || path[0] == m.Name {
			f.markSecret(m.Value, path[1:])
		}
	}
}
