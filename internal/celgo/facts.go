package celgo

import (
	"go/token"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// facts are conditions known to hold at some point of a function. They make
// the test of a field's presence vanish behind has(), and that of an index
// behind size(). They also fold the contradictions that go vet would report.
type facts []fact

type fact struct {
	text string
	// left, operator and right are set for a comparison.
	left, right string
	operator    token.Token
}

func parseFact(condition string) fact {
	f := fact{text: condition}
	operator, operands := outermost(condition)
	if _, isComparison := opposites[operator]; isComparison && len(operands) == 2 {
		f.left, f.operator, f.right = operands[0], operator, operands[1]
	}
	return f
}

func (known facts) with(condition string) facts {
	condition = bare(condition)
	operator, operands := outermost(condition)
	if operator != token.LAND {
		return append(slices.Clip(known), parseFact(condition))
	}
	for _, operand := range operands {
		known = known.with(operand)
	}
	return known
}

// simplify returns what is left to test of condition.
func (known facts) simplify(condition string) string {
	condition = bare(condition)
	if condition == always || condition == never {
		return condition
	}
	if holds, decided := known.decide(condition); decided {
		return truth(holds)
	}
	operator, operands := outermost(condition)
	if operator != token.LAND && operator != token.LOR {
		return condition
	}
	for i, operand := range operands {
		operands[i] = known.simplify(operand)
		known = known.with(is(operands[i], operator == token.LAND))
		// In x != "" && x == "a", the second test does the work of both.
		if i > 0 && implies(is(operands[i], operator == token.LAND), is(operands[i-1], operator == token.LAND)) {
			operands[i-1] = truth(operator == token.LAND)
		}
	}
	if operator == token.LAND {
		return and(operands...)
	}
	return or(operands...)
}

// implies reports whether one comparison follows from another of the same operand.
func implies(premise, conclusion string) bool {
	given := parseFact(premise)
	if given.left == "" || given.left != parseFact(conclusion).left {
		return false
	}
	holds, decided := facts{given}.decide(conclusion)
	return holds && decided
}

func (known facts) decide(condition string) (holds, decided bool) {
	asked, negation := parseFact(condition), not(condition)
	for _, f := range known {
		switch {
		case f.text == condition || f.text == negation:
			return f.text == condition, true
		case f.operator == token.EQL && f.left == asked.left && differentConstants(f.right, asked.right) &&
			(asked.operator == token.EQL || asked.operator == token.NEQ):
			return asked.operator == token.NEQ, true
		}
	}
	if holds, decided := known.decideByEquivalent(condition, negation); decided {
		return holds, true
	}
	if limit, err := strconv.ParseInt(asked.right, 10, 64); err == nil {
		return known.spanOf(asked.left).decide(asked.operator, limit)
	}
	return false, false
}

// decideByEquivalent uses a fact such as has(a) == has(b), if the other side is known.
func (known facts) decideByEquivalent(condition, negation string) (holds, decided bool) {
	for _, f := range known {
		if f.operator != token.EQL {
			continue
		}
		for _, sides := range [][2]string{{bare(f.left), bare(f.right)}, {bare(f.right), bare(f.left)}} {
			if sides[0] != condition && sides[0] != negation {
				continue
			}
			for _, other := range known {
				if other.text == sides[1] || other.text == not(sides[1]) {
					return (other.text == sides[1]) == (sides[0] == condition), true
				}
			}
		}
	}
	return false, false
}

// spanOf bounds an integer expression by the comparisons that it is known to pass.
func (known facts) spanOf(code string) span {
	s := anyInt
	if isLength(code) {
		s.low = 0
	}
	for _, f := range known {
		limit, err := strconv.ParseInt(f.right, 10, 64)
		if f.left != code || err != nil || limit == math.MinInt64 || limit == math.MaxInt64 {
			continue
		}
		switch f.operator {
		case token.EQL:
			s = span{limit, limit}
		case token.GTR:
			s.low = max(s.low, limit+1)
		case token.GEQ:
			s.low = max(s.low, limit)
		case token.LSS:
			s.high = min(s.high, limit-1)
		case token.LEQ:
			s.high = min(s.high, limit)
		case token.NEQ:
			if s.low == limit {
				s.low++
			}
		}
	}
	return s
}

var durationLiteral = regexp.MustCompile(`^(-?\d+ \* \w+\.(Hour|Minute|Second|Millisecond|Nanosecond)|0)$`)

// differentConstants reports whether a and b are literals of different values.
func differentConstants(a, b string) bool {
	if x, err := strconv.Unquote(a); err == nil {
		y, err := strconv.Unquote(b)
		return err == nil && x != y
	}
	if durationLiteral.MatchString(a) && durationLiteral.MatchString(b) {
		return a != b
	}
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && x != y && !token.IsIdentifier(a) && !token.IsIdentifier(b)
}

// A span bounds an integer, so that arithmetic which cannot overflow goes unchecked.
type span struct{ low, high int64 }

var (
	anyInt = span{math.MinInt64, math.MaxInt64}
	// anyLength is more than the address space of any machine can hold.
	anyLength = span{0, 1 << 48}
)

// decide gives the result of `x operator limit`, if all x in s agree.
func (s span) decide(operator token.Token, limit int64) (holds, decided bool) {
	switch operator {
	case token.EQL:
		return s == span{limit, limit}, s == span{limit, limit} || limit < s.low || limit > s.high
	case token.LSS:
		return s.high < limit, s.high < limit || s.low >= limit
	case token.LEQ:
		return s.high <= limit, s.high <= limit || s.low > limit
	case token.NEQ, token.GEQ, token.GTR:
		holds, decided = s.decide(opposites[operator], limit)
		return !holds, decided
	}
	return false, false
}

// combine bounds the results of +, - or *, and reports whether none overflows.
func (s span) combine(other span, apply func(a, b int64) (int64, error)) (span, bool) {
	result := span{math.MaxInt64, math.MinInt64}
	for _, a := range []int64{s.low, s.high} {
		for _, b := range []int64{other.low, other.high} {
			corner, err := apply(a, b)
			if err != nil {
				return anyInt, false
			}
			result = result.union(span{corner, corner})
		}
	}
	return result, true
}

func (s span) union(other span) span {
	return span{min(s.low, other.low), max(s.high, other.high)}
}
