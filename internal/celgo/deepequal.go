package celgo

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// storedEquality compares two structs, lists or maps of one shape, through a
// function that is declared once for it. It declines the shapes that need boxing.
func (fn *function) storedEquality(n *model.Node, a, b string) (c comparison, ok bool) {
	if n.Elem != nil && isGoScalar(n.Elem) && !n.Elem.IsPointer() {
		helper := "@maps.Equal"
		if n.Form == model.List {
			helper = map[bool]string{false: "@slices.Equal", true: "@cel.EqualSets"}[n.ListType() == "set"]
		}
		return comparison{code: fn.sprintf(helper+"(%s, %s)", bare(a), bare(b))}, true
	}
	if !comparesTyped(n) {
		return c, false
	}
	declared, known := fn.equalities[n.Shape()]
	if !known {
		declared = fn.declareEquality(n)
		fn.equalities[n.Shape()] = declared
	}
	return comparison{declared.Name + "(" + bare(a) + ", " + bare(b) + ")", declared.Fallible}, true
}

func comparesTyped(n *model.Node) bool {
	switch {
	case n.Form == model.Struct:
		// The server unescapes the stored names too, and compares all of a resource's metadata.
		return !n.IsResource() && n.Identity == nil && !slices.ContainsFunc(n.Properties, func(p *model.Node) bool {
			name, ok := apiservercel.Unescape(p.Name)
			return !ok || name != p.Name
		})
	case n.ListType() == "map":
		return isStructValue(n.Elem) && !slices.ContainsFunc(n.Schema.XListMapKeys, func(key string) bool {
			p := n.Elem.Property(key)
			return p == nil || p.Encoded || p.Form == model.IntOrString
		})
	}
	return n.ListType() != "set"
}

func (c *Compiler) declareEquality(n *model.Node) Func {
	fn := c.newFunction(n.Label())
	a, b := fn.reserve("a"), fn.reserve("b")
	switch {
	case n.Form == model.Struct:
		fn.equalStructs(n, a, b)
	case n.Form == model.Map:
		fn.equalMaps(n, a, b)
	case n.ListType() == "map":
		fn.equalMapLists(n, a, b)
	default:
		fn.equalLists(n, a, b)
	}
	return fn.declare(gofile.Name("equal", n.Label()), "is CEL's == on two such values.\n", a+", "+b+" "+c.reader.ParamType(n), "bool")
}

// demand returns false from the function unless condition holds.
func (fn *function) demand(condition string) {
	fn.emitBranch(fn.simplify(not(condition)), blockOf(&leave{code: never}), &block{})
}

// equalStructs tests all that cannot fail first: the server's order is random,
// but it reports no error if the numbers of fields differ.
func (fn *function) equalStructs(n *model.Node, a, b string) {
	hasNulls := slices.ContainsFunc(n.Properties, func(p *model.Node) bool { return p.Schema.Nullable })
	var sure []string
	var sizes [2][]string
	fallible := &block{}
	for _, p := range n.Properties {
		x, y := fn.reader.Property(a, p), fn.reader.Property(b, p)
		inA, inB := x.Present.String(), y.Present.String()
		samePresence := fn.compareScalars(token.EQL, boolRep.of(inA), boolRep.of(inB))
		if hasNulls {
			// A null counts towards the size. Only the fields of a are looked at after that.
			sizes[0] = append(sizes[0], fn.sprintf("@cel.Rank(%s)", or(inA, x.Null.String())))
			sizes[1] = append(sizes[1], fn.sprintf("@cel.Rank(%s)", or(inB, y.Null.String())))
			samePresence = and(or(not(inA), inB), or(not(x.Null.String()), not(inB)))
		} else if shortcut, ok := fn.equalGoFields(a, b, p); ok {
			sure = append(sure, shortcut)
			continue
		}
		if inA == never {
			continue
		}
		switch equal := fn.equalMembers(x, y); {
		case equal.fallible:
			sure = append(sure, samePresence)
			fn.within(fallible, func() { fn.when(inA, func() { fn.demand(fn.strictly(equal)) }) })
		case !hasNulls && inA == "len("+x.Expr+") > 0": // Absent is the same as empty.
			sure = append(sure, equal.code)
		default:
			sure = append(sure, samePresence, or(not(inA), equal.code))
		}
	}
	if hasNulls {
		sure = slices.Insert(sure, 0, binary(strings.Join(sizes[0], " + "), token.EQL, strings.Join(sizes[1], " + ")))
	}
	if fallible.empty() {
		fn.emit(&leave{code: and(sure...)})
		return
	}
	fn.demand(and(sure...))
	fn.emit(append(fallible.statements, &leave{code: always})...)
}

// equalGoFields compares a property whose presence follows from its Go value in the plainest way.
func (fn *function) equalGoFields(a, b string, p *model.Node) (code string, ok bool) {
	if !isGoScalar(p) || p.Dropped || p.Schema.Default != nil || len(p.Field.Pointers) > 0 || model.HasMethod(p.Type, "IsZero") {
		return "", false
	}
	a, b = a+"."+p.Field.Selector, b+"."+p.Field.Selector
	if p.IsPointer() {
		return fn.sprintf("@cel.EqualPointers(%s, %s)", a, b), true
	}
	return a + " == " + b, true
}

