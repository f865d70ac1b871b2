package celgo

import (
	"cmp"
	"go/token"
	gotypes "go/types"

	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// A member is a field, entry or item that a container may have.
type member struct {
	present string
	// read may only be called where present holds.
	read func() value
	// missing is the error of reading a member that is absent.
	missing string
	origin  origin
	// lazy says that an item which does not fit its schema still counts as present.
	lazy bool
}

// index is container[key] and container.key. The key is not evaluated on an empty optional.
func (fn *function) index(container value, key func() value) value {
	if container.form == optionalForm {
		return fn.optionalIndex(container, key)
	}
	k := key()
	if m, ok := fn.typedMember(container, k); ok {
		fn.require(m.present, m.missing, m.origin)
		return m.read()
	}
	item := fn.tried(boxedRep, keyHint(k), "@cel.Index(%s, %s)", fn.box(container), fn.box(k))
	n, mayBeNull := memberNode(container, k)
	return fn.described(item, n, mayBeNull)
}

// optionalIndex is container[?key] and container.?key.
func (fn *function) optionalIndex(container value, key func() value) value {
	if container.form != optionalForm {
		return fn.lookUp(container, key())
	}
	if fn.simplify(container.present) == never {
		return fn.none()
	}
	inner := fn.arm(container.present, func() value {
		contents := container.get()
		if contents.form == optionalForm {
			key()
			return fn.none()
		}
		return fn.lookUp(contents, key())
	})
	if inner.block.empty() {
		return optionalOf(and(container.present, inner.value.present), inner.value.get)
	}
	result := fn.merge("item", []arm{inner})
	fn.emitBranch(fn.simplify(container.present), inner.block, &block{})
	return result
}

// lookUp is a member as an optional.
func (fn *function) lookUp(container, key value) value {
	m, ok := fn.typedMember(container, key)
	if !ok {
		results := fn.attempt(fn.sprintf("@cel.Lookup(%s, %s)", fn.box(container), fn.box(key)), keyHint(key), "has "+keyHint(key))
		n, mayBeNull := memberNode(container, key)
		found := optionalOf(results[1], func() value {
			if key.is(stringRep) {
				return fn.described(boxedRep.of(results[0]), n, mayBeNull)
			}
			return fn.checkedItem(results[0], n, mayBeNull)
		})
		found.code = fn.sprintf("@cel.SomeIf(%s, %s)", results[1], results[0])
		return found
	}
	if present := fn.simplify(m.present); !m.lazy && present != never {
		// Even has() fails on a field that does not fit its schema.
		if reading := fn.arm(present, m.read); reading.block.fallible() {
			item := fn.merge(keyHint(key), []arm{reading})
			fn.emitBranch(present, reading.block, &block{})
			return optionalOf(present, func() value { return item })
		}
	}
	return optionalOf(m.present, m.read)
}

func keyHint(key value) string {
	if name, ok := key.constant.(types.String); ok && token.IsIdentifier(gofile.Name(string(name))) {
		return string(name)
	}
	return "item"
}

// memberNode is the schema of a boxed container's member, or nil.
func memberNode(container, key value) (n *model.Node, mayBeNull bool) {
	switch parent := container.node; {
	case parent == nil || container.form == sliceForm:
		return nil, false
	case parent.Elem != nil && !parent.IsResource():
		return parent.Elem, true
	}
	if n = property(container.node, key); n == nil || isResourceField(n) {
		return nil, false
	}
	return n, false
}

// property is the field of an object that a constant key names, or nil.
func property(object *model.Node, key value) *model.Node {
	escaped, ok := key.constant.(types.String)
	if !ok {
		return nil
	}
	name, ok := apiservercel.Unescape(string(escaped))
	if !ok {
		return nil
	}
	return object.Property(name)
}

// typedMember finds a member with no boxing, if the reps allow that.
func (fn *function) typedMember(container, key value) (member, bool) {
	switch {
	case container.isList() && key.is(intRep):
		return fn.listItem(container, fn.keep(key, "index")), true
	case container.isStored(model.Map) && key.is(stringRep):
		return fn.mapEntry(container, fn.keep(key, "key")), true
	case container.table != nil && key.is(stringRep):
		return fn.tableEntry(container.table, fn.keep(key, "key")), true
	case container.isStored(model.Struct):
		if n := property(container.node, key); n != nil {
			field := fn.field(container.code, n)
			return member{present: field.Present.String(), read: func() value { return fn.read(field) }, missing: fn.noSuchKey(key)}, true
		}
	}
	return member{}, false
}

func (fn *function) noSuchKey(key value) string { return fn.sprintf("@cel.NoSuchKey(%s)", key.code) }

func originOf(key value) origin {
	if key.constant != nil {
		return fixedError
	}
	return varyingError
}

func (fn *function) hasKey(m, key value) string {
	k := fn.mapKey(m, key)
	if m.withNulls != "" {
		return fn.sprintf("@cel.HasKey(%s, %s) && !%s(%s[%[2]s])", bare(m.withNulls), k, fn.reader.NullTest(m.node), primary(m.withNulls))
	}
	return fn.sprintf("@cel.HasKey(%s, %s)", bare(m.code), k)
}

func (fn *function) tableEntry(t *table, key value) member {
	return member{
		present: fn.sprintf("@cel.HasKey(%s, %s)", t.name, key.code),
		missing: fn.noSuchKey(key),
		origin:  originOf(key),
		read:    func() value { return t.elem.of(t.name + "[" + key.code + "]") },
	}
}

func (fn *function) mapKey(m, key value) string {
	if key.constant != nil {
		return key.code
	}
	if key.rawType == fn.keyType(m.node) {
		return key.raw
	}
	return fn.reader.Key(key.code, m.node)
}

func (fn *function) keyType(m *model.Node) string {
	return fn.file.Type(m.Base().Underlying().(*gotypes.Map).Key())
}

func (fn *function) mapEntry(m, key value) member {
	return member{
		present: fn.hasKey(m, key),
		missing: fn.noSuchKey(key),
		origin:  originOf(key),
		read: func() value {
			place := primary(cmp.Or(m.withNulls, m.code)) + "[" + fn.mapKey(m, key) + "]"
			if elem := m.node.Elem; !isGoScalar(elem) && !elem.IsPointer() {
				place = fn.define(keyHint(key), place) // Only a variable has an address.
			}
			return fn.readItem(place, m.node.Elem)
		},
	}
}

func (fn *function) listItem(list, index value) member {
	m := member{missing: fn.sprintf("@cel.OutOfBounds(%s)", index.code), origin: originOf(index), lazy: true}
	if list.split == nil && (list.items == nil || index.constant == nil) {
		list = fn.keep(list, "items")
	}
	m.present = and(fn.compare(token.GEQ, index, intConstant(0)).code, fn.compare(token.LSS, index, fn.size(list)).code)
	position := index.code
	if index.raw != "" {
		position = index.raw
	}
	m.read = func() value {
		i, isConstant := index.constant.(types.Int)
		switch {
		case m.present == never:
			return fn.fail(m.missing, m.origin)
		case list.items != nil && isConstant:
			return list.items[i]
		case list.split != nil:
			return stringRep.of(fn.sprintf("@cel.SplitAt(%s, %s, %s)", list.split.text, list.split.separator, index.code))
		case list.form == sliceForm:
			return list.itemAt(primary(list.code) + "[" + position + "]")
		}
		return fn.readItem(primary(list.code)+"["+position+"]", list.node.Elem)
	}
	return m
}
