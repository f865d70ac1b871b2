package checkgo

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// The code in this file compares an object with its old self, to tell a
// check.Ratchet which values are unchanged. It only runs when an update fails.

// same returns the expression that compares two values of n's ParamType.
func (c *Compiler) same(n *model.Node, ratchet, value, old string) string {
	switch {
	case n.Encoded:
		return c.file.Sprintf("@check.SameDecoded(%s, %s, %s, %s)", ratchet, value, old, c.reader.Table(n))
	case n.Form == model.Struct:
		return fmt.Sprintf("%s(%s, %s, %s)", c.structComparison(n), ratchet, value, old)
	case n.Form == model.List && isPlain(n.Elem):
		return c.file.Sprintf("%s.Same(@slices.Equal(%s, %s))", ratchet, value, old)
	case n.Form == model.List && n.ListType() == "map":
		return c.file.Sprintf("@check.SameKeyedItems(%s, %s, %s, %s, %s)", ratchet, value, old, c.keyFunction(n), c.elemComparison(n))
	case n.Form == model.List:
		return c.file.Sprintf("@check.SameItems(%s, %s, %s, %s)", ratchet, value, old, c.elemComparison(n))
	case n.Form == model.Map && isPlain(n.Elem) && !c.isChecked(n.Elem):
		return c.file.Sprintf("%s.Same(@maps.Equal(%s, %s))", ratchet, value, old)
	case n.Form == model.Map:
		return c.file.Sprintf("@check.SameEntries(%s, %s, %s, %s)", ratchet, value, old, c.elemComparison(n))
	}
	_, value = c.comparable(access.Value{Node: n, Expr: value})
	_, old = c.comparable(access.Value{Node: n, Expr: old})
	return value + " == " + old
}

// isPlain reports whether == on the Go values compares what the server sees.
func isPlain(n *model.Node) bool {
	return !n.Encoded && !n.IsPointer() && n.BasicKind() != types.Invalid
}

// isChecked reports whether an error can be at n itself.
func (c *Compiler) isChecked(n *model.Node) bool {
	return len(n.Schema.XValidations) > 0 || c.scalarChecks(n, c.p, "x", access.Always) != "" || c.nullChecks(n, c.p) != "" && n.Schema.Nullable
}

// sameChild compares two values that may be absent or null.
func (c *Compiler) sameChild(ratchet string, value, old access.Value) string {
	n := value.Node
	same := c.same(n, ratchet, value.Expr, old.Expr)
	if !value.Present.IsAlways() {
		neither := value.Present.Not().And(old.Present.Not())
		if !value.Null.IsNever() && n.Name != "" {
			neither = neither.And(compare("("+value.Null.String()+")", "==", "("+old.Null.String()+")"))
		}
		same = neither.Conjunct() + " ||\n" + value.Present.And(old.Present).Conjunct() + " && " + same
	}
	return c.noted(n, ratchet, same)
}

// noted tells the ratchet the outcome, where no function of support/check has.
func (c *Compiler) noted(n *model.Node, ratchet, same string) string {
	if isScalar(n) && c.isChecked(n) || n.Schema.Nullable && len(n.Schema.Enum) > 0 {
		return ratchet + ".Same(" + same + ")"
	}
	return same
}

type comparisonKey struct {
	shape    int
	mayBeNil bool
}

func (c *Compiler) structComparison(n *model.Node) string {
	key := comparisonKey{n.Shape(), n.IsPointer()}
	if name, known := c.comparisons[key]; known {
		return name
	}
	r, obj, old := c.file.Local("r"), c.file.Local("obj"), c.file.Local("old")
	var parts strings.Builder
	for _, property := range n.Properties {
		// The server finds a change in a resource's metadata whatever it holds.
		if n.Parent != nil || property.Identity == nil {
			parts.WriteString("\n" + c.sameProperty(property, fmt.Sprintf("%s.Field(%s)", r, gofile.Quote(property.Name)), obj, old) + ",")
		}
	}
	body := c.file.Body()
	body.Linef("func %s(%s *@check.Ratchet, %s, %s %s) bool {", gofile.Self, r, obj, old, c.reader.ParamType(n))
	if n.IsPointer() {
		body.Linef("if %[1]s == nil || %[2]s == nil {\nreturn %[1]s == %[2]s\n}", obj, old)
	}
	body.Linef("return %s.Same(%s\n)\n}", r, parts.String())
	c.comparisons[key] = c.file.Declare(gofile.Name("same", n.Label()), body.String())
	return c.comparisons[key]
}

// sameProperty compares the Go fields themselves where equal fields, and only
// they, look the same to the server.
func (c *Compiler) sameProperty(n *model.Node, ratchet, obj, old string) string {
	field, oldField := obj+"."+n.Field.Selector, old+"."+n.Field.Selector
	value, oldValue := c.reader.Property(obj, n), c.reader.Property(old, n)
	switch {
	case n.Encoded || n.Schema.Default != nil || len(n.Field.Pointers) > 0 || n.Field.OmitZero && model.HasMethod(n.Type, "IsZero"):
	case n.BasicKind() != types.Invalid && n.IsPointer():
		return c.noted(n, ratchet, c.file.Sprintf("@check.SamePointee(%s, %s)", field, oldField))
	case n.BasicKind() != types.Invalid:
		return c.noted(n, ratchet, field+" == "+oldField)
	case n.Schema.Nullable:
	case n.Form == model.Struct && n.IsPointer(), (n.Form == model.List || n.Form == model.Map) && !n.IsPointer() && n.Field.OmitEmpty && isNeverNull(n.Elem):
		return c.same(n, ratchet, value.Expr, oldValue.Expr)
	}
	return c.sameChild(ratchet, value, oldValue)
}

func isNeverNull(n *model.Node) bool {
	return !n.Encoded && !n.IsPointer() && (n.Form == model.Struct || n.BasicKind() != types.Invalid)
}

// elemComparison declares a function that compares two elements through pointers.
func (c *Compiler) elemComparison(n *model.Node) string {
	elem := n.Elem
	if !elem.Encoded && elem.Form == model.Struct && !elem.IsPointer() {
		return c.structComparison(elem)
	}
	r, value, old := c.file.Local("r"), c.file.Local("value"), c.file.Local("old")
	return c.file.Declare(gofile.Name("sameElement", elem.Label()), c.file.Sprintf("func %s(%s *@check.Ratchet, %s, %s *%s) bool {\nreturn %s\n}",
		gofile.Self, r, value, old, c.elemType(n), c.sameChild(r, c.pointee(value, elem), c.pointee(old, elem))))
}

// pointee reads an item or a map's value through a pointer to it.
func (c *Compiler) pointee(pointer string, elem *model.Node) access.Value {
	place := "*" + pointer
	if !elem.Parent.Encoded && (elem.IsPointer() || elem.Form == model.Time || elem.Form == model.MicroTime) {
		place = "(" + place + ")"
	}
	return c.reader.Elem(place, elem)
}
