package celgo

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
)

// A test is a compiled boolean expression whose control flow is still open, so
// that it can become a value, a jump or the function's result, as its place asks.
type test interface {
	negated() test
	fallible() bool
	// parts are the statements that the test is made of, in no working order.
	parts() []statement
	// implies is a condition that holds if the test has that result.
	implies(result bool) string
}

type (
	// A leaf is a condition, and the statements that it needs.
	leaf struct {
		setup     *block
		condition string
		// passed is what holds once setup has not failed.
		passed string
	}
	// A junction is && or ||. A term with the value decider settles it, whatever errors the others have.
	junction struct {
		decider bool
		terms   []test
	}
	// A quantifier is all() or exists(): a junction of one term for each item.
	quantifier struct {
		decider bool
		setup   *block
		items   *sequence
		term    test
	}
	choice struct{ condition, then, otherwise test }
)

func pure(condition string) test { return &leaf{&block{}, condition, always} }

// asCondition returns the test as one Go expression, if it is one.
func asCondition(t test) (string, bool) {
	if l, ok := t.(*leaf); ok && l.setup.empty() {
		return l.condition, true
	}
	return "", false
}

func (t *leaf) negated() test              { return &leaf{t.setup, not(t.condition), t.passed} }
func (t *leaf) fallible() bool             { return t.setup.fallible() }
func (t *leaf) parts() []statement         { return t.setup.statements }
func (t *leaf) implies(result bool) string { return and(t.passed, is(t.condition, result)) }

func (t *junction) negated() test {
	terms := make([]test, len(t.terms))
	for i, term := range t.terms {
		terms[i] = term.negated()
	}
	return &junction{!t.decider, terms}
}

func (t *junction) fallible() bool { return slices.ContainsFunc(t.terms, test.fallible) }

func (t *junction) parts() (parts []statement) {
	for _, term := range t.terms {
		parts = append(parts, term.parts()...)
	}
	return parts
}

// rest is t without its first term.
func (t *junction) rest() test {
	if len(t.terms) == 2 {
		return t.terms[1]
	}
	return &junction{t.decider, t.terms[1:]}
}

// absorbs reports whether a term may have to make up for the error of an earlier one.
func (t *junction) absorbs() bool {
	return slices.ContainsFunc(t.terms[:len(t.terms)-1], test.fallible)
}

func (t *junction) implies(result bool) string {
	implied := always
	if result != t.decider {
		for _, term := range t.terms {
			implied = and(implied, term.implies(result))
		}
	}
	return implied
}

func (t *quantifier) negated() test {
	return &quantifier{!t.decider, t.setup, t.items, t.term.negated()}
}
func (t *quantifier) fallible() bool    { return t.setup.fallible() || t.term.fallible() }
func (*quantifier) implies(bool) string { return always }

func (t *quantifier) parts() []statement {
	return slices.Concat(t.setup.statements, t.items.statements, t.term.parts())
}

// orderShows reports whether the error depends on the order in which Go ranges over a map.
func (t *quantifier) orderShows() bool {
	return t.items.loop.sortedKeys != "" && t.term.fallible() && !blockOf(t.term.parts()...).failsAlike()
}

func (t *choice) negated() test { return &choice{t.condition, t.then.negated(), t.otherwise.negated()} }
func (t *choice) fallible() bool {
	return t.condition.fallible() || t.then.fallible() || t.otherwise.fallible()
}
func (*choice) implies(bool) string { return always }
func (t *choice) parts() []statement {
	return slices.Concat(t.condition.parts(), t.then.parts(), t.otherwise.parts())
}

// test compiles an operand that must be a bool.
func (fn *function) test(e ast.Expr) test {
	return fn.testOr(e, fn.compile, func(v value) string { return fn.expect(v, boolRep).code })
}

// verdict compiles a whole rule, which any value but true fails.
func (fn *function) verdict(e ast.Expr) test {
	return fn.testOr(e, fn.compile, func(v value) string {
		if v.is(boolRep) {
			return v.code
		}
		return fn.typed(fn.boxed(v)) + " == true"
	})
}

// testOr compiles e, and leaves to compile and condition what is not made of logic.
func (fn *function) testOr(e ast.Expr, compile func(ast.Expr) value, condition func(value) string) test {
	if t := fn.logic(e); t != nil {
		return t
	}
	if args, ok := callOf(e, operators.Conditional); ok {
		return fn.choice(fn.test(args[0]), func(i int) test { return fn.testOr(args[i], fn.attribute, condition) })
	}
	return fn.leaf(func() string { return condition(compile(e)) })
}

