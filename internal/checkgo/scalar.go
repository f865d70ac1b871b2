package checkgo

import (
	"go/types"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// quantityPattern is what controller-tools demands of a resource.Quantity.
const quantityPattern = `^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`

// alwaysMatches spares a valid object the allocation of a quantity's text.
func alwaysMatches(n *model.Node, pattern string) bool {
	return !n.Encoded && n.Form == model.Quantity && pattern == quantityPattern
}

func isScalar(n *model.Node) bool {
	return !n.Encoded && n.Form != model.Struct && n.Form != model.List && n.Form != model.Map
}

func isUnsigned64(n *model.Node) bool {
	kind := n.BasicKind()
	return kind == types.Uint || kind == types.Uint64 || kind == types.Uintptr
}

// scalarChecks returns the code for the keywords of a typed scalar where known holds.
func (c *Compiler) scalarChecks(n *model.Node, path, expr string, known access.Condition) string {
	if !c.keeps(n, Keywords) {
		return ""
	}
	as := func(typ jsonType, expr string) string {
		return c.keywords(n.Schema, operand{node: n, path: path, typ: typ, expr: expr}).code(known)
	}
	switch n.Form {
	case model.Bool:
		return as(jsonBoolean, expr)
	case model.Int:
		if isUnsigned64(n) {
			// What does not fit an int64 is decoded as a float.
			return access.Choose(compare(expr, ">=", "0"), as(jsonInteger, expr), as(jsonNumber, "float64(uint64("+expr+"))"))
		}
		return as(jsonInteger, expr)
	case model.Float:
		return c.floatChecks(path, expr, as)
	case model.IntOrString:
		isString := compare(access.Select(expr, "Type"), "==", c.file.Ref("intstr.String"))
		return access.Choose(isString, as(jsonString, access.Select(expr, "StrVal")), as(jsonInteger, "int64("+access.Select(expr, "IntVal")+")"))
	}
	return as(jsonString, expr)
}

// floatChecks tells whole numbers apart, which the server decodes as integers.
func (c *Compiler) floatChecks(path, expr string, as func(jsonType, string) string) string {
	whole, isWhole := c.file.Local("whole"), c.file.Local("isWhole")
	checks := access.Choose(access.Holds(isWhole), as(jsonInteger, whole), as(jsonNumber, expr))
	if checks != "" {
		if !gofile.Mentions(checks, whole) {
			whole = "_"
		}
		checks = c.file.Sprintf("if %s, %s := @check.SentAsInteger(%s); %s", whole, isWhole, expr, checks[len("if "):])
	}
	finite := access.Holds(c.file.Sprintf("@check.IsFinite(%s)", expr))
	return access.Choose(finite.Not(), c.call("Unencodable", operand{path: path}, `"the number is not finite"`), checks)
}

// mayFail returns a condition that is cheaper than the text of a time or of
// bytes, and holds if the value fails a schema that only names their format.
func (c *Compiler) mayFail(value access.Value) access.Condition {
	n, schema := value.Node, value.Node.Schema
	if n.Encoded || schema.MinLength != nil || schema.MaxLength != nil || schema.Pattern != "" || schema.Not != nil ||
		len(schema.Enum)+len(schema.AllOf)+len(schema.AnyOf)+len(schema.OneOf) > 0 {
		return access.Always
	}
	switch {
	case (n.Form == model.Time || n.Form == model.MicroTime) && schema.Format == "date-time":
		return access.Holds(c.file.Sprintf("@check.HasPlainYear(%s)", access.Select(value.Go, "Unix()"))).Not()
	case n.Form == model.Bytes && schema.Format == "byte":
		return access.Test("len("+value.Go+") == 0", "len("+value.Go+") > 0")
	}
	return access.Always
}
