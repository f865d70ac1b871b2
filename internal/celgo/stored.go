package celgo

import (
	gotypes "go/types"
	"math"
	"strings"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// A textFormat is a string format that gives a field another CEL type.
type textFormat struct {
	rep   rep
	parse string
}

var textFormats = map[string]textFormat{
	"byte":      {bytesRep, "@cel.ParseByteField"},
	"date":      {timestampRep, "@cel.ParseDateField"},
	"date-time": {timestampRep, "@cel.ParseDateTimeField"},
	"duration":  {durationRep, "@cel.ParseDurationField"},
}

func textFormatOf(n *model.Node) (textFormat, bool) {
	format, ok := textFormats[n.Schema.Format]
	return format, ok && n.Schema.Type == "string" && !n.Schema.XIntOrString
}

var integerSpans = map[gotypes.BasicKind]span{
	gotypes.Int8:   {math.MinInt8, math.MaxInt8},
	gotypes.Int16:  {math.MinInt16, math.MaxInt16},
	gotypes.Int32:  {math.MinInt32, math.MaxInt32},
	gotypes.Uint8:  {0, math.MaxUint8},
	gotypes.Uint16: {0, math.MaxUint16},
	gotypes.Uint32: {0, math.MaxUint32},
}

// parameter returns the reader of a function's parameter, which has the node's ParamType.
func (fn *function) parameter(name string, n *model.Node) func() value {
	if !n.Encoded {
		return func() value { return fn.read(access.Value{Node: n, Expr: name}) }
	}
	item := fn.define(name+"Value", fn.fromJSON(name, n))
	return func() value { return fn.checkedItem(item, n, false) }
}

// field is a property of the struct that owner points to, with a name for it if it has a default.
func (fn *function) field(owner string, n *model.Node) access.Value {
	field := fn.reader.Property(owner, n)
	movable := fn.nonNil[owner] && n.Field != nil && len(n.Field.Pointers) == 0
	if call := strings.TrimPrefix(field.Go, "*"); n.Schema.Default != nil && strings.HasSuffix(call, ")") {
		name := fn.alias(gofile.Name(strings.Trim(owner[strings.LastIndexByte(owner, '.')+1:], "&"), n.Name), call, movable)
		field.Go, field.Expr = strings.Replace(field.Go, call, name, 1), strings.Replace(field.Expr, call, name, 1)
	}
	if n.Form == model.Struct && movable && field.Present.IsAlways() {
		fn.nonNil[field.Expr] = true
	}
	return field
}

// read is the value of a field or item that is present.
func (fn *function) read(field access.Value) value {
	n := field.Node
	format, isFormatted := textFormatOf(n)
	switch {
	case n.Encoded:
		return fn.checkedItem(fn.fromJSON(field.Expr, n), n, false)
	case isSentInFormat(n) && field.Go != "" && n.Form == model.Time:
		return timestampRep.of(fn.sprintf("@cel.WholeSeconds(%s)", access.Select(field.Go, "Time")))
	case isSentInFormat(n) && field.Go != "":
		return durationRep.of(access.Select(field.Go, "Duration"))
	case isFormatted:
		return fn.tried(format.rep, hintFor(n), format.parse+"(%s)", field.Expr)
	case n.Form == model.IntOrString:
		return fn.intOrString(field.Expr, n)
	case n.Form == model.Map && field.Go != "" && fn.reader.NullTest(n) != "":
		return value{rep: rep{form: storedForm, node: n}, code: field.Expr, withNulls: field.Go}
	case n.Form == model.Struct || n.Form == model.List || n.Form == model.Map:
		return rep{form: storedForm, node: n}.of(field.Expr)
	}
	v := plainRep(n).of(field.Expr)
	if v.finite = true; n.Form == model.Float {
		v.compared, v.code = v.code, fn.sprintf("@cel.WithoutNegativeZero(%s)", v.code)
	}
	if n.Form == model.Duration && field.Go != "" {
		v.duration = access.Select(field.Go, "Duration")
	}
	if s, isNarrow := integerSpans[n.BasicKind()]; isNarrow {
		v.span = &s
	}
	if field.Go != "" && field.Go != field.Expr && (n.Form == model.String || v.span != nil) {
		v.raw, v.rawType = field.Go, fn.file.Type(n.Base())
	}
	return v
}

// isSentInFormat reports whether n's Go value is the time or duration that a rule reads from its text.
func isSentInFormat(n *model.Node) bool {
	return !n.Encoded && (n.Form == model.Time && n.Schema.Format == "date-time" || n.Form == model.Duration && n.Schema.Format == "duration")
}

func hintFor(n *model.Node) string {
	if n.Name == "" {
		return "value"
	}
	return n.Name
}

// plainRep is the rep of a typed node that is read without parsing or boxing, or else boxedRep.
func plainRep(n *model.Node) rep {
	switch _, isFormatted := textFormatOf(n); {
	case n.Encoded || isFormatted || n.Form == model.IntOrString:
		return boxedRep
	case n.Form.IsText():
		return stringRep
	case n.Form == model.Int:
		return intRep
	case n.Form == model.Float:
		return doubleRep
	case n.Form == model.Bool:
		return boolRep
	}
	return rep{form: storedForm, node: n}
}

// readItem is the value of a list's item or a map's value at place.
func (fn *function) readItem(place string, n *model.Node) value {
	item := fn.reader.Elem(place, n)
	if !n.Schema.Nullable {
		fn.require(item.Present.String(), fn.sprintf("@cel.ErrNullItem"), fixedError)
		return fn.read(item)
	}
	return fn.choose("item", item.Present.String(),
		func() value { return fn.read(item) },
		func() value { return looseBox("nil") })
}

// itemRep is the rep of the items of a list, if reading one can neither fail nor give null.
func (fn *function) itemRep(list rep) (rep, bool) {
	switch {
	case list.form == sliceForm && list.elem != nil:
		return *list.elem, true
	case list.isStored(model.List):
		var item value
		reading := fn.nested(always, func() { item = fn.readItem("item", list.node.Elem) })
		return item.rep, reading.empty()
	}
	return rep{}, false
}

// isGoScalar reports whether the Go value of n, with no pointer, compares as its CEL value does.
func isGoScalar(n *model.Node) bool {
	return plainRep(n).form == scalarForm && n.BasicKind() != gotypes.Invalid
}

// checkedItem is the value of a boxed item that may be an error. n, if not nil, is its schema.
func (fn *function) checkedItem(code string, n *model.Node, mayBeNull bool) value {
	if n != nil && n.Schema.Type == "" && !n.Schema.XIntOrString && n.Name != "" {
		return value{rep: rep{node: n}, code: code}
	}
	hint := "item"
	if n != nil {
		hint = hintFor(n)
	}
	return fn.described(fn.tried(boxedRep, hint, "@cel.Checked(%s)", code), n, mayBeNull)
}

// described unboxes a value of the object if its schema leaves it one scalar type.
func (fn *function) described(v value, n *model.Node, mayBeNull bool) value {
	if n == nil {
		return v
	}
	r, isScalar := map[string]rep{"string": stringRep, "integer": intRep, "number": doubleRep, "boolean": boolRep}[n.Schema.Type]
	if format, isFormatted := textFormatOf(n); isFormatted {
		r = format.rep
	}
	if !isScalar || n.Schema.XIntOrString || mayBeNull && n.Schema.Nullable {
		v.node = n
		return v
	}
	return value{rep: r, code: fn.unbox(v, fn.goType(r)), finite: true}
}

func (fn *function) fromJSON(data string, n *model.Node) string {
	return fn.sprintf("@cel.FromJSON(%s, %s)", data, fn.schemaTable(n))
}

// boxStored goes through JSON, unless v is a list of scalars.
func (fn *function) boxStored(v value) string {
	if item, ok := fn.itemRep(v.rep); ok && item.form == scalarForm && plainRep(v.node.Elem).is(item) {
		return fn.fromJSON(fn.sprintf("@cel.BoxAll(%s)", fn.slice(v).code), v.node)
	}
	if v.node.Identity != nil {
		return fn.fromJSON(fn.sprintf("@jsonschema.Decoded(%s, &@jsonschema.Schema{PreserveUnknown: true})", v.code), v.node)
	}
	return fn.fromJSON(fn.reader.Decoded(v.code, v.node), v.node)
}

type schemaKey struct {
	shape    int
	nullable bool
}

// schemaTable declares the *cel.Schema of a node.
func (c *Compiler) schemaTable(n *model.Node) string {
	key := schemaKey{n.Shape(), n.Schema.Nullable}
	if c.schemas[key] == "" {
		c.schemas[key] = c.file.Declare(gofile.Name("viewOf", n.Label()), c.sprintf("var %s = &@cel.Schema%s", gofile.Self, c.schemaFields(n)))
	}
	return c.schemas[key]
}

func (c *Compiler) schemaFields(n *model.Node) string {
	fields := []string{c.sprintf("Kind: @cel." + schemaKind(n) + "Schema")}
	if n.Schema.Nullable {
		fields = append(fields, "Nullable: true")
	}
	if format, ok := textFormatOf(n); ok {
		fields = append(fields, c.sprintf("Parse: func(s string) @cel.Value { return @cel.Stored("+format.parse+"(s)) }"))
	}
	if keys := escapedKeys(n); keys != nil {
		fields = append(fields, "Keys: []string{"+access.QuoteAll(keys)+"}")
	}
	if properties := c.propertySchemas(n); properties != "" {
		fields = append(fields, c.sprintf("Properties: map[string]*@cel.Schema{\n%s}", properties))
	} else if n.Elem != nil {
		fields = append(fields, "Elem: "+c.schemaTable(n.Elem))
	}
	return "{" + commas(fields) + "}"
}

// propertySchemas lists the fields that a rule sees. Of a resource's metadata those are the names.
func (c *Compiler) propertySchemas(n *model.Node) string {
	text := c.sprintf("{Kind: @cel.StringSchema}")
	names := `"name": ` + text + ",\n" + `"generateName": ` + text + ",\n"
	if n.Identity != nil {
		return names
	}
	var entries strings.Builder
	if n.IsResource() {
		entries.WriteString(c.sprintf("%q: %s,\n%q: %[2]s,\n", "apiVersion", text, "kind"))
		entries.WriteString(c.sprintf("%q: {Kind: @cel.ObjectSchema, Properties: map[string]*@cel.Schema{\n%s}},\n", "metadata", names))
	}
	for _, property := range n.Properties {
		switch {
		case isResourceField(property):
		case len(property.Children()) == 0:
			entries.WriteString(c.sprintf("%q: %s,\n", property.Name, c.schemaFields(property)))
		default:
			entries.WriteString(c.sprintf("%q: %s,\n", property.Name, c.schemaTable(property)))
		}
	}
	return entries.String()
}

// isResourceField reports whether rules on n's parent see a fixed schema in place of n's.
func isResourceField(n *model.Node) bool {
	return n.Parent.IsResource() && (n.Name == "apiVersion" || n.Name == "kind" || n.Name == "metadata")
}

func schemaKind(n *model.Node) string {
	switch {
	case n.Schema.XIntOrString:
		return "IntOrString"
	case n.Schema.Type == "array":
		return map[string]string{"atomic": "List", "set": "Set", "map": "MapList"}[n.ListType()]
	}
	return map[string]string{"": "Untyped", "boolean": "Bool", "integer": "Int", "number": "Double", "string": "String", "object": "Object"}[n.Schema.Type]
}

func escapedKeys(n *model.Node) []string {
	var keys []string
	for _, key := range n.Schema.XListMapKeys {
		if escaped, ok := apiservercel.Escape(key); ok {
			key = escaped
		}
		keys = append(keys, key)
	}
	return keys
}
