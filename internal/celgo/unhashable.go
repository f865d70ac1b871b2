package celgo

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
)

// The server keeps map literals and constant lists in Go maps, and panics on a key
// that Go cannot hash. These are the steps of reportPanics that look for one.

// hashes reports whether e itself uses a key that may be unhashable.
func (fn *function) hashes(e ast.Expr) bool {
	mayBeUnhashable := func(key ast.Expr) bool {
		typ := fn.checked.GetType(key.ID())
		return native(typ) == "" || !scalar(typ).isComparable()
	}
	if e.Kind() == ast.MapKind {
		return slices.ContainsFunc(e.AsMap().Entries(), func(entry ast.EntryExpr) bool { return mayBeUnhashable(entry.AsMapEntry().Key()) })
	}
	args, ok := callOf(e, operators.In)
	if !ok || !fn.isInSet(e, args) || fn.isInEmptyList(e, args) || !mayBeUnhashable(args[0]) {
		return false
	}
	return !slices.ContainsFunc(fn.compileAll(args[1].AsList().Elements()), func(item value) bool {
		return !item.isNumber() && !item.is(stringRep) && !item.is(boolRep)
	})
}

func (fn *function) panicsInMap(m ast.MapExpr) {
	for _, e := range m.Entries() {
		entry := e.AsMapEntry()
		fn.panics(entry.Key())
		key := fn.compile(entry.Key())
		fn.panics(entry.Value())
		fn.compile(entry.Value())
		fn.hash(key)
	}
}

func (fn *function) hash(key value) {
	isIntOrString := key.node != nil && key.node.Schema.XIntOrString
	if key.isComparable() || isIntOrString || key.failed || key.form != scalarForm && key.form != boxedForm {
		return
	}
	test := attempt{call: fn.sprintf("@cel.Unhashable(%s)", fn.box(key))}
	fn.emit(&branch{attempt: test, condition: fn.err + " != nil", then: blockOf(&leave{failure: fn.err}), otherwise: &block{}})
}
