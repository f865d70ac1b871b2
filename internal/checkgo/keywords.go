package checkgo

import (
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/regexgo"
	"github.com/crdwright/crdwright/internal/support/format"
)

// A jsonType is the type of a value once the server has decoded it.
type jsonType string

const (
	jsonString  jsonType = "string"
	jsonInteger jsonType = "integer"
	jsonNumber  jsonType = "number"
	jsonBoolean jsonType = "boolean"
	jsonArray   jsonType = "array"
	jsonObject  jsonType = "object"
)

// An operand is a value whose JSON type is known.
type operand struct {
	node *model.Node
	path string
	typ  jsonType
	// expr is a string, an int64, a float64 or a bool, or else of the node's ParamType.
	expr string
	// size counts the items or entries.
	size string
	// typeName, if set, computes typ at run time, so that several types can share code.
	typeName string
}

// call returns a statement that calls a method of the report with the operand's path.
func (c *Compiler) call(method string, o operand, arguments ...string) string {
	return c.v + "." + method + "(" + strings.Join(append([]string{o.path}, arguments...), ", ") + ")\n"
}

// keywords returns the tests that one schema, the node's own or a branch of it,
// makes of the value itself, in the server's order.
func (c *Compiler) keywords(schema *apiextensionsv1.JSONSchemaProps, o operand) verdict {
	tests := append(c.typeTest(schema, o), c.combinations(schema, o)...)
	switch o.typ {
	case jsonString:
		tests = append(tests, c.stringTests(schema, o)...)
	case jsonInteger, jsonNumber:
		tests = append(tests, c.numberTests(schema, o)...)
	case jsonArray:
		tests = append(tests, c.sizeTests(schema.MinItems, schema.MaxItems, "items", o)...)
		if schema.UniqueItems {
			c.diagnostics.Errorf(o.node.MarkerPos("kubebuilder:validation:UniqueItems"), "no server accepts uniqueItems, so it has no translation; use +listType=set")
		}
	case jsonObject:
		tests = append(tests, c.sizeTests(schema.MinProperties, schema.MaxProperties, "properties", o)...)
	case jsonBoolean:
	}
	return append(tests, c.enumTest(schema, o)...)
}

// typesOf returns the types that a schema allows. None means any.
func typesOf(schema *apiextensionsv1.JSONSchemaProps) []string {
	switch {
	case schema.XIntOrString:
		return []string{string(jsonInteger), string(jsonString)}
	case schema.Type == "":
		return nil
	}
	return []string{schema.Type}
}

// formatOf returns the schema's format, or "" if the server drops it as unknown.
func formatOf(schema *apiextensionsv1.JSONSchemaProps) string {
	_, known := format.FuncName(schema.Format)
	switch {
	case schema.XIntOrString || schema.Type == "" || schema.Type == string(jsonString):
	case schema.Type == string(jsonInteger):
		known = schema.Format == "int32" || schema.Format == "int64"
	case schema.Type == string(jsonNumber):
		known = schema.Format == "float" || schema.Format == "double"
	default:
		known = false
	}
	if !known {
		return ""
	}
	return schema.Format
}

// typeTest follows the server, where a format changes both whether and how a type is refused.
func (c *Compiler) typeTest(schema *apiextensionsv1.JSONSchemaProps, o operand) verdict {
	allowed, wantedFormat := typesOf(schema), formatOf(schema)
	allows := func(typ jsonType) bool { return slices.Contains(allowed, string(typ)) }
	if allowed == nil && wantedFormat == "" || allows(o.typ) || o.typ == jsonInteger && allows(jsonNumber) {
		return nil
	}
	wanted, actual := strings.Join(allowed, ","), strconv.Quote(string(o.typ))
	if o.typeName != "" {
		actual = o.typeName
	}
	switch {
	case wantedFormat == "":
	case o.typ != jsonString && o.typ != jsonArray:
		wanted, actual = wantedFormat, strconv.Quote(map[jsonType]string{jsonInteger: "int64", jsonNumber: "float64"}[o.typ])
	case !allows(jsonInteger) && !allows(jsonNumber):
		return nil
	}
	fails := access.Always
	if o.typ == jsonNumber && allows(jsonInteger) {
		fails = access.Holds(c.file.Sprintf("@check.NearlyInteger(%s)", o.expr)).Not()
	}
	return verdict{{fails: fails, report: c.call("WrongType", o, strconv.Quote(wanted), actual)}}
}

func (c *Compiler) stringTests(schema *apiextensionsv1.JSONSchemaProps, o operand) verdict {
	var tests []test
	if most := schema.MaxLength; most != nil {
		tests = append(tests, test{
			fails:  access.Holds(c.file.Sprintf("@check.Longer(%s, %d)", o.expr, *most)),
			report: c.call("TooLong", o, itoa(*most)),
		})
	}
	if least := schema.MinLength; least != nil && *least > 0 {
		fails := compare(o.expr, "==", `""`)
		if *least > 1 {
			fails = access.Holds(c.file.Sprintf("@check.Shorter(%s, %d)", o.expr, *least))
		}
		tests = append(tests, test{fails: fails, report: c.call("TooShort", o, o.expr, itoa(*least))})
	}
	if schema.Pattern != "" && !alwaysMatches(o.node, schema.Pattern) {
		tests = append(tests, c.patternTest(schema.Pattern, o))
	}
	all := firstOf(tests...)
	if name, checked := format.FuncName(formatOf(schema)); checked {
		all = append(all, test{
			fails:  access.Holds(c.file.Ref("format."+name) + "(" + o.expr + ")").Not(),
			report: c.call("WrongFormat", o, o.expr, gofile.Quote(schema.Format)),
		})
	}
	return all
}

func (c *Compiler) patternTest(pattern string, o operand) test {
	matcher, err := regexgo.Matcher(c.file, pattern, o.node.Label())
	if err != nil {
		c.diagnostics.Errorf(o.node.MarkerPos("kubebuilder:validation:Pattern"), "the pattern has no translation: %v", err)
	}
	return test{
		fails:  access.Holds(matcher + "(" + o.expr + ")").Not(),
		report: c.call("Mismatch", o, o.expr, gofile.Quote(pattern)),
	}
}

func (c *Compiler) sizeTests(least, most *int64, what string, o operand) verdict {
	var tests verdict
	if least != nil && *least > 0 {
		fails := compare(o.size, "<", itoa(*least))
		if *least == 1 {
			fails = access.Test(o.size+" == 0", o.size+" > 0")
		}
		tests = append(tests, test{fails: fails, report: c.call("TooFew", o, o.size, itoa(*least), strconv.Quote(what))})
	}
	if most != nil {
		tests = append(tests, test{fails: compare(o.size, ">", itoa(*most)), report: c.call("TooMany", o, o.size, itoa(*most))})
	}
	return tests
}

// nullChecks returns the code for an explicit null, of which the server only
// checks the type and the enum. No enum holds a null.
func (c *Compiler) nullChecks(n *model.Node, path string) string {
	if !c.keeps(n, Keywords) {
		return ""
	}
	o, code := operand{path: path}, ""
	if allowed := typesOf(n.Schema); allowed != nil && !n.Schema.Nullable {
		code = c.call("WrongType", o, strconv.Quote(strings.Join(allowed, ",")), `"null"`)
	}
	if len(n.Schema.Enum) > 0 {
		code += c.call("NotSupported", o, "nil", access.QuoteAll(enumTexts(n.Schema)))
	}
	return code
}

func itoa(n int64) string {
	return strconv.FormatInt(n, 10)
}
