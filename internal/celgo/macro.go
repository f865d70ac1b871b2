package celgo

import (
	"go/token"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
)

// The parser expands every macro to a comprehension. Each has a shape of its
// own, by which it is recognised here and compiled to a plain loop.

const mapInsert = "cel.@mapInsert"

// quantifier compiles all() and exists(), and returns nil for any other macro.
func (fn *function) quantifier(c ast.ComprehensionExpr) test {
	t := &quantifier{}
	args, ok := callOf(c.LoopStep(), operators.LogicalAnd)
	if !ok {
		if args, t.decider = callOf(c.LoopStep(), operators.LogicalOr); !t.decider {
			return nil
		}
	}
	t.setup = fn.nested(always, func() {
		t.items = fn.source(c)
		fn.inLoop(c, t.items, func() { t.term = fn.test(args[1]) })
	})
	return t
}

// source is the sequence that a macro visits. The list of a map() or filter()
// that cannot fail is never built.
func (fn *function) source(c ast.ComprehensionExpr) *sequence {
	if c.HasIterVar2() {
		return fn.iterate(fn.container(c.IterRange()), c.IterVar(), c.IterVar2())
	}
	items := fn.transformed(c.IterRange())
	switch {
	case items == nil:
		return fn.iterate(fn.container(c.IterRange()), "", c.IterVar())
	case blockOf(items.statements...).fallible():
		return fn.iterate(fn.collect(items, items.item), "", c.IterVar())
	}
	return items
}

// inLoop runs write in the body of items, with the macro's variables bound.
func (fn *function) inLoop(c ast.ComprehensionExpr, items *sequence, write func()) {
	fn.within(items.body, func() {
		if !c.HasIterVar2() {
			fn.bound(c.IterVar(), items.item, write)
			return
		}
		fn.bound(c.IterVar(), items.key, func() { fn.bound(c.IterVar2(), items.item, write) })
	})
}

// stepOf splits a macro's step into its filter, which may be nil, and what it does with an item that passes.
func stepOf(c ast.ComprehensionExpr) (filter, action ast.Expr) {
	if args, ok := callOf(c.LoopStep(), operators.Conditional); ok {
		return args[0], args[1]
	}
	return nil, c.LoopStep()
}

// filtered is the sequence of the items that pass a macro's filter, once act has run for each.
func (fn *function) filtered(c ast.ComprehensionExpr, act func()) *sequence {
	items := fn.source(c)
	filter, _ := stepOf(c)
	if filter == nil {
		fn.inLoop(c, items, act)
		return items
	}
	var step, passed *block
	var selecting test
	var selected *branch
	fn.inLoop(c, items, func() {
		step = fn.nested(always, func() {
			selecting = fn.test(filter)
			passed = fn.nested(selecting.implies(true), act)
			selected = fn.whenTrue(selecting, passed)
		})
	})
	if selecting.fallible() && !step.failsAlike() {
		// The loop goes on after an error. One of the filter replaces any that
		// came before, and one of the action does not.
		failure := fn.local("failure")
		selected.then = blockOf(&catch{into: failure, body: passed})
		step = blockOf(&catch{into: failure, keeps: keepLast, body: step})
		items.statements = fn.nested(always, func() {
			fn.emit(&define{name: failure, goType: "error"})
			fn.emit(items.statements...)
			fn.rethrow(failure, always)
		}).statements
	}
	items.body.statements = append(items.body.statements, step.statements...)
	items.body = passed
	return items
}

// transformed compiles map(), filter() and transformList(), and returns nil for any other expression.
func (fn *function) transformed(e ast.Expr) *sequence {
	if e.Kind() != ast.ComprehensionKind {
		return nil
	}
	c := e.AsComprehension()
	_, action := stepOf(c)
	args, ok := callOf(action, operators.Add)
	if !ok || args[1].Kind() != ast.ListKind {
		return nil
	}
	var item value
	items := fn.filtered(c, func() { item = fn.keep(fn.settled(fn.compile(args[1].AsList().Elements()[0])), "item") })
	items.item = func() value { return item }
	return items
}

// comprehension compiles the macros that are not quantifiers.
func (fn *function) comprehension(e ast.Expr) value {
	if items := fn.transformed(e); items != nil {
		return fn.collect(items, items.item)
	}
	c := e.AsComprehension()
	_, action := stepOf(c)
	if _, ok := callOf(action, operators.Add); ok { // exists_one
		return fn.compare(token.EQL, fn.tally(fn.filtered(c, func() {})), intConstant(1))
	}
	if args, ok := callOf(action, mapInsert); ok {
		return fn.transformMap(c, args[1:])
	}
	// optMap, optFlatMap and sortBy loop over nothing, only to name a value.
	var result value
	fn.bound(c.AccuVar(), fn.named(c.AccuInit(), c.AccuVar()), func() { result = fn.compile(c.Result()) })
	return result
}

// named returns the reader of a variable. The content of an optional may be an
// item that does not fit its schema, which only fails where it is used.
func (fn *function) named(e ast.Expr, hint string) func() value {
	args, ok := callOf(e, "value")
	if !ok {
		v := fn.keep(fn.compile(e), hint)
		return func() value { return v }
	}
	optional := fn.present(fn.compile(args[0]))
	if fn.arm(always, optional.get).block.fallible() {
		return optional.get
	}
	v := fn.keep(optional.get(), hint)
	return func() value { return v }
}

// transformMap inserts a key and a value, or else the entries of a map, for each item.
func (fn *function) transformMap(c ast.ComprehensionExpr, inserted []ast.Expr) value {
	entries := fn.local("entries")
	items := fn.filtered(c, func() {
		method := map[int]string{1: "InsertAll", 2: "Insert"}[len(inserted)]
		fn.attempt(entries + "." + method + "(" + commas(fn.boxAll(fn.compileAll(inserted))) + ")")
	})
	items.loop.ordered = true
	fn.emit(&define{name: entries, code: fn.sprintf("@cel.NewMap()")})
	fn.emit(items.statements...)
	return looseBox(entries)
}
