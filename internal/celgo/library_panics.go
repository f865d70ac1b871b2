package celgo

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// To charge for distinct(), sort(), sortBy() and flatten(n), the server asserts the
// type of one operand, and panics if that operand failed, as an absent list does.
// The panic becomes the result of the whole expression: || does not absorb it, and it
// replaces an earlier error. So it is looked for first, in a walk of its own that
// follows the interpreter. A rule that guards such calls gets no code from it.

// An assertion is what the server takes for granted about an operand of a call.
type assertion struct {
	operand int
	typ     *types.Type
	// check is the template of a call that gives the panic for an unfit boxed value, and
	// failure that of the panic for an operand that failed.
	check, failure string
}

func (fn *function) assertionOf(e ast.Expr) (assertion, bool) {
	isList := assertion{typ: types.ListType, check: "@cellib.ListPanic(%s)", failure: "@cellib.ErrFailedList"}
	switch ids := fn.checked.GetOverloadIDs(e.ID()); {
	case len(ids) != 1:
	case ids[0] == "list_distinct" || strings.HasSuffix(ids[0], "_sort"):
		return isList, true
	case strings.HasSuffix(ids[0], "_sortByAssociatedKeys"):
		isList.operand = 1
		return isList, true
	case ids[0] == "list_flatten_int":
		return assertion{1, types.IntType, "@cellib.DepthPanic(%s)", "@cellib.ErrFailedDepth"}, true
	}
	return assertion{}, false
}

func (fn *function) mayPanic(e ast.Expr) (found bool) {
	ast.PostOrderVisit(e, ast.NewExprVisitor(func(inner ast.Expr) {
		_, asserts := fn.assertionOf(inner)
		found = found || asserts || fn.hashes(inner)
	}))
	return found
}

// reportPanics emits code that returns the server's panic if evaluating e would cause one.
func (fn *function) reportPanics(e ast.Expr) {
	if walk := fn.nested(always, func() { fn.panics(e) }); walk.returns() {
		fn.emit(walk.statements...)
	}
}

// panics is the walk. What it emits never fails, and may return.
func (fn *function) panics(e ast.Expr) {
	if !fn.mayPanic(e) {
		return
	}
	switch e.Kind() {
	case ast.SelectKind:
		fn.panics(e.AsSelect().Operand())
	case ast.ListKind:
		fn.untilFailure(func() { fn.panicsInTurn(e.AsList().Elements()) })
	case ast.MapKind:
		fn.untilFailure(func() { fn.panicsInMap(e.AsMap()) })
	case ast.ComprehensionKind:
		fn.panicsInMacro(e.AsComprehension())
	case ast.CallKind:
		fn.panicsInCall(e)
	}
}

// untilFailure emits what write does, and goes on after it if it fails.
func (fn *function) untilFailure(write func()) {
	fn.catching(fn.failureIf(true), write)
}

// panicsInTurn walks operands of which each is evaluated only if those before it succeed.
func (fn *function) panicsInTurn(operands []ast.Expr) {
	for i, operand := range operands {
		fn.panics(operand)
		if slices.ContainsFunc(operands[i+1:], fn.mayPanic) {
			fn.compile(operand)
		}
	}
}

func (fn *function) panicsInCall(e ast.Expr) {
	name := e.AsCall().FunctionName()
	operands, _ := callOf(e, name)
	switch {
	case name == operators.LogicalAnd || name == operators.LogicalOr:
		fn.panics(operands[0])
		if fn.mayPanic(operands[1]) {
			fn.when(not(fn.decides(operands[0], name == operators.LogicalOr)), func() { fn.panics(operands[1]) })
		}
	case name == operators.Conditional:
		fn.panics(operands[0])
		fn.untilFailure(func() {
			condition := fn.test(operands[0])
			branch := func(result bool, e ast.Expr) *block {
				return fn.nested(condition.implies(result), func() { fn.panics(e) })
			}
			fn.emitBranch(fn.evaluate(condition), branch(true, operands[1]), branch(false, operands[2]))
		})
	case name == "or" || name == "orValue":
		fn.panics(operands[0])
		fn.untilFailure(func() {
			fn.when(not(fn.hasValue(fn.compile(operands[0])).code), func() { fn.panics(operands[1]) })
		})
	case name == operators.In && fn.isInEmptyList(e, operands):
	case fn.hashes(e):
		fn.panics(operands[0])
		fn.untilFailure(func() { fn.hash(fn.compile(operands[0])) })
	case len(operands) > 2 || name == operators.Index || name == operators.OptIndex:
		fn.untilFailure(func() { fn.panicsInTurn(operands) })
	default:
		// A binary call evaluates its second operand even if the first failed.
		for _, operand := range operands {
			fn.panics(operand)
		}
	}
	if asserted, ok := fn.assertionOf(e); ok {
		fn.assert(asserted, operands[asserted.operand])
	}
}