// equalMembers compares two members that are present. It emits nothing.
func (fn *function) equalMembers(a, b access.Value) comparison {
	n := a.Node
	switch r := plainRep(n); {
	case r.form == scalarForm || isSentInFormat(n):
		return comparison{code: fn.compareScalars(token.EQL, fn.read(a), fn.read(b))}
	case !n.Encoded && n.Form == model.IntOrString:
		return comparison{code: fn.sprintf("@cel.EqualIntOrStrings(%s, %s)", bare(a.Expr), bare(b.Expr))}
	case r.form == storedForm:
		if c, ok := fn.storedEquality(n, a.Expr, b.Expr); ok {
			return c
		}
		a.Expr, b.Expr = fn.reader.Decoded(a.Expr, n), fn.reader.Decoded(b.Expr, n)
	}
	return comparison{fn.sprintf("@cel.EqualItems(%s, %s)", fn.fromJSON(a.Expr, n), fn.fromJSON(b.Expr, n)), true}
}

// demandEqualItems returns from the function unless the items at two places are equal.
func (fn *function) demandEqualItems(n *model.Node, placeA, placeB string) {
	a, b := fn.reader.Elem(placeA, n), fn.reader.Elem(placeB, n)
	isNullA, isNullB := a.Null.String(), b.Null.String()
	fn.emitBranch(or(isNullA, isNullB),
		fn.nested(always, func() {
			fn.demand(fn.strictly(comparison{fn.sprintf("@cel.EqualNulls(%s, %s, %s)", isNullA, isNullB, fn.nullSchema(n)), true}))
		}),
		fn.nested(always, func() { fn.demand(fn.strictly(fn.equalMembers(a, b))) }))
}

// nullSchema is the part of a node's schema that decides how it compares with null.
func (fn *function) nullSchema(n *model.Node) string {
	return fn.sprintf("&@cel.Schema{Kind: @cel."+schemaKind(n)+"Schema, Nullable: %t}", n.Schema.Nullable)
}

func (fn *function) demandEqualSizes(a, b string) { fn.demand("len(" + a + ") == len(" + b + ")") }

func (fn *function) equalLists(n *model.Node, a, b string) {
	fn.demandEqualSizes(a, b)
	i := fn.local("i")
	fn.emit(&loop{key: i, over: a, body: fn.nested(always, func() { fn.demandEqualItems(n.Elem, a+"["+i+"]", b+"["+i+"]") })})
	fn.emit(&leave{code: always})
}

func (fn *function) equalMaps(n *model.Node, a, b string) {
	fn.demandEqualSizes(a, b)
	l := &loop{key: fn.local("key"), item: fn.local("item"), over: a, sortedKeys: fn.sprintf("@cel.SortedKeys(%s)", a)}
	l.body = fn.nested(always, func() {
		fn.demand(fn.sprintf("@cel.HasKey(%s, %s)", b, l.key))
		fn.demandEqualItems(n.Elem, l.item, fn.define("other", b+"["+l.key+"]"))
	})
	l.ordered = l.body.fallible()
	fn.emit(l, &leave{code: always})
}

func (fn *function) equalMapLists(n *model.Node, a, b string) {
	fn.demandEqualSizes(a, b)
	keyOf := fn.declareListKey(n)
	index := fn.define("index", fn.sprintf("@cel.IndexItems(%s, %s)", a, keyOf))
	i := fn.local("i")
	fn.emit(&loop{key: i, over: b, body: fn.nested(always, func() {
		match := fn.define("match", fn.sprintf("%s.Match(&%s[%s], %s)", index, b, i, keyOf))
		fn.demand(match + " >= 0")
		fn.demandEqualItems(n.Elem, a+"["+match+"]", b+"["+i+"]")
	})})
	fn.emit(&leave{code: index + ".AllMatched()"})
}

// declareListKey declares the key by which the server's == pairs the items of a
// map list. It misses the fields whose names a rule has to escape.
func (c *Compiler) declareListKey(n *model.Node) string {
	item, key := c.file.Local("item"), c.file.Local("key")
	var fields []string
	body := c.file.Body()
	for i, name := range escapedKeys(n) {
		p := n.Elem.Property(name)
		if p == nil {
			continue
		}
		field, part := c.reader.Property(item, p), "part"+strconv.Itoa(i+1)
		fields = append(fields, part+" "+c.reader.ParamType(p))
		if field.Present.IsAlways() {
			body.Linef("%s.%s = %s", key, part, field.Expr)
			continue
		}
		fields = append(fields, part+"Set bool")
		body.Linef("if %s {\n%s.%s, %[2]s.%[3]sSet = %s, true\n}", field.Present, key, part, field.Expr)
	}
	return c.file.Declare(gofile.Name("equalityKeyOf", n.Elem.Label()), c.sprintf("func %s(%s %s) (%s struct{ %s }) {\n%sreturn %[4]s\n}",
		gofile.Self, item, c.reader.ParamType(n.Elem), key, strings.Join(fields, "; "), body))
}
