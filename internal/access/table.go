package access

import (
	"strconv"
	"strings"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

type tableKey struct {
	shape       int
	nullable    bool
	defaultJSON string
}

// Table returns the name of a *jsonschema.Schema variable that describes the
// node's decoded JSON.
func (r *Reader) Table(n *model.Node) string {
	key := tableKey{shape: n.Shape(), nullable: n.Schema.Nullable}
	if n.Schema.Default != nil {
		key.defaultJSON = string(n.Schema.Default.Raw)
	}
	if r.tables[key] == "" {
		r.tables[key] = r.file.Declare(gofile.Name("schemaOf", n.Label()),
			r.file.Sprintf("var %s = &@jsonschema.Schema%s", gofile.Self, r.tableFields(n)))
	}
	return r.tables[key]
}

func (r *Reader) tableFields(n *model.Node) string {
	schema := n.Schema
	var fields []string
	text := func(name, value string) {
		if value != "" {
			fields = append(fields, name+": "+gofile.Quote(value))
		}
	}
	flag := func(name string, value bool) {
		if value {
			fields = append(fields, name+": true")
		}
	}
	text("Type", schema.Type)
	text("Format", schema.Format)
	flag("IntOrString", schema.XIntOrString)
	flag("Nullable", schema.Nullable)
	flag("PreserveUnknown", schema.XPreserveUnknownFields != nil && *schema.XPreserveUnknownFields)
	flag("EmbeddedResource", n.IsResource())
	if schema.Default != nil {
		text("Default", string(schema.Default.Raw))
	}
	if schema.XListType != nil {
		text("ListType", *schema.XListType)
	}
	if len(schema.XListMapKeys) > 0 {
		fields = append(fields, "ListMapKeys: []string{"+QuoteAll(schema.XListMapKeys)+"}")
	}
	switch {
	case n.Elem != nil && schema.Items != nil:
		fields = append(fields, "Items: "+r.Table(n.Elem))
	case n.Elem != nil:
		fields = append(fields, "Values: "+r.Table(n.Elem))
	case schema.AdditionalProperties != nil:
		fields = append(fields, r.file.Sprintf("Values: &@jsonschema.Schema{Nullable: true}"))
	case len(n.Properties) > 0:
		fields = append(fields, r.propertyTables(n))
		return "{\n" + strings.Join(fields, ",\n") + ",\n}"
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func (r *Reader) propertyTables(n *model.Node) string {
	entries := r.file.Body()
	entries.Linef("Properties: map[string]*@jsonschema.Schema{")
	for _, property := range n.Properties {
		if property.Dropped {
			continue
		}
		if len(property.Children()) == 0 {
			entries.Linef("%s: %s,", strconv.Quote(property.Name), r.tableFields(property))
		} else {
			entries.Linef("%s: %s,", strconv.Quote(property.Name), r.Table(property))
		}
	}
	return entries.String() + "}"
}

// QuoteAll returns texts as a list of Go literals.
func QuoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = gofile.Quote(text)
	}
	return strings.Join(quoted, ", ")
}
