package celgo

import "slices"

// evaluate emits a test and returns its result as a condition. A failure goes to the enclosing code.
func (fn *function) evaluate(t test) string {
	switch t := t.(type) {
	case *junction:
		return fn.evaluateJunction(t)
	case *quantifier:
		fn.emit(t.setup.statements...)
		found := fn.define("found", never)
		failure := fn.failureIf(t.term.fallible())
		fn.jumpIfAny(t, jump{&assign{name: found, code: always}, &stop{}}, failure)
		fn.rethrow(failure, not(found))
		return is(found, t.decider)
	case *choice:
		condition := fn.evaluate(t.condition)
		result := fn.local("ok")
		fn.emit(&define{name: result, goType: "bool"})
		fn.either(condition, t, func(branch test) { fn.emit(&assign{name: result, code: fn.evaluate(branch)}) })
		return result
	}
	l := t.(*leaf)
	fn.emit(l.setup.statements...)
	fn.assume(l.passed)
	return l.condition
}

func (fn *function) evaluateJunction(t *junction) string {
	failure := fn.failureIf(t.absorbs())
	var result string
	if t.terms[0].fallible() {
		result = fn.define("ok", truth(!t.decider))
		fn.catching(failure, func() { fn.emit(&assign{name: result, code: fn.evaluate(t.terms[0])}) })
	} else {
		result = fn.define("ok", fn.evaluate(t.terms[0]))
	}
	for _, term := range t.terms[1:] {
		fn.when(is(result, !t.decider), func() {
			fn.catching(failure, func() { fn.emit(&assign{name: result, code: fn.evaluate(term)}) })
		})
	}
	fn.rethrow(failure, is(result, !t.decider))
	return result
}

// whenTrue emits a test that runs then if it holds, and returns the branch that leads there.
func (fn *function) whenTrue(t test, then *block) (last *branch) {
	if all, ok := t.(*junction); ok && !all.decider && !all.absorbs() {
		fn.when(fn.evaluate(all.terms[0]), func() { last = fn.whenTrue(all.rest(), then) })
		return last
	}
	last = &branch{condition: fn.evaluate(t), then: then, otherwise: &block{}}
	fn.emit(last)
	return last
}

// either emits the two branches of t, whose condition has been evaluated.
func (fn *function) either(condition string, t *choice, write func(test)) {
	fn.emitBranch(condition, fn.nested(always, func() { write(t.then) }), fn.nested(always, func() { write(t.otherwise) }))
}

// failureIf declares a variable for errors that a later term may absorb, or returns "".
func (fn *function) failureIf(needed bool) string {
	if !needed {
		return ""
	}
	name := fn.local("failure")
	fn.emit(&define{name: name, goType: "error"})
	return name
}

// catching sends the first error of what write emits to failure, if there is such a variable.
func (fn *function) catching(failure string, write func()) {
	body := fn.nested(always, write)
	if failure == "" || !body.fallible() {
		fn.emit(body.statements...)
	} else {
		fn.emit(&catch{into: failure, body: body})
	}
}

// rethrow fails with what failure has caught, if condition holds.
func (fn *function) rethrow(failure, condition string) {
	if failure != "" {
		fn.emit(&guard{condition: and(condition, failure+" != nil"), err: failure, origin: caughtError})
	}
}

// A jump is statements that end in a return or a break.
type jump []statement

// clone keeps a statement from standing in two places.
func (j jump) clone() *block { return blockOf(slices.Clone(j)...) }

func (j jump) returns() bool {
	_, ok := j[len(j)-1].(*leave)
	return ok
}

// jumpIf emits a test that takes a jump if it has the wanted result. Its error
// goes to failure, and then there is no jump; with no failure, to the enclosing code.
func (fn *function) jumpIf(t test, wanted bool, to jump, failure string) {
	switch t := t.(type) {
	case *junction:
		if t.decider == wanted {
			fn.absorbing(failure, t.absorbs(), func(failure string) {
				for _, term := range t.terms {
					fn.jumpIf(term, wanted, to, failure)
				}
			})
			return
		}
		if !t.absorbs() {
			fn.when(is(fn.evaluate(t.terms[0]), wanted), func() { fn.jumpIf(t.rest(), wanted, to, failure) })
			return
		}
	case *quantifier:
		if t.decider == wanted && to.returns() {
			shared := failure
			if t.orderShows() {
				shared = ""
			}
			fn.catching(failure, func() {
				fn.emit(t.setup.statements...)
				fn.absorbing(shared, t.term.fallible(), func(failure string) { fn.jumpIfAny(t, to, failure) })
			})
			return
		}
	case *choice:
		fn.catching(failure, func() {
			fn.either(fn.evaluate(t.condition), t, func(branch test) { fn.jumpIf(branch, wanted, to, failure) })
		})
		return
	}
	fn.catching(failure, func() { fn.emitBranch(is(fn.evaluate(t), wanted), to.clone(), &block{}) })
}

// jumpIfAny emits the loop of t, which takes a jump at the first item that decides it.
// If the order of the items shows, failure must be the loop's own.
func (fn *function) jumpIfAny(t *quantifier, to jump, failure string) {
	if !t.orderShows() {
		fn.each(t.items, func() { fn.jumpIf(t.term, t.decider, to, failure) })
		return
	}
	t.items.loop.sortedKeys = ""
	fn.each(t.items, func() {
		fn.emit(&catch{into: failure, keeps: keepLeast, body: fn.nested(always, func() { fn.jumpIf(t.term, t.decider, to, "") })})
	})
}

// absorbing runs write with a failure variable: the enclosing one, or if needed one of its own.
func (fn *function) absorbing(failure string, needed bool, write func(failure string)) {
	if failure != "" {
		write(failure)
		return
	}
	failure = fn.failureIf(needed)
	write(failure)
	fn.rethrow(failure, always)
}

// conclude emits a test as the function's result.
func (fn *function) conclude(t test) {
	switch t := t.(type) {
	case *junction:
		if t.absorbs() {
			fn.concludeUnless(t, t.decider)
			return
		}
		last := len(t.terms) - 1
		for _, term := range t.terms[:last] {
			fn.jumpIf(term, t.decider, jump{&leave{code: truth(t.decider)}}, "")
		}
		fn.conclude(t.terms[last])
	case *quantifier:
		fn.concludeUnless(t, t.decider)
	case *choice:
		if _, isChain := t.otherwise.(*choice); isChain {
			t = &choice{t.condition.negated(), t.otherwise, t.then}
		}
		fn.when(not(fn.evaluate(t.condition)), func() { fn.conclude(t.otherwise) })
		fn.conclude(t.then)
	default:
		fn.emit(&leave{code: fn.evaluate(t)})
	}
}

func (fn *function) concludeUnless(t test, decider bool) {
	fn.jumpIf(t, decider, jump{&leave{code: truth(decider)}}, "")
	fn.emit(&leave{code: truth(!decider)})
}
