package access

import (
	"go/types"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// sent returns the condition under which encoding/json writes the property's key.
func (r *Reader) sent(owner, place string, n *model.Node) Condition {
	sent := Always
	for _, pointer := range n.Field.Pointers {
		sent = sent.And(NotNil(owner + "." + pointer))
	}
	if n.Field.OmitEmpty {
		sent = sent.And(nonEmpty(place, n.Type))
	}
	switch {
	case !n.Field.OmitZero:
		return sent
	case !model.HasMethod(n.Type, "IsZero"):
		return sent.And(r.nonZero(place, n.Type, n.View()))
	case n.IsPointer():
		sent = sent.And(NotNil(place))
	}
	return sent.And(Holds(place + ".IsZero()").Not())
}

// nonNull returns the condition under which the value is not encoded as null.
func (r *Reader) nonNull(place string, n *model.Node) Condition {
	nonNull, value := Always, place
	if n.IsPointer() {
		nonNull, value = NotNil(place), "*"+place
	}
	switch n.Form {
	case model.List, model.Map, model.Bytes:
		return nonNull.And(NotNil(value))
	case model.Time, model.MicroTime:
		return nonNull.And(Holds(place + ".IsZero()").Not())
	case model.Opaque:
		return nonNull.And(Holds(r.file.Sprintf("@jsonschema.EncodesAsNull(%s)", marshalOperand(place, n))).Not())
	}
	return nonNull
}

// nonEmpty is the test of omitempty, for which a struct is never empty.
func nonEmpty(place string, t types.Type) Condition {
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		return nonZeroBasic(place, t, underlying)
	case *types.Slice, *types.Map, *types.Array:
		return notEmpty(place)
	case *types.Struct:
		return Always
	}
	return NotNil(place)
}

func nonZeroBasic(place string, t types.Type, basic *types.Basic) Condition {
	switch {
	case types.Identical(t, types.Typ[types.Bool]):
		return Holds(place)
	case basic.Info()&types.IsBoolean != 0:
		return Holds("bool(" + place + ")")
	case basic.Info()&types.IsString != 0:
		return Test(place+` != ""`, place+` == ""`)
	}
	return Test(place+" != 0", place+" == 0")
}

// nonZero is the test of omitzero for a type with no IsZero method.
func (r *Reader) nonZero(place string, t types.Type, view model.View) Condition {
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		if underlying.Kind() != types.Invalid {
			return nonZeroBasic(place, t, underlying)
		}
	case *types.Struct:
		// These hold types of package time, which the loader leaves unread.
		if form, _ := model.KnownForm(t); form == model.Time || form == model.MicroTime || form == model.Duration {
			zero := "(" + r.file.Type(t) + "{})"
			return Test(place+" != "+zero, place+" == "+zero)
		}
		if test, ok := r.zeroTest(t, underlying, view); ok {
			return Holds(test + "(&" + place + ")").Not()
		}
	case *types.Array:
	default:
		return NotNil(place)
	}
	// The fields are hidden, or of a package that the loader left unread.
	return Holds(r.file.Sprintf("@reflect.ValueOf(&%s).Elem().IsZero()", place)).Not()
}

// zeroTest declares a function that tests a struct field by field.
func (r *Reader) zeroTest(t types.Type, fields *types.Struct, view model.View) (name string, ok bool) {
	named, ok := t.(interface{ Obj() *types.TypeName })
	if !ok || !view.CanName(t) {
		return "", false
	}
	if name, known := r.zeroTests[t]; known {
		return name, true
	}
	test := ""
	for field := range fields.Fields() {
		if field.Name() == "_" {
			continue
		}
		if !view.CanSelect(field) {
			if !types.Comparable(t) {
				return "", false
			}
			test = "*value == " + r.file.Type(t) + "{}"
			break
		}
		if test != "" {
			test += " &&\n"
		}
		test += r.nonZero("value."+field.Name(), field.Type(), view).Not().Conjunct()
	}
	if test == "" {
		test = "true"
	}
	r.zeroTests[t] = r.file.Declare(gofile.Name("isZero", named.Obj().Name()),
		r.file.Sprintf("func %s(value *%s) bool {\nreturn %s\n}", gofile.Self, r.file.Type(t), test))
	return r.zeroTests[t], true
}
