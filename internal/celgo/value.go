package celgo

import (
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/crdwright/crdwright/internal/model"
)

// A rep says how a CEL value is held in Go.
type rep struct {
	form form
	// typ is the type of a scalar.
	typ *types.Type
	// node describes a stored value, and a boxed one that came from the object.
	node *model.Node
	// elem describes the items of a slice. It is nil for an empty literal.
	elem *rep
}

type form int

const (
	// boxedForm is a cel.Value.
	boxedForm form = iota
	// scalarForm is a Go value of the type that native gives, library types included.
	scalarForm
	// storedForm is a struct, list or map of the object, as the node's ParamType.
	storedForm
	// sliceForm is a list that the rule made.
	sliceForm
	// optionalForm is a condition and a value, with no Go type of its own.
	optionalForm
)

func scalar(typ *types.Type) rep { return rep{form: scalarForm, typ: typ} }

func sliceOf(elem rep) rep { return rep{form: sliceForm, elem: &elem} }

var (
	boxedRep     = rep{}
	boolRep      = scalar(types.BoolType)
	intRep       = scalar(types.IntType)
	uintRep      = scalar(types.UintType)
	doubleRep    = scalar(types.DoubleType)
	stringRep    = scalar(types.StringType)
	bytesRep     = scalar(types.BytesType)
	durationRep  = scalar(types.DurationType)
	timestampRep = scalar(types.TimestampType)
	typeRep      = scalar(types.TypeType)
)

var standardTypes = map[types.Kind]string{
	types.BoolKind:      "bool",
	types.IntKind:       "int64",
	types.UintKind:      "uint64",
	types.DoubleKind:    "float64",
	types.StringKind:    "string",
	types.BytesKind:     "[]byte",
	types.DurationKind:  "@time.Duration",
	types.TimestampKind: "@time.Time",
	types.TypeKind:      "@cel.Type",
}

// native is the template of the Go type that holds a scalar or library type, or "" for any other type.
func native(typ *types.Type) string {
	if goType, ok := standardTypes[typ.Kind()]; ok {
		return goType
	}
	return libraryTypes[typ.TypeName()]
}

// repOf is how a function returns a value of a declared type.
func repOf(typ *types.Type) rep {
	switch {
	case native(typ) != "":
		return scalar(typ)
	case typ.Kind() == types.ListKind && native(typ.Parameters()[0]) != "":
		return sliceOf(scalar(typ.Parameters()[0]))
	}
	return boxedRep
}

// is reports whether a variable of one rep can hold the other's values.
func (r rep) is(other rep) bool {
	switch {
	case r.form != other.form:
		return false
	case r.form == scalarForm:
		return r.typ.TypeName() == other.typ.TypeName()
	case r.form == storedForm:
		return r.node.Shape() == other.node.Shape()
	case r.form == sliceForm:
		return r.elem != nil && other.elem != nil && r.elem.is(*other.elem)
	}
	return r.form == boxedForm
}

func (r rep) isStored(form model.Form) bool { return r.form == storedForm && r.node.Form == form }

func (r rep) isList() bool { return r.form == sliceForm || r.isStored(model.List) }

func (r rep) isNumber() bool { return r.is(intRep) || r.is(uintRep) || r.is(doubleRep) }

// isStandard reports whether r is a scalar of the language itself, which any value can be compared with.
func (r rep) isStandard() bool { return r.form == scalarForm && standardTypes[r.typ.Kind()] != "" }

// isComparable reports whether Go's == is CEL's.
func (r rep) isComparable() bool { return r.isStandard() && !r.is(bytesRep) && !r.is(timestampRep) }

// typeName is what type() gives, or "" if that is known only at run time.
func (r rep) typeName() string {
	switch {
	case r.form == scalarForm:
		return r.typ.TypeName()
	case r.isList():
		return types.ListType.TypeName()
	case r.form == storedForm:
		return types.MapType.TypeName()
	case r.form == optionalForm:
		return types.OptionalType.TypeName()
	}
	return ""
}

func (c *Compiler) goType(r rep) string {
	switch {
	case r.form == scalarForm:
		return c.sprintf(native(r.typ))
	case r.form == storedForm:
		return c.reader.ParamType(r.node)
	case r.form == sliceForm && r.elem != nil:
		return "[]" + c.goType(*r.elem)
	case r.form == sliceForm:
		return c.sprintf("[]@cel.Value")
	}
	return c.sprintf("@cel.Value")
}

