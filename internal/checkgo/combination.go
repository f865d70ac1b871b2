package checkgo

import (
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/support/format"
)

// A branch is one schema of an allOf, anyOf, oneOf or not.
type branch struct {
	schema *apiextensionsv1.JSONSchemaProps
	tests  verdict
	passes access.Condition
}

func (c *Compiler) combinations(schema *apiextensionsv1.JSONSchemaProps, o operand) verdict {
	var tests verdict
	if len(schema.AnyOf) > 0 {
		tests = append(tests, c.anyOf(c.branches(schema.AnyOf, o), o))
	}
	if len(schema.OneOf) > 0 {
		tests = append(tests, c.oneOf(c.branches(schema.OneOf, o), o))
	}
	if len(schema.AllOf) > 0 {
		tests = append(tests, c.allOf(c.branches(schema.AllOf, o), o))
	}
	if schema.Not != nil {
		forbidden := c.branches([]apiextensionsv1.JSONSchemaProps{*schema.Not}, o)[0]
		tests = append(tests, test{fails: forbidden.passes, report: c.summary(o, "must not validate the schema (not)")})
	}
	return tests
}

func (c *Compiler) branches(schemas []apiextensionsv1.JSONSchemaProps, o operand) []branch {
	branches := make([]branch, len(schemas))
	for i := range schemas {
		schema := &schemas[i]
		if schema.Items != nil || schema.AdditionalProperties != nil || len(schema.Properties)+len(schema.XValidations) > 0 {
			c.diagnostics.Errorf(o.node.Pos(), "%s has fields or rules inside an allOf, anyOf, oneOf or not, which have no translation; put those markers on the field or on its type, not on both", o.node.Path())
		}
		tests := c.keywords(schema, o)
		if o.typ == jsonObject {
			tests = append(tests, c.required(schema, o)...)
		}
		branches[i] = branch{schema: schema, tests: tests, passes: tests.passes()}
	}
	return branches
}

func (c *Compiler) summary(o operand, demand string) string {
	return c.call("Combination", o, strconv.Quote(demand))
}

func nonePasses(branches []branch) access.Condition {
	none := access.Always
	for _, b := range branches {
		none = none.And(b.passes.Not())
	}
	return none
}

func (c *Compiler) anyOf(branches []branch, o operand) test {
	t := test{fails: nonePasses(branches)}
	if !t.fails.IsNever() {
		t.report = c.summary(o, "must validate at least one schema (anyOf)") + c.closest(branches, o).tests.code(access.Always)
	}
	return t
}

func (c *Compiler) oneOf(branches []branch, o operand) test {
	passes := make([]string, len(branches))
	for i, b := range branches {
		passes[i] = b.passes.String()
	}
	count := c.file.Sprintf("@check.CountTrue(%s)", strings.Join(passes, ", "))
	return test{
		fails:  compare(count, "!=", "1"),
		report: c.call("NotExactlyOne", o, count) + access.When(nonePasses(branches), c.closest(branches, o).tests.code(access.Always)),
	}
}

func (c *Compiler) allOf(branches []branch, o operand) test {
	const demand = "must validate all the schemas (allOf)"
	var tests verdict
	for _, b := range branches {
		tests = append(tests, b.tests...)
	}
	return test{
		fails:  tests.passes().Not(),
		report: tests.code(access.Always) + access.Choose(nonePasses(branches), c.summary(o, demand+". None validated"), c.summary(o, demand)),
	}
}

// closest returns the branch whose errors the server shows when all fail: the
// first of those on which it ran the most validators.
func (c *Compiler) closest(branches []branch, o operand) branch {
	return slices.MaxFunc(branches, func(a, b branch) int { return c.score(a.schema, o) - c.score(b.schema, o) })
}

// score is the server's count of matches for a value that fails a schema.
func (c *Compiler) score(schema *apiextensionsv1.JSONSchemaProps, o operand) int {
	if len(schema.AnyOf)+len(schema.OneOf) > 0 {
		c.diagnostics.Errorf(o.node.Pos(), "%s has alternatives inside alternatives, which have no translation; write the choice as an XValidation rule", o.node.Path())
	}
	score := map[jsonType]int{jsonString: 5, jsonInteger: 6, jsonNumber: 6, jsonBoolean: 4, jsonArray: 6, jsonObject: 5}[o.typ]
	if typesOf(schema) != nil || formatOf(schema) != "" {
		score += 2 - len(c.typeTest(schema, o))
	}
	if _, checked := format.FuncName(formatOf(schema)); checked && o.typ == jsonString {
		score++
	}
	for i := range schema.AllOf {
		score += c.score(&schema.AllOf[i], o)
	}
	return score
}
