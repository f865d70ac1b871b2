package expand

import (
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

const sourceDescription = "These variables serve the expanded fields beside and below this list.\nThe last entry of a name wins."

// describe adds a paragraph to a field's description.
func describe(schema *apiextensionsv1.JSONSchemaProps, paragraph string) {
	schema.Description = strings.TrimSpace(schema.Description + "\n\n" + paragraph)
}

func (t *template) description() string {
	where := "in this field are expanded"
	switch {
	case t.role == into:
		where = fmt.Sprintf("in this field are expanded into %s, which may not be set as well", t.result.Name)
	case t.of != nil && t.of.flag != nil:
		where = fmt.Sprintf("to earlier variables are expanded if %s is true", t.of.flag.Name)
	case t.of != nil:
		where = "to earlier variables are expanded"
	}
	unknown := "is left as written"
	if t.strict {
		unknown = "is an error"
	}
	text := fmt.Sprintf("References $(NAME) %s.\nAn unknown name %s, and $$ stands for one $.", where, unknown)

	// kubectl explain lists an enum, but not one inside anyOf.
	if values := enumValues(leaf(t.field).Schema); t.role == inPlace && len(values) > 0 {
		text += "\nThe expanded value must be one of " + strings.Join(values, ", ") + "."
	}
	return text
}

// enumValues returns, as JSON, the values that all enums of a field and its types allow.
func enumValues(schema *apiextensionsv1.JSONSchemaProps) []string {
	var values []string
	for _, value := range schema.Enum {
		values = append(values, string(value.Raw))
	}
	for i := range schema.AllOf {
		if others := enumValues(&schema.AllOf[i]); values == nil {
			values = others
		} else if others != nil {
			values = slices.DeleteFunc(values, func(value string) bool { return !slices.Contains(others, value) })
		}
	}
	return values
}