// A value is a compiled expression: Go code that cannot fail and has no effects.
type value struct {
	rep
	code string
	// loose says that code is only assignable to the rep's Go type, as an untyped constant is.
	loose bool
	// failed says that the statements before the value always fail.
	failed   bool
	constant ref.Val

	// raw is a string or an integer in its own Go type, rawType, which comparisons need not convert.
	raw, rawType string
	// span bounds an int; see bounds.
	span *span
	// finite says that a double is not NaN.
	finite bool
	// compared is simpler code for a double where the sign of a zero does not matter.
	compared string

	// present and get make up an optional. get may emit statements, and only where present holds.
	// If it has code too, that is its boxed form, which leaves the content unchecked.
	present string
	get     func() value

	// merged declares the variable that code names, if it takes the value of one of several arms.
	merged *define
	// addend may be set for an int that nothing else reads.
	addend *addend
	// cases is set for an int-or-string, and for its type.
	cases *cases
	// items are those of a list literal.
	items []value
	// joined are the two halves of a list that + made from one of the rule's own.
	joined []value
	// table may be set for a constant map literal.
	table      *table
	isEmptyMap bool
	// withNulls is a stored map before its null entries are dropped, which a look-up need not wait for.
	withNulls string
	// duration is the time.Duration that a string spells, if that is known.
	duration string
	// runesOf is the string whose size this is.
	runesOf string
	// length is the size of a boxed list, where that can be had without the list.
	length string
	// split is set for the result of split() at a constant separator.
	split *splitting
}

type splitting struct{ text, separator string }

func (r rep) of(code string) value { return value{rep: r, code: code} }

func (v value) bounds() span {
	if v.span == nil {
		return anyInt
	}
	return *v.span
}

func (v value) within(s span) value {
	v.span = &s
	return v
}

// count is the int that code, a Go int that is not negative, stands for.
func count(code string) value {
	return value{rep: intRep, code: "int64(" + code + ")", raw: code, rawType: "int"}.within(anyLength)
}

// typed is v's code with exactly the Go type of its rep.
func (fn *function) typed(v value) string {
	if v.loose {
		return fn.goType(v.rep) + "(" + v.code + ")"
	}
	return v.code
}

// keep returns v in a form that is cheap to use many times.
func (fn *function) keep(v value, hint string) value {
	v.addend = nil
	switch {
	case v.constant != nil || v.failed || v.cases != nil:
	case v.form == optionalForm:
		v.present = fn.simplify(v.present)
	case v.raw != "":
		if !isPlace(v.raw) && !isLength(v.raw) {
			v.raw = fn.define(hint, v.raw)
			v.code = fn.goType(v.rep) + "(" + v.raw + ")"
		}
	case v.loose || !isPlace(v.code):
		v.code, v.loose = fn.define(hint, fn.typed(v)), false
	}
	return v
}

// box returns code that is assignable to cel.Value.
func (fn *function) box(v value) string {
	switch v.form {
	case scalarForm:
		return fn.typed(v)
	case storedForm:
		return fn.boxStored(v)
	case sliceForm:
		return fn.boxSlice(v)
	case optionalForm:
		if v.code != "" {
			return v.code
		}
		return fn.choose("optional", v.present,
			func() value { return looseBox(fn.sprintf("@cel.Some(%s)", fn.box(v.get()))) },
			func() value { return looseBox(fn.sprintf("@cel.None()")) }).code
	}
	return v.code
}

func looseBox(code string) value { return value{code: code, loose: true} }

// boxed is v as a boxed value.
func (fn *function) boxed(v value) value {
	if v.form == boxedForm {
		return v
	}
	return looseBox(fn.box(v))
}

func (fn *function) boxAll(values []value) []string {
	codes := make([]string, len(values))
	for i, v := range values {
		codes[i] = fn.box(v)
	}
	return codes
}

// boxSlice returns a *cel.List.
func (fn *function) boxSlice(v value) string {
	switch {
	case v.items != nil || v.elem == nil:
		return fn.sprintf("@cel.NewList(%s)", commas(fn.boxAll(v.items)))
	case v.joined != nil:
		return fn.sprintf("@cel.Joined(%s, %s)", fn.boxSlice(v.joined[0]), fn.boxSlice(v.joined[1]))
	case v.elem.form == scalarForm:
		return fn.sprintf("@cel.ListOf(%s)", v.code)
	case v.elem.form == boxedForm:
		return fn.sprintf("@cel.NewList(%s...)", v.code)
	}
	items := fn.iterate(v, "", "item")
	return fn.boxSlice(fn.collect(items, func() value { return fn.boxed(items.item()) }))
}

// holds is the condition that the boxed value v has the Go type goType.
func (fn *function) holds(v value, goType string) string {
	return fn.sprintf("@cel.Is[%s](%s)", goType, v.code)
}

// unbox asserts what has been tested.
func (fn *function) unbox(v value, goType string) string {
	return primary(fn.typed(v)) + ".(" + goType + ")"
}

// expect returns v as the scalar r, and fails as an operator does if it is not one.
func (fn *function) expect(v value, r rep) value {
	if v.is(r) {
		return v
	}
	v = fn.keep(fn.boxed(v), "operand")
	fn.require(and(truth(!v.failed), fn.holds(v, fn.goType(r))), fn.sprintf("@cel.ErrNoOverload"), fixedError)
	return r.of(fn.unbox(v, fn.goType(r)))
}
