package checkgo

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
)

func (c *Compiler) enumTest(schema *apiextensionsv1.JSONSchemaProps, o operand) verdict {
	if len(schema.Enum) == 0 {
		return nil
	}
	t := test{report: c.call("NotSupported", o, o.expr, access.QuoteAll(enumTexts(schema)))}
	if o.typ == jsonArray || o.typ == jsonObject {
		t.fails = access.Holds(c.file.Sprintf("@check.InEnum(%s, %s)", c.reader.Decoded(o.expr, o.node), access.QuoteAll(enumJSON(schema)))).Not()
		return verdict{t}
	}

	var literals []string
	t.fails = access.Always
	plain := o.typ != jsonBoolean
	for _, member := range enumMembers(schema) {
		subject, literal := enumComparison(o, member)
		if literal != "" && (subject != o.expr || !slices.Contains(literals, literal)) {
			literals = append(literals, literal)
			t.fails = t.fails.And(compare(subject, "!=", literal))
			plain = plain && subject == o.expr
		}
	}
	if plain && len(literals) > 2 {
		t.alone = fmt.Sprintf("switch %s {\ncase %s:\ndefault:\n%s}\n", o.expr, strings.Join(literals, ", "), t.report)
	}
	return verdict{t}
}

// enumComparison returns the two sides that are equal if the operand is member,
// or no literal if it cannot be. The server converts the value to the member's
// Go type, which cuts off a fraction and makes a character of an integer.
func enumComparison(o operand, member any) (subject, literal string) {
	switch member := member.(type) {
	case string:
		if o.typ == jsonString {
			return o.expr, gofile.Quote(member)
		}
		if runes := []rune(member); o.typ == jsonInteger && len(runes) == 1 {
			return o.expr, itoa(int64(runes[0]))
		}
	case int64:
		if o.typ == jsonInteger {
			return o.expr, itoa(member)
		}
		if o.typ == jsonNumber {
			return "int64(" + o.expr + ")", itoa(member)
		}
	case float64:
		if o.typ == jsonNumber {
			return o.expr, floatLiteral(member)
		}
		if o.typ == jsonInteger && isWhole(member) {
			return "float64(" + o.expr + ")", floatLiteral(member)
		}
	case bool:
		if o.typ == jsonBoolean {
			return o.expr, strconv.FormatBool(member)
		}
	}
	return "", ""
}

func enumMembers(schema *apiextensionsv1.JSONSchemaProps) []any {
	members := make([]any, len(schema.Enum))
	for i, member := range schema.Enum {
		_ = utiljson.Unmarshal(member.Raw, &members[i]) // controller-tools encoded it.
	}
	return members
}

func enumJSON(schema *apiextensionsv1.JSONSchemaProps) []string {
	texts := make([]string, len(schema.Enum))
	for i, member := range enumMembers(schema) {
		text, _ := json.Marshal(member)
		texts[i] = string(text)
	}
	return texts
}

// enumTexts returns the members as the server's error lists them.
func enumTexts(schema *apiextensionsv1.JSONSchemaProps) []string {
	texts := enumJSON(schema)
	for i, member := range enumMembers(schema) {
		if text, isString := member.(string); isString {
			texts[i] = text
		}
	}
	return texts
}
