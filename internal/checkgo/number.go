package checkgo

import (
	"fmt"
	"math"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/model"
)

// A numberCheck writes the tests of one schema on an integer or a float.
type numberCheck struct {
	*Compiler
	operand
	// schemaType and format set the range that the value and its bounds must be in.
	schemaType, format string
	tests              verdict
}

func (c *Compiler) numberTests(schema *apiextensionsv1.JSONSchemaProps, o operand) verdict {
	k := &numberCheck{Compiler: c, operand: o}
	if !schema.XIntOrString && (schema.Type == string(jsonInteger) || schema.Type == string(jsonNumber)) {
		k.schemaType, k.format = schema.Type, formatOf(schema)
	}
	k.valueRange()
	if schema.MultipleOf != nil {
		k.multipleOf(*schema.MultipleOf)
	}
	switch {
	case schema.Minimum == nil:
	case schema.ExclusiveMinimum:
		k.bound("Minimum", *schema.Minimum, "<=", "greater than")
	default:
		k.bound("Minimum", *schema.Minimum, "<", "greater than or equal to")
	}
	switch {
	case schema.Maximum == nil:
	case schema.ExclusiveMaximum:
		k.bound("Maximum", *schema.Maximum, ">=", "less than")
	default:
		k.bound("Maximum", *schema.Maximum, ">", "less than or equal to")
	}
	return k.tests
}

// outOfRange returns the report of a number that the schema's type cannot hold,
// or "" if it can.
func (k *numberCheck) outOfRange(number float64, subject string) string {
	if err := validate.IsValueValidAgainstRange(number, k.schemaType, k.format, subject, ""); err != nil {
		return k.call("OutOfRange", k.operand, strconv.Quote(err.Error()))
	}
	return ""
}

func (k *numberCheck) valueRange() {
	fails := access.Never
	switch {
	case k.typ == jsonInteger && k.format == "int32" && !fitsInt32(k.node):
		fails = compare(k.expr, "<", k.file.Ref("math.MinInt32")).Or(compare(k.expr, ">", k.file.Ref("math.MaxInt32")))
	case k.typ == jsonInteger:
	case k.schemaType == string(jsonInteger):
		bits := 64
		if k.format == "int32" {
			bits = 32
		}
		fails = access.Holds(k.file.Sprintf("@check.FitsInteger(%s, %d)", k.expr, bits)).Not()
	case k.format == "float":
		fails = access.Holds(k.file.Sprintf("@check.FitsFloat32(%s)", k.expr)).Not()
	}
	k.tests = append(k.tests, test{fails: fails, report: k.outOfRange(math.MaxFloat64, "Checked")})
}

func fitsInt32(n *model.Node) bool {
	if n.Encoded || n.Form != model.Int {
		return false
	}
	_, highest := n.IntRange()
	return highest <= math.MaxInt32
}

// asIntegers reports whether the server cuts a limit to an integer and compares
// integers. A limit that is out of range is an error for every value.
func (k *numberCheck) asIntegers(limit float64, subject string) bool {
	if report := k.outOfRange(limit, subject); report != "" {
		k.tests = append(k.tests, test{fails: access.Always, report: report})
		return false
	}
	return k.typ == jsonInteger
}

func (k *numberCheck) asFloat() string {
	if k.typ == jsonInteger {
		return "float64(" + k.expr + ")"
	}
	return k.expr
}

func (k *numberCheck) bound(name string, limit float64, breaks, demand string) {
	value, literal := k.asFloat(), floatLiteral(limit)
	if k.asIntegers(limit, name+" boundary") {
		value, literal = k.expr, itoa(int64(limit))
	}
	k.invalid(compare(value, breaks, literal), value, "should be "+demand+" "+literal)
}

func (k *numberCheck) multipleOf(factor float64) {
	value, literal, positive := k.asFloat(), floatLiteral(factor), factor > 0
	fails := access.Holds(k.file.Sprintf("@check.IsMultiple(%s, %s)", value, literal)).Not()
	typed := "float64(" + literal + ")"
	if k.asIntegers(factor, "MultipleOf") {
		value, literal, positive = k.expr, itoa(int64(factor)), int64(factor) > 0
		fails, typed = compare(value+"%"+literal, "!=", "0"), "int64("+literal+")"
	}
	if !positive {
		k.tests = append(k.tests, test{fails: access.Always, report: k.call("BadFactor", k.operand, typed)})
		return
	}
	k.invalid(fails, value, "should be a multiple of "+literal)
}

func (k *numberCheck) invalid(fails access.Condition, value, demand string) {
	k.tests = append(k.tests, test{fails: fails, report: k.call("Invalid", k.operand, value, strconv.Quote(demand))})
}

// floatLiteral is both Go source and the server's way of printing f.
func floatLiteral(f float64) string {
	return fmt.Sprint(f)
}

func isWhole(f float64) bool {
	return f == math.Trunc(f)
}