func (fn *function) leaf(compute func() string) test {
	t := &leaf{passed: always}
	t.setup = fn.nested(always, func() {
		before := len(fn.current.known)
		t.condition = fn.simplify(compute())
		for _, learnt := range fn.current.known[before:] {
			t.passed = and(t.passed, learnt.text)
		}
	})
	return t
}

// logic compiles !, &&, ||, all() and exists(), and returns nil for anything else.
func (fn *function) logic(e ast.Expr) test {
	if args, ok := callOf(e, operators.LogicalNot); ok {
		return fn.test(args[0]).negated()
	}
	if e.Kind() == ast.ComprehensionKind {
		return fn.quantifier(e.AsComprehension())
	}
	for _, operator := range []string{operators.LogicalAnd, operators.LogicalOr} {
		if _, ok := callOf(e, operator); !ok {
			continue
		}
		decider := operator == operators.LogicalOr
		var terms []test
		fn.nested(always, func() {
			for _, operand := range chain(e, operator) {
				term := fn.test(operand)
				terms = append(terms, term)
				// After a term that failed, the next one runs with nothing learnt.
				if !term.fallible() {
					fn.assume(term.implies(!decider))
				}
			}
		})
		return fn.junction(decider, terms...)
	}
	return nil
}

func callOf(e ast.Expr, function string) (args []ast.Expr, ok bool) {
	if e.Kind() != ast.CallKind || e.AsCall().FunctionName() != function {
		return nil, false
	}
	if call := e.AsCall(); call.IsMemberFunction() {
		return append([]ast.Expr{call.Target()}, call.Args()...), true
	}
	return e.AsCall().Args(), true
}

func chain(e ast.Expr, operator string) []ast.Expr {
	args, ok := callOf(e, operator)
	if !ok {
		return []ast.Expr{e}
	}
	return append(chain(args[0], operator), chain(args[1], operator)...)
}

// junction joins terms, making one Go expression of neighbours that need no statements.
func (fn *function) junction(decider bool, terms ...test) test {
	join := and
	if decider {
		join = or
	}
	var flat, kept []test
	for _, term := range terms {
		if inner, ok := term.(*junction); ok && inner.decider == decider {
			flat = append(flat, inner.terms...)
		} else {
			flat = append(flat, term)
		}
	}
	for _, term := range flat {
		condition, isPure := asCondition(term)
		if last := len(kept) - 1; isPure && last >= 0 {
			if previous, ok := asCondition(kept[last]); ok {
				condition, kept = fn.simplify(join(previous, condition)), kept[:last]
				term = pure(condition)
			}
		}
		switch condition {
		case truth(decider):
			return term
		case truth(!decider):
		default:
			kept = append(kept, term)
		}
	}
	switch len(kept) {
	case 0:
		return pure(truth(!decider))
	case 1:
		return kept[0]
	}
	return &junction{decider, kept}
}

// choice compiles ?: whose branches, 1 and 2, are tests.
func (fn *function) choice(condition test, branch func(i int) test) test {
	code, isPure := asCondition(condition)
	switch code {
	case always:
		return branch(1)
	case never:
		return branch(2)
	}
	t := &choice{condition: condition}
	fn.nested(condition.implies(true), func() { t.then = branch(1) })
	fn.nested(condition.implies(false), func() { t.otherwise = branch(2) })
	then, thenIsPure := asCondition(t.then)
	otherwise, otherwiseIsPure := asCondition(t.otherwise)
	if then == always || then == never {
		t = &choice{condition.negated(), t.otherwise, t.then}
		code, _ = asCondition(t.condition)
		then, otherwise, thenIsPure, otherwiseIsPure = otherwise, then, otherwiseIsPure, true
	}
	switch {
	case condition.fallible():
	case otherwise == always:
		return fn.junction(true, t.condition.negated(), t.then)
	case otherwise == never:
		return fn.junction(false, t.condition, t.then)
	case isPure && thenIsPure && otherwiseIsPure:
		if selected, ok := fn.selection(code, then, otherwise); ok {
			return pure(selected)
		}
	}
	return t
}
