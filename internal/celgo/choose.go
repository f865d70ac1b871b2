package celgo

import (
	"go/token"
	"slices"

	"github.com/google/cel-go/common/types"
)

// An arm is one of several ways in which a value comes about.
type arm struct {
	block *block
	value value
}

func (fn *function) arm(condition string, compute func() value) arm {
	var v value
	b := fn.nested(condition, func() { v = compute() })
	return arm{b, v}
}

// choose is the value of then where condition holds, and of otherwise where not.
func (fn *function) choose(hint, condition string, then, otherwise func() value) value {
	switch condition = fn.simplify(condition); condition {
	case always:
		return then()
	case never:
		return otherwise()
	}
	yes, no := fn.arm(condition, then), fn.arm(not(condition), otherwise)
	if yes.block.empty() && no.block.empty() && yes.value.is(boolRep) && no.value.is(boolRep) {
		if code, ok := fn.selection(condition, yes.value.code, no.value.code); ok {
			return boolRep.of(code)
		}
	}
	if yes.block.empty() && no.block.empty() && coversEmpty(condition, yes.value, no.value) {
		return yes.value
	}
	result := fn.merge(hint, []arm{yes, no})
	if no.value.constant != nil && len(no.block.statements) == 1 && result.is(no.value.rep) {
		// The constant becomes the variable's first value.
		result.merged.code = fn.typed(no.value)
		no.block = &block{}
		if no.value.constant == types.IntZero && !yes.value.failed {
			result.addend = &addend{result.merged, yes.block.statements[len(yes.block.statements)-1].(*assign)}
		}
	}
	if no.value.code == "nil" && !no.value.failed && result.is(no.value.rep) && len(no.block.statements) == 1 {
		no.block = &block{}
	}
	fn.emitBranch(condition, yes.block, no.block)
	return result
}

// coversEmpty reports whether condition tests a list or map for members, and without any, then is otherwise.
func coversEmpty(condition string, then, otherwise value) bool {
	if otherwise.constant == types.IntZero {
		return isLength(then.raw) && condition == then.raw+" > 0"
	}
	return otherwise.form == storedForm && otherwise.code == "nil" && condition == "len("+then.code+") > 0"
}

// selection is `condition ? then : otherwise` as one Go expression, unless that would repeat much.
func (fn *function) selection(condition, then, otherwise string) (code string, ok bool) {
	switch {
	case then == always || then == never:
		condition, then, otherwise = not(condition), otherwise, then
	case otherwise != always && otherwise != never && len(condition) > lineWidth:
		return "", false
	}
	switch otherwise {
	case always:
		return fn.simplify(or(not(condition), then)), true
	case never:
		return fn.simplify(and(condition, then)), true
	}
	if operator, _ := outermost(condition); operator != token.LAND || facts(nil).with(otherwise).simplify(condition) != never {
		otherwise = and(not(condition), otherwise)
	}
	return or(fn.simplify(and(condition, then)), fn.simplify(otherwise)), true
}

// merge declares a variable, and ends each arm by assigning to it. The caller emits the arms.
func (fn *function) merge(hint string, arms []arm) value {
	arms = slices.DeleteFunc(slices.Clone(arms), func(a arm) bool { return a.value.failed })
	if len(arms) == 0 {
		return value{code: "nil", loose: true, failed: true}
	}
	if !slices.ContainsFunc(arms, func(a arm) bool { return a.value.form != optionalForm }) {
		return fn.mergeOptionals(hint, arms)
	}
	values := make([]value, len(arms))
	for i, a := range arms {
		values[i] = a.value
	}
	result := commonRep(values).of(fn.local(hint))
	result.merged = &define{name: result.code, goType: fn.goType(result.rep)}
	fn.emit(result.merged)
	bounds := values[0].bounds()
	for _, a := range arms {
		bounds = bounds.union(a.value.bounds())
		if a.value.merged != nil && a.value.is(result.rep) {
			a.value.merged.into = result.code
		}
		fn.within(a.block, func() { fn.emit(&assign{name: result.code, code: fn.as(a.value, result.rep)}) })
	}
	return result.within(bounds)
}

func (fn *function) mergeOptionals(hint string, arms []arm) value {
	present := fn.local("has " + hint)
	fn.emit(&define{name: present, goType: "bool"})
	var filled []arm
	for _, a := range arms {
		fn.within(a.block, func() {
			condition := fn.simplify(a.value.present)
			if condition == never {
				return
			}
			inner := fn.arm(condition, a.value.get)
			fn.within(inner.block, func() { fn.emit(&assign{name: present, code: always}) })
			if condition == always {
				fn.emit(inner.block.statements...)
				inner.block = a.block
			} else {
				fn.emitBranch(condition, inner.block, &block{})
			}
			filled = append(filled, inner)
		})
	}
	payload := fn.merge(hint, filled)
	return optionalOf(present, func() value { return payload })
}

// commonRep is a rep that has a Go type and can hold each of values.
func commonRep(values []value) rep {
	common := values[0].rep
	for _, v := range values {
		switch {
		case v.form == sliceForm && common.form == sliceForm && v.elem == nil:
		case v.form == sliceForm && common.form == sliceForm && common.elem == nil:
			common = v.rep
		case !v.is(common) || v.form == boxedForm && v.node != common.node:
			return boxedRep
		}
	}
	return common
}

// as returns code that is assignable to a variable of r, a commonRep of v.
func (fn *function) as(v value, r rep) string {
	switch {
	case r.form == boxedForm:
		return fn.box(v)
	case v.form == sliceForm && v.elem == nil:
		return "nil"
	}
	return v.code
}

// An addend is a variable that starts at zero and is set in one place: `condition ? n : 0`.
type addend struct {
	zero *define
	set  *assign
}

// accumulate makes a + b by adding to a's variable in place of setting b's. The sum must not overflow.
func (fn *function) accumulate(a, b value) (ok bool) {
	if a.addend == nil || b.addend == nil ||
		!slices.Contains(fn.current.statements, statement(a.addend.zero)) || !slices.Contains(fn.current.statements, statement(b.addend.zero)) {
		return false
	}
	fn.bases[a.code] = "sum"
	*b.addend.set = assign{name: a.code, code: binary(a.code, token.ADD, b.addend.set.code)}
	return true
}
