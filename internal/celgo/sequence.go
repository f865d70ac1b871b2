package celgo

import (
	"go/token"

	"github.com/google/cel-go/common/ast"

	"github.com/crdwright/crdwright/internal/model"
)

// A sequence is a loop that has not been emitted yet, with a place for its consumer.
type sequence struct {
	// statements are the loop, and whatever must go before and after it.
	statements []statement
	loop       *loop
	// body is the block that runs for each item.
	body *block
	// key is the index or map key. item is what a single variable stands for:
	// the item of a list, but the key of a map.
	key, item func() value
}

// each emits the sequence, with what write does for each item.
func (fn *function) each(items *sequence, write func()) {
	fn.within(items.body, write)
	fn.emit(items.statements...)
}

// iterate starts a loop over a list or map. With a keyHint, the sequence has
// keys, and its items are a map's values.
func (fn *function) iterate(v value, keyHint, itemHint string) *sequence {
	body := fn.nested(always, func() {})
	l := &loop{body: body}
	items := &sequence{statements: []statement{l}, loop: l, body: body}
	switch {
	case v.split != nil && keyHint == "":
		l.key, l.over = fn.local(itemHint), fn.sprintf("@strings.SplitSeq(%s, %s)", v.split.text, v.split.separator)
		part := stringRep.of(l.key)
		items.item = func() value { return part }
	case v.isList():
		fn.iterateList(items, v, keyHint, itemHint)
	case v.isStored(model.Map):
		fn.iterateMap(items, v, keyHint, itemHint)
	default:
		fn.iterateBoxed(items, fn.boxed(v), keyHint, itemHint)
	}
	return items
}

func (fn *function) iterateList(items *sequence, list value, keyHint, itemHint string) {
	if keyHint == "" {
		keyHint = fn.indexHint
	}
	l := items.loop
	l.over = bare(fn.once("items", fn.typed(list)))
	l.key, l.item = fn.local(keyHint), fn.local(itemHint)
	index, place := count(l.key), l.item
	items.key = func() value { return index }
	items.body.known = items.body.known.with(binary(l.key, token.LSS, "len("+l.over+")"))
	if list.form == sliceForm {
		items.item = func() value { return list.itemAt(place) }
		return
	}
	elem := list.node.Elem
	if isStructValue(elem) {
		items.body.statements = []statement{&define{name: l.item, code: "&" + primary(l.over) + "[" + l.key + "]"}}
		fn.nonNil[l.item] = true
		l.item, place = "", "*"+l.item
	}
	items.item = func() value { return fn.readItem(place, elem) }
}

// isStructValue reports whether an item is a struct, which is read through its address and not copied.
func isStructValue(n *model.Node) bool { return n.Form == model.Struct && !n.Encoded && !n.IsPointer() }

// itemAt is the item of a slice that code reads.
func (r rep) itemAt(code string) value {
	if r.elem == nil {
		return boxedRep.of(code)
	}
	return r.elem.of(code)
}

func (fn *function) iterateMap(items *sequence, m value, keyHint, itemHint string) {
	twoVariables := keyHint != ""
	if !twoVariables {
		keyHint, itemHint = itemHint, "value"
	}
	l := items.loop
	l.over = bare(fn.once("entries", fn.typed(m)))
	l.key, l.item = fn.local(keyHint), fn.local(itemHint)
	l.sortedKeys = fn.sprintf("@cel.SortedKeys(%s)", l.over)
	key, place := stringRep.of(fn.reader.KeyText(l.key, m.node)), l.item
	if key.code != l.key {
		key.raw, key.rawType = l.key, fn.keyType(m.node)
	}
	items.body.known = items.body.known.with(fn.hasKey(m, key))
	items.key = func() value { return key }
	items.item = items.key
	if twoVariables {
		items.item = func() value { return fn.readItem(place, m.node.Elem) }
	}
}

func (fn *function) iterateBoxed(items *sequence, v value, keyHint, itemHint string) {
	// A value that may be null fails before the loop, so what the schema says holds in it.
	var elem *model.Node
	isList := false
	if v.node != nil && !v.node.IsResource() {
		elem, isList = v.node.Elem, v.node.Schema.Type == "array"
	}
	l := items.loop
	l.item = fn.local(itemHint)
	place := l.item
	if keyHint == "" {
		l.over = fn.attempt(fn.sprintf("@cel.Elements(%s)", v.code), "items")[0]
		items.item = func() value {
			if elem != nil && !isList {
				return stringRep.of(place + ".(string)")
			}
			return fn.checkedItem(place, elem, true)
		}
		return
	}
	l.over = fn.attempt(fn.sprintf("@cel.Entries(%s)", v.code), "entries")[0]
	items.item = func() value { return fn.checkedItem(place+".Item", elem, true) }
	items.key = func() value {
		switch {
		case elem == nil:
			return boxedRep.of(place + ".Key")
		case isList:
			return intRep.of(place + ".Key.(int64)").within(anyLength)
		}
		return stringRep.of(place + ".Key.(string)")
	}
}

// stackItems is how long a list that a rule builds can get before it needs the heap.
const stackItems = 16

// collect emits the sequence, and gathers what item gives in a slice.
func (fn *function) collect(items *sequence, item func() value) value {
	list := value{code: fn.local("items")}
	items.loop.ordered = true
	fn.within(items.body, func() {
		v := item()
		list.rep = sliceOf(commonRep([]value{v}))
		fn.emit(&assign{name: list.code, code: "append(" + list.code + ", " + fn.as(v, *list.elem) + ")"})
	})
	fn.emit(&define{name: list.code, code: fn.sprintf("make(%s, 0, %d)", fn.goType(list.rep), stackItems)})
	fn.emit(items.statements...)
	return list
}

// tally emits the sequence, and counts its items.
func (fn *function) tally(items *sequence) value {
	counter := fn.define("count", "0")
	fn.each(items, func() { fn.emit(&assign{name: counter, code: counter + " + 1"}) })
	return count(counter)
}

// slice returns a list that has an itemRep as a slice of exactly that rep's Go type.
func (fn *function) slice(list value) value {
	if list.form == sliceForm {
		return list
	}
	if item, _ := fn.itemRep(list.rep); fn.goType(item) == fn.file.Type(list.node.Elem.Type) && list.node.Elem.Form != model.Map && !item.is(doubleRep) {
		return sliceOf(item).of(list.code)
	}
	items := fn.iterate(list, "", "item")
	return fn.collect(items, items.item)
}

// container compiles a list or map of which only the size and the members are
// wanted. There, the empty literal of orValue([]) can be nil of the field's Go type.
func (fn *function) container(e ast.Expr) value {
	args, ok := callOf(e, "orValue")
	if !ok || !isEmptyLiteral(args[1]) {
		return fn.compile(e)
	}
	left := fn.leftOptional(args[0])
	var stored rep
	return fn.choose(optionalHint(args[0]), left.present, func() value {
		v := left.get()
		stored = v.rep
		return v
	}, func() value {
		if stored.isStored(model.List) && args[1].Kind() == ast.ListKind || stored.isStored(model.Map) && args[1].Kind() == ast.MapKind {
			return value{rep: stored, code: "nil", loose: true}
		}
		return fn.compile(args[1])
	})
}

func isEmptyLiteral(e ast.Expr) bool {
	return e.Kind() == ast.ListKind && e.AsList().Size() == 0 || e.Kind() == ast.MapKind && e.AsMap().Size() == 0
}
