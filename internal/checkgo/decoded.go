package checkgo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdwright/crdwright/internal/access"
)

// decodedTypes are the Go types of decoded JSON.
var decodedTypes = []struct {
	typ    jsonType
	goType string
}{
	{jsonObject, "map[string]any"},
	{jsonArray, "[]any"},
	{jsonString, "string"},
	{jsonInteger, "int64"},
	{jsonNumber, "float64"},
	{jsonBoolean, "bool"},
}

// A clause is one case of a type switch.
type clause struct {
	goTypes []string
	body    string
}

// decodedChecks returns a switch over the types that an Encoded value may have.
func (c *Compiler) decodedChecks(s subject, names *locals) string {
	n, typed := s.node, names.name("typed")
	var clauses []clause
	for _, t := range decodedTypes {
		var tests verdict
		if c.keeps(n, Keywords) {
			tests = c.keywords(n.Schema, operand{
				node: n, path: s.path, typ: t.typ, expr: typed, size: "len(" + typed + ")",
				typeName: c.file.Sprintf("@check.JSONType(%s)", typed),
			})
		}
		below := c.decodedChildren(s, t.typ, typed, names)
		body := tests.code(access.Always) + below
		same := slices.IndexFunc(clauses, func(other clause) bool { return other.body == body })
		switch {
		case body == "":
		case same >= 0 && below == "" && tests.isConstant():
			clauses[same].goTypes = append(clauses[same].goTypes, t.goType)
		default:
			clauses = append(clauses, clause{goTypes: []string{t.goType}, body: body})
		}
	}
	if len(clauses) == 0 {
		return ""
	}

	var code strings.Builder
	fmt.Fprintf(&code, "switch %s := %s.(type) {\n", typed, s.expr)
	for _, clause := range clauses {
		fmt.Fprintf(&code, "case %s:\n%s", strings.Join(clause.goTypes, ", "), clause.body)
	}
	code.WriteString(c.file.Sprintf("case @jsonschema.Unencodable:\n%s}\n", c.call("Unencodable", operand{path: s.path}, typed+".Reason")))
	return code.String()
}

func (c *Compiler) decodedChildren(s subject, typ jsonType, typed string, names *locals) string {
	n := s.node
	isList := n.Schema.Items != nil
	switch {
	case typ == jsonArray && isList && n.Elem != nil:
		return c.itemChecks(s, typed, names) + c.uniquenessChecks(s, typed)
	case typ != jsonObject:
		return ""
	}
	code := c.propertyChecks(s, names)
	if !isList && n.Elem != nil {
		code += c.entryChecks(s, typed, names)
	}
	if n.Schema.XEmbeddedResource && c.keeps(n, Metadata) {
		code += c.call("Embedded", operand{path: s.path}, typed)
	}
	return code
}
