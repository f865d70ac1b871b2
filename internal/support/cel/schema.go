package cel

import (
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

// Schema says how decoded JSON appears to a rule.
type Schema struct {
	Kind     SchemaKind
	Nullable bool
	// Properties is nil for a map, and for an object that describes no field.
	Properties map[string]*Schema
	// Elem describes the items of a list or the values of a map.
	Elem *Schema
	// Keys are the key fields of a map list, as a rule spells them.
	Keys []string
	// Parse reads a string whose format gives it another CEL type.
	Parse func(string) Value
}

// SchemaKind is the type of a schema node, with the list type for a list.
type SchemaKind uint8

// The kinds of schema node.
const (
	UntypedSchema SchemaKind = iota
	BoolSchema
	IntSchema
	DoubleSchema
	StringSchema
	IntOrStringSchema
	ObjectSchema
	ListSchema
	SetSchema
	MapListSchema
)

// FromJSON views decoded JSON through its schema, copying nothing. Data that
// does not fit gives an error as the value: see Checked.
func FromJSON(data any, schema *Schema) Value {
	if data == nil {
		if schema.Nullable {
			return nil
		}
		return ErrNullItem
	}
	switch schema.Kind {
	case BoolSchema:
		return expectJSON[bool](data, "bool")
	case IntSchema:
		return expectJSON[int64](data, "int")
	case DoubleSchema:
		if whole, ok := data.(int64); ok {
			return float64(whole)
		}
		return expectJSON[float64](data, "float")
	case StringSchema:
		if text, ok := data.(string); ok && schema.Parse != nil {
			return schema.Parse(text)
		}
		return expectJSON[string](data, "string")
	case IntOrStringSchema:
		if Is[string](data) || Is[int64](data) {
			return data
		}
		return errors.New("invalid data, expected XIntOrString value to be either a string or integer")
	case ObjectSchema:
		if fields, ok := data.(map[string]any); ok {
			return &Map{json: fields, schema: schema}
		}
		return errors.New("invalid data, expected a map for the provided schema with type=object")
	case ListSchema, SetSchema, MapListSchema:
		if items, ok := data.([]any); ok {
			return storedList(items, schema)
		}
		return errors.New("invalid data, expected an array for the provided schema with type=array")
	}
	return Preserved{data}
}

func expectJSON[T any](data any, name string) Value {
	if Is[T](data) {
		return data
	}
	return fmt.Errorf("invalid data, expected %s, got %T", name, data)
}

// Stored folds a result and its error into one item: the reverse of Checked.
func Stored[T any](v T, err error) Value {
	if err != nil {
		return err
	}
	return v
}

// ParseDateField reads a string of format date.
func ParseDateField(s string) (time.Time, error) {
	t, err := time.Parse(time.DateOnly, s)
	return t, fieldFormatError("date formatted string", s, err)
}

// ParseDateTimeField reads a string of format date-time.
func ParseDateTimeField(s string) (time.Time, error) {
	if s == "" {
		return time.Unix(0, 0).UTC(), nil
	}
	// These are the server's layouts, with the usual one first: each failure allocates.
	var err error
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05.000000Z07:00", "2006-01-02T15:04:05.000Z07:00", "2006-01-02T15:04:05"} {
		var t time.Time
		if t, err = time.Parse(layout, s); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fieldFormatError("date-time formatted string", s, err)
}

// ParseDurationField reads a string of format duration.
func ParseDurationField(s string) (time.Duration, error) {
	d, err := strfmt.ParseDuration(s)
	return d, fieldFormatError("duration", s, err)
}

// ParseByteField reads a string of format byte. The server uses the URL
// alphabet here, though it checks the format with the standard one.
func ParseByteField(s string) ([]byte, error) {
	b, err := base64.URLEncoding.DecodeString(s)
	return b, fieldFormatError("byte formatted string", s, err)
}

// fieldFormatError words the failure, if any, to read s as its format says.
func fieldFormatError(what, s string, err error) error {
	if err == nil {
		return nil
	}
	return errors.New("Invalid " + what + " " + s + ": " + err.Error())
}
