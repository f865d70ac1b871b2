package celgo

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// compile emits what e needs, in the order in which the interpreter meets its errors.
func (fn *function) compile(e ast.Expr) value {
	if t := fn.logic(e); t != nil {
		return fn.boolean(fn.evaluate(t))
	}
	switch e.Kind() {
	case ast.LiteralKind:
		return fn.literal(e.AsLiteral())
	case ast.IdentKind:
		return fn.identifier(e)
	case ast.SelectKind:
		return fn.selectField(e.AsSelect())
	case ast.CallKind:
		return fn.call(e)
	case ast.ListKind:
		return fn.listLiteral(e.AsList())
	case ast.MapKind:
		return fn.mapLiteral(e.AsMap())
	case ast.ComprehensionKind:
		return fn.comprehension(e)
	}
	return fn.messageLiteral(e.AsStruct())
}

func (fn *function) compileAll(exprs []ast.Expr) []value {
	values := make([]value, len(exprs))
	for i, e := range exprs {
		values[i] = fn.compile(e)
	}
	return values
}

// boolean is the value of a condition.
func (fn *function) boolean(condition string) value {
	if condition = fn.simplify(condition); condition == always || condition == never {
		return fn.literal(types.Bool(condition == always))
	}
	return boolRep.of(condition)
}

func (fn *function) identifier(e ast.Expr) value {
	reference := fn.checked.ReferenceMap()[e.ID()]
	if reference.Value != nil {
		return fn.literal(reference.Value)
	}
	// A leading dot skips the variables of macros.
	name, isGlobal := strings.CutPrefix(reference.Name, ".")
	if fn.checked.GetType(e.ID()).Kind() == types.TypeKind {
		if typ, found := baseEnv().CELTypeProvider().FindIdent(name); found {
			return fn.literal(typ)
		}
	}
	for v := fn.scope; v != nil && !isGlobal; v = v.outer {
		if v.name == name {
			return v.read()
		}
	}
	if read := fn.globals[name]; read != nil {
		return read()
	}
	return fn.refuse("%s names no variable and no type that has a translation to Go", name)
}

func (fn *function) listLiteral(list ast.ListExpr) value {
	if len(list.OptionalIndices()) > 0 {
		return fn.optionalList(list)
	}
	items := fn.compileAll(list.Elements())
	if len(items) == 0 {
		return value{rep: rep{form: sliceForm}, code: "nil", loose: true, items: items}
	}
	elem := commonRep(items)
	codes := make([]string, len(items))
	for i, item := range items {
		codes[i], items[i].addend = fn.as(item, elem), nil
	}
	return value{rep: sliceOf(elem), code: "[]" + fn.goType(elem) + "{" + commas(codes) + "}", items: items}
}

// optionalList compiles a list literal with items such as ?x, which may be left out.
func (fn *function) optionalList(list ast.ListExpr) value {
	result := sliceOf(boxedRep).of(fn.local("items"))
	fn.emit(&define{name: result.code, goType: fn.goType(result.rep)})
	add := func(item value) {
		fn.emit(&assign{name: result.code, code: "append(" + result.code + ", " + fn.box(item) + ")"})
	}
	for i, e := range list.Elements() {
		item := fn.compile(e)
		if !list.IsOptional(int32(i)) {
			add(item)
			continue
		}
		item = fn.asOptional(item, func(boxed string) string { return fn.sprintf("@cel.NotOptionalItem(%s)", boxed) })
		fn.when(fn.simplify(item.present), func() { add(item.get()) })
	}
	return result
}

func (fn *function) mapLiteral(m ast.MapExpr) value {
	if slices.ContainsFunc(m.Entries(), func(e ast.EntryExpr) bool { return e.AsMapEntry().IsOptional() }) {
		return fn.optionalMap(m)
	}
	var pairs []value
	for _, e := range m.Entries() {
		pairs = append(pairs, fn.compile(e.AsMapEntry().Key()), fn.compile(e.AsMapEntry().Value()))
	}
	code := fn.sprintf("@cel.NewMap(%s)", commas(fn.boxAll(pairs)))
	if len(pairs) == 0 {
		return value{code: code, loose: true, isEmptyMap: true}
	}
	if !allConstant(pairs) {
		return looseBox(code)
	}
	v := looseBox(fn.global("map", code))
	v.table = fn.tableOf(pairs)
	return v
}

// A table is a constant map literal as a Go map with string keys.
type table struct {
	name string
	elem rep
}

// tableOf declares a table, or returns nil if the keys are not distinct strings or the values have no common Go type.
func (fn *function) tableOf(pairs []value) *table {
	var items []value
	seen := map[ref.Val]bool{}
	for pair := range slices.Chunk(pairs, 2) {
		if !pair[0].is(stringRep) || seen[pair[0].constant] {
			return nil
		}
		seen[pair[0].constant], items = true, append(items, pair[1])
	}
	elem := commonRep(items)
	if elem.form == boxedForm {
		return nil
	}
	var entries strings.Builder
	for i, item := range items {
		entries.WriteString(pairs[2*i].code + ": " + fn.as(item, elem) + ",\n")
	}
	return &table{fn.global("table", "map[string]"+fn.goType(elem)+"{\n"+entries.String()+"}"), elem}
}

func allConstant(values []value) bool {
	return !slices.ContainsFunc(values, func(v value) bool {
		return v.constant == nil && (v.items == nil || !allConstant(v.items))
	})
}

// optionalMap compiles a map literal with entries such as ?key: x.
func (fn *function) optionalMap(m ast.MapExpr) value {
	entries := fn.define("entries", fn.sprintf("@cel.NewMap()"))
	for _, e := range m.Entries() {
		entry := e.AsMapEntry()
		key := fn.box(fn.keep(fn.compile(entry.Key()), "key"))
		set := func(item value) { fn.emit(&effect{code: entries + ".Set(" + key + ", " + fn.box(item) + ")"}) }
		item := fn.compile(entry.Value())
		if !entry.IsOptional() {
			set(item)
			continue
		}
		item = fn.asOptional(item, func(boxed string) string { return fn.sprintf("@cel.NotOptionalEntry(%s, %s)", key, boxed) })
		present := fn.simplify(item.present)
		fn.emitBranch(present, fn.nested(present, func() { set(item.get()) }), blockOf(&effect{code: entries + ".Delete(" + key + ")"}))
	}
	return looseBox(entries)
}

// messageLiteral compiles a literal of one of protobuf's well-known types,
// which are the only message types that a rule can name.
func (fn *function) messageLiteral(message ast.StructExpr) value {
	fields := map[string]ref.Val{}
	for _, e := range message.Fields() {
		field := e.AsStructField()
		v := fn.compile(field.Value())
		if v.constant == nil || field.IsOptional() {
			return fn.refuse("%s{...} is translated to Go only if its fields are constants; use the plain CEL value that it stands for", message.TypeName())
		}
		fields[field.Name()] = v.constant
	}
	return fn.literal(baseEnv().CELTypeProvider().NewValue(strings.TrimPrefix(message.TypeName(), "."), fields))
}