// decides is the condition that e gives the value decider, and does not fail.
func (fn *function) decides(e ast.Expr, decider bool) string {
	t := fn.test(e)
	if !t.fallible() {
		return fn.simplify(is(fn.evaluate(t), decider))
	}
	decided := fn.define("decided", never)
	fn.untilFailure(func() { fn.emit(&assign{name: decided, code: is(fn.evaluate(t), decider)}) })
	return decided
}

func (fn *function) panicsInMacro(c ast.ComprehensionExpr) {
	if c.LoopStep().Kind() == ast.IdentKind {
		fn.panicsInBinding(c)
		return
	}
	fn.panics(c.IterRange())
	if !fn.mayPanic(c.LoopStep()) {
		return
	}
	fn.untilFailure(func() {
		items := fn.source(c)
		items.loop.ordered = true
		fn.inLoop(c, items, func() { fn.panicsInStep(c) })
		fn.emit(items.statements...)
	})
}

// panicsInStep walks the step of a macro's loop, without the operand that is its accumulator.
func (fn *function) panicsInStep(c ast.ComprehensionExpr) {
	filter, action := stepOf(c)
	name := action.AsCall().FunctionName()
	operands := action.AsCall().Args()[1:]
	switch {
	case name == operators.LogicalAnd || name == operators.LogicalOr:
		fn.panics(operands[0])
		fn.when(fn.decides(operands[0], name == operators.LogicalOr), func() { fn.emit(&stop{}) })
	case len(operands) == 2 && filter == nil:
		fn.panicsInInsert(operands[1])
	case len(operands) == 2:
		fn.panics(filter)
		fn.when(fn.evaluate(fn.test(filter)), func() { fn.panicsInInsert(operands[1]) })
	default:
		fn.panics(c.LoopStep())
	}
}

// panicsInInsert walks the value of transformMap(), which is not evaluated again after a failure.
func (fn *function) panicsInInsert(item ast.Expr) {
	fn.panics(item)
	fn.compile(item)
}

// panicsInBinding walks optMap(), optFlatMap() and sortBy(), whose variable can hold a failure.
func (fn *function) panicsInBinding(c ast.ComprehensionExpr) {
	fn.panics(c.AccuInit())
	outer := fn.scope
	fn.bound(c.AccuVar(), func() value {
		inner := fn.scope
		defer func() { fn.scope = inner }()
		fn.scope = outer
		return fn.compile(c.AccuInit())
	}, func() { fn.panics(c.Result()) })
}

// assert emits code that returns the panic if the operand fails or has another type.
func (fn *function) assert(asserted assertion, operand ast.Expr) {
	var v value
	evaluation := fn.nested(always, func() { v = fn.compile(operand) })
	evaluation.returnOnFailure(fn.sprintf(asserted.failure))
	fn.within(evaluation, func() {
		if !v.failed && v.typeName() != asserted.typ.TypeName() {
			test := attempt{call: fn.sprintf(asserted.check, fn.box(v))}
			fn.emit(&branch{attempt: test, condition: fn.err + " != nil", then: blockOf(&leave{failure: fn.err}), otherwise: &block{}})
		}
	})
	if evaluation.returns() {
		fn.emit(evaluation.statements...)
	}
}

// returnOnFailure makes every failure that would leave b return err from the function.
func (b *block) returnOnFailure(err string) {
	for i, s := range b.statements {
		switch s := s.(type) {
		case *guard:
			b.statements[i] = &leave{failure: err}
			if s.condition != always {
				b.statements[i] = &branch{attempt: s.attempt, condition: s.condition, then: blockOf(b.statements[i]), otherwise: &block{}}
			}
		case *catch:
		default:
			for _, inner := range s.blocks() {
				inner.returnOnFailure(err)
			}
		}
	}
}

// returns reports whether b has a return at any depth.
func (b *block) returns() bool {
	for s := range b.all() {
		if _, ok := s.(*leave); ok {
			return true
		}
	}
	return false
}
