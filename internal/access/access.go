// Package access writes the Go expressions that read a model node as the API
// server would see it: encoded as JSON, pruned and defaulted.
package access

import (
	"go/types"
	"strconv"
	"strings"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// Reader writes expressions for one generated file.
type Reader struct {
	file      *gofile.File
	tables    map[tableKey]string
	zeroTests map[types.Type]string
}

// New returns a reader that declares what it needs in file.
func New(file *gofile.File) *Reader {
	return &Reader{file: file, tables: map[tableKey]string{}, zeroTests: map[types.Type]string{}}
}

// Value is the Go source that reads one value. The expressions have no effects,
// and may be evaluated any number of times.
type Value struct {
	Node *model.Node
	// Present holds if the server sees a value other than null.
	Present Condition
	// Null holds if the server sees an explicit null: a nullable property, or an
	// item of a list.
	Null Condition
	// Expr is the value, or its default, as the node's ParamType. It may only be
	// evaluated where Present holds.
	Expr string
	// Go is like Expr but of the node's own Go type, without its pointer. It is
	// empty for an Encoded node.
	Go string
}

// ParamType returns the type in which generated functions take the node's value:
// string for all that is sent as one, int64, float64, bool, a pointer to a
// struct, the Go slice or map, intstr.IntOrString, or any if it is Encoded.
func (r *Reader) ParamType(n *model.Node) string {
	switch {
	case n.Encoded:
		return "any"
	case n.Form.IsText():
		return "string"
	case n.Form == model.Int:
		return "int64"
	case n.Form == model.Float:
		return "float64"
	case n.Form == model.Bool:
		return "bool"
	case n.Form == model.Struct:
		return "*" + r.file.Type(n.Base())
	}
	return r.file.Type(n.Base())
}

// Property reads a property of parent, an expression of its parent's ParamType.
func (r *Reader) Property(parent string, n *model.Node) Value {
	if n.Dropped {
		return Value{Node: n, Present: Never, Null: Never, Expr: r.Zero(n)}
	}
	if n.Parent.Encoded {
		return r.decodedProperty(parent, n)
	}
	owner := strings.TrimPrefix(parent, "&")
	place := owner + "." + n.Field.Selector
	sent, nonNull := r.sent(owner, place, n), r.nonNull(place, n)
	set := sent.And(nonNull)
	v := Value{Node: n, Present: set, Null: Never}
	if n.Schema.Nullable {
		v.Null = sent.And(nonNull.Given(sent).Not())
	}
	if n.Schema.Default == nil || set.IsAlways() || !n.Encoded && !n.ZeroIsUnset() {
		return r.withExpr(v, place)
	}
	v.Present = v.Null.Not()
	return r.withDefault(v, place, set)
}

// Set returns the condition under which the server takes a typed property from
// the client, and so neither drops nor defaults it.
func (r *Reader) Set(parent string, n *model.Node) Condition {
	owner := strings.TrimPrefix(parent, "&")
	place := owner + "." + n.Field.Selector
	if n.Schema.Nullable {
		return r.sent(owner, place, n)
	}
	return r.sent(owner, place, n).And(r.nonNull(place, n))
}

// Elem reads an item or map value. place is an addressable expression of the Go
// element type, such as list[i] or a variable; below an Encoded parent it is any.
// A typed map is read without its nulls, so its values are always present.
func (r *Reader) Elem(place string, n *model.Node) Value {
	v := Value{Node: n, Present: Always, Null: Never}
	if n.Parent.Encoded {
		v.Present, v.Expr = NotNil(place), place
		v.Null = v.Present.Not()
		return v
	}
	if n.Parent.Form == model.List || n.Schema.Nullable {
		v.Present = r.nonNull(place, n)
		v.Null = v.Present.Not()
	}
	return r.withExpr(v, place)
}

// Root reads a root type through a pointer to it.
func (r *Reader) Root(pointer string, n *model.Node) Value {
	v := Value{Node: n, Present: Always, Null: Never, Expr: pointer, Go: "*" + pointer}
	if n.Encoded {
		v.Expr, v.Go = r.file.Sprintf("@jsonschema.Decoded(%s, %s)", pointer, r.Table(n)), ""
	}
	return v
}

// KeyText converts a key of a typed map to a string.
func (r *Reader) KeyText(key string, n *model.Node) string {
	return r.convert(key, n.Base().Underlying().(*types.Map).Key(), types.Typ[types.String])
}

// Key converts a string to a key of a typed map.
func (r *Reader) Key(text string, n *model.Node) string {
	return r.convert(text, types.Typ[types.String], n.Base().Underlying().(*types.Map).Key())
}

// Decoded turns expr, of the node's ParamType, into decoded JSON that Table
// describes. For a typed node that is slow.
func (r *Reader) Decoded(expr string, n *model.Node) string {
	if n.Encoded {
		return expr
	}
	return r.file.Sprintf("@jsonschema.Decoded(%s, %s)", expr, r.Table(n))
}

// Zero returns the zero value of the node's ParamType.
func (r *Reader) Zero(n *model.Node) string {
	switch {
	case n.Encoded:
		return "any(nil)"
	case n.Form.IsText():
		return `""`
	case n.Form == model.Int || n.Form == model.Float:
		return r.ParamType(n) + "(0)"
	case n.Form == model.Bool:
		return "false"
	case n.Form == model.IntOrString:
		return "(" + r.ParamType(n) + "{})"
	}
	return "(" + r.ParamType(n) + ")(nil)"
}

func (r *Reader) decodedProperty(parent string, n *model.Node) Value {
	name := strconv.Quote(n.Name)
	v := Value{Node: n, Null: Never, Expr: r.file.Sprintf("@jsonschema.Entry(%s, %s)", parent, name)}
	v.Present = NotNil(v.Expr)
	if n.Schema.Nullable {
		v.Null = Holds(r.file.Sprintf("@jsonschema.EntryIsNull(%s, %s)", parent, name))
	}
	return v
}

func (r *Reader) withExpr(v Value, place string) Value {
	n := v.Node
	switch {
	case n.Encoded:
		v.Expr = r.file.Sprintf("@jsonschema.Decoded(%s, %s)", marshalOperand(place, n), r.Table(n))
		return v
	case n.IsPointer():
		return r.withGo(v, "*"+place)
	}
	return r.withGo(v, place)
}

func (r *Reader) withDefault(v Value, place string, set Condition) Value {
	n := v.Node
	if n.Encoded {
		v.Expr = r.file.Sprintf("@jsonschema.DecodedOrDefault(%s, %s, %s)", set, marshalOperand(place, n), r.Table(n))
		return v
	}
	literal := r.Literal(n, n.Default())
	isBasic := n.BasicKind() != types.Invalid
	switch {
	case n.DefaultsToZero():
		return r.withGo(v, place)
	case isBasic && n.IsPointer() && set.String() == NotNil(place).String():
		return r.withGo(v, r.file.Sprintf("@check.DerefOr(%s, %s)", place, literal))
	case isBasic && !n.IsPointer() && !model.HasMethod(n.Type, "IsZero"):
		return r.withGo(v, r.file.Sprintf("@check.Or(%s, %s)", place, literal))
	case isBasic:
		literal = r.file.Type(n.Base()) + "(" + literal + ")"
	}
	fallback := r.file.Declare(gofile.Name("default", n.Parent.Label(), n.Field.Var.Name(), "Value"), "var "+gofile.Self+" = "+literal)
	switch {
	case n.IsPointer():
		return r.withGo(v, r.file.Sprintf("*@check.SetOr(%s, %s, &%s)", set, place, fallback))
	case n.Form == model.Struct:
		return r.withGo(v, r.file.Sprintf("*@check.SetOr(%s, &%s, &%s)", set, place, fallback))
	}
	return r.withGo(v, r.file.Sprintf("@check.SetOr(%s, %s, %s)", set, place, fallback))
}

// withGo derives Expr from goExpr, which has the node's base type.
func (r *Reader) withGo(v Value, goExpr string) Value {
	n := v.Node
	v.Go, v.Expr = goExpr, goExpr
	switch n.Form {
	case model.String:
		v.Expr = r.convert(goExpr, n.Base(), types.Typ[types.String])
	case model.Bool:
		v.Expr = r.convert(goExpr, n.Base(), types.Typ[types.Bool])
	case model.Int:
		v.Expr = r.convert(goExpr, n.Base(), types.Typ[types.Int64])
	case model.Float:
		v.Expr = r.convert(goExpr, n.Base(), types.Typ[types.Float64])
		if n.BasicKind() == types.Float32 {
			v.Expr = r.file.Sprintf("@check.Widen(%s)", r.convert(goExpr, n.Base(), types.Typ[types.Float32]))
		}
	case model.Struct:
		v.Expr = Address(goExpr)
	case model.List, model.IntOrString:
		v.Expr = Operand(goExpr)
	case model.Map:
		v.Expr = r.withoutNulls(goExpr, n)
	case model.Time:
		v.Expr = r.file.Sprintf("@check.TimeText(%s)", goExpr)
	case model.MicroTime:
		v.Expr = r.file.Sprintf("@check.MicroTimeText(%s)", goExpr)
	case model.Duration:
		v.Expr = Select(goExpr, "Duration.String()")
	case model.Quantity:
		v.Expr = r.file.Sprintf("@check.QuantityText(%s)", goExpr)
	case model.Bytes:
		v.Expr = r.file.Sprintf("@check.BytesText(%s)", goExpr)
	case model.Opaque: // Always Encoded.
	}
	return v
}

func (r *Reader) withoutNulls(entries string, n *model.Node) string {
	if test := r.NullTest(n); test != "" {
		return r.file.Sprintf("@check.WithoutNulls(%s, %s)", entries, test)
	}
	return Operand(entries)
}

// NullTest declares the function that tells which values of a typed map the
// server drops. It returns "" if it drops none.
func (r *Reader) NullTest(n *model.Node) string {
	isNull := r.nonNull("value", n.Elem).Not()
	if isNull.IsNever() || n.Elem.Schema.Nullable {
		return ""
	}
	return r.file.Declare(gofile.Name("isNull", n.Elem.Label()),
		r.file.Sprintf("func %s(value %s) bool {\nreturn %s\n}", gofile.Self, r.file.Type(n.Elem.Type), isNull))
}

func (r *Reader) convert(expr string, from, to types.Type) string {
	if types.Identical(from, to) {
		return expr
	}
	return r.file.Type(to) + "(" + expr + ")"
}

// marshalOperand lets encoding/json find the methods that it would find in place.
func marshalOperand(place string, n *model.Node) string {
	if n.Addressable && !n.IsPointer() {
		return "&" + place
	}
	return place
}

// Address returns a pointer to an addressable expression.
func Address(expr string) string {
	if pointer, ok := strings.CutPrefix(expr, "*"); ok {
		return pointer
	}
	return "&" + expr
}

// Select returns a field or method of expr.
func Select(expr, selector string) string {
	return strings.TrimLeft(expr, "*&") + "." + selector
}

// Operand makes expr fit to be indexed.
func Operand(expr string) string {
	if strings.HasPrefix(expr, "*") {
		return "(" + expr + ")"
	}
	return expr
}
