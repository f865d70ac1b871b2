package server

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
)

// schemaScreen checks the everyday keywords of one schema node. A node with
// any other keyword is left to the server's validator, with all below it.
type schemaScreen struct {
	*apiextensions.JSONSchemaProps
	properties    map[string]*schemaScreen
	values, items *schemaScreen
	// pattern is nil if there is none, and yields nil if it does not compile.
	pattern  func() *regexp.Regexp
	delegate func() (validation.SchemaValidator, error)
}

func newSchemaScreen(props *apiextensions.JSONSchemaProps) *schemaScreen {
	s := &schemaScreen{JSONSchemaProps: props}
	if !isEveryday(*props) {
		s.delegate = sync.OnceValues(func() (validation.SchemaValidator, error) {
			validator, _, err := validation.NewSchemaValidator(props)
			return validator, err
		})
		return s
	}
	if props.Pattern != "" {
		s.pattern = sync.OnceValue(func() *regexp.Regexp {
			compiled, _ := regexp.Compile(props.Pattern)
			return compiled
		})
	}
	s.properties = make(map[string]*schemaScreen, len(props.Properties))
	for name, property := range props.Properties {
		s.properties[name] = newSchemaScreen(&property)
	}
	if props.AdditionalProperties != nil {
		s.values = newSchemaScreen(props.AdditionalProperties.Schema)
	}
	if props.Items != nil {
		s.items = newSchemaScreen(props.Items.Schema)
	}
	return s
}

// isEveryday clears what schemaScreen checks and what has no bearing on
// validity, and reports whether nothing is left.
func isEveryday(p apiextensions.JSONSchemaProps) bool {
	switch p.Type {
	case "object":
		p.Properties, p.Required, p.MinProperties, p.MaxProperties = nil, nil, nil, nil
		if p.AdditionalProperties != nil && p.AdditionalProperties.Allows && p.AdditionalProperties.Schema != nil {
			p.AdditionalProperties = nil
		}
	case "array":
		p.MinItems, p.MaxItems = nil, nil
		if p.Items != nil && p.Items.Schema != nil {
			p.Items = nil
		}
	case "string":
		p.MinLength, p.MaxLength, p.Pattern, p.Enum = nil, nil, "", nil
	case "integer":
		if p.Format == "int32" || p.Format == "int64" {
			p.Format = ""
		}
		// The server treats fractional and huge bounds in ways of its own.
		for _, bound := range []**float64{&p.Minimum, &p.Maximum} {
			if *bound != nil && **bound == math.Trunc(**bound) && math.Abs(**bound) <= math.MaxInt32 {
				*bound = nil
			}
		}
	case "boolean":
	default:
		return false
	}
	p.Type, p.Nullable, p.Description, p.Title, p.Example, p.Default = "", false, "", "", nil, nil
	p.XValidations, p.XListType, p.XListMapKeys, p.XMapType = nil, nil, nil, nil
	p.XPreserveUnknownFields, p.XEmbeddedResource = nil, false
	return reflect.ValueOf(p).IsZero()
}

func (s *schemaScreen) accepts(value any) bool {
	if s == nil {
		return true
	}
	if s.delegate != nil {
		validator, err := s.delegate()
		return err == nil && validator.Validate(value).IsValid()
	}
	switch value := value.(type) {
	case nil:
		return s.Nullable && s.Enum == nil
	case bool:
		return s.Type == "boolean"
	case int64:
		return s.Type == "integer" && (s.Format != "int32" || value == int64(int32(value))) &&
			within(float64(value), s.Minimum, s.Maximum)
	case string:
		return s.Type == "string" && s.acceptsString(value)
	case []any:
		return s.Type == "array" && within(int64(len(value)), s.MinItems, s.MaxItems) &&
			!slices.ContainsFunc(value, func(item any) bool { return !s.items.accepts(item) })
	case map[string]any:
		return s.Type == "object" && s.acceptsObject(value)
	}
	return false
}

func (s *schemaScreen) acceptsString(value string) bool {
	return within(int64(utf8.RuneCountInString(value)), s.MinLength, s.MaxLength) &&
		(s.Enum == nil || slices.Contains(s.Enum, apiextensions.JSON(value))) &&
		(s.pattern == nil || s.pattern() != nil && s.pattern().MatchString(value))
}

func (s *schemaScreen) acceptsObject(object map[string]any) bool {
	for _, name := range s.Required {
		if _, found := object[name]; !found {
			return false
		}
	}
	for name, value := range object {
		child := s.properties[name]
		if child == nil {
			child = s.values
		}
		if !child.accepts(value) {
			return false
		}
	}
	return within(int64(len(object)), s.MinProperties, s.MaxProperties)
}

func within[T int64 | float64](value T, low, high *T) bool {
	return (low == nil || value >= *low) && (high == nil || value <= *high)
}
