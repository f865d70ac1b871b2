package access

import (
	"slices"
	"strings"
)

// Condition is a Go boolean expression that knows its own negation, so that
// generated code says `x == nil` and not `!(x != nil)`.
type Condition struct {
	// terms must all hold. With none, the condition always holds.
	terms []term
	never bool
}

type term struct {
	text, negation string
	// loose says that text binds less tightly than &&.
	loose bool
	// implies is the text of a weaker term.
	implies string
}

// The conditions that need no code.
var (
	Always = Condition{}
	Never  = Condition{never: true}
)

// Holds returns the condition that expr, a name or a call, is true.
func Holds(expr string) Condition {
	return Test(expr, "!"+expr)
}

// Test returns a comparison, given with its negation.
func Test(text, negation string) Condition {
	return Condition{terms: []term{{text: text, negation: negation}}}
}

// NotNil returns the condition that expr is not nil.
func NotNil(expr string) Condition {
	return Test(expr+" != nil", expr+" == nil")
}

func notEmpty(expr string) Condition {
	return Condition{terms: []term{{text: "len(" + expr + ") > 0", negation: "len(" + expr + ") == 0", implies: expr + " != nil"}}}
}

// IsAlways reports whether the condition is known to hold.
func (c Condition) IsAlways() bool {
	return !c.never && len(c.terms) == 0
}

// IsNever reports whether the condition is known not to hold.
func (c Condition) IsNever() bool {
	return c.never
}

// Given returns what is left to test once known holds.
func (c Condition) Given(known Condition) Condition {
	c.terms = slices.DeleteFunc(slices.Clone(c.terms), func(t term) bool {
		return slices.ContainsFunc(known.terms, func(k term) bool { return k.text == t.text || k.implies == t.text })
	})
	return c
}

// And returns the condition that both hold; other is only evaluated if c holds.
func (c Condition) And(other Condition) Condition {
	if c.never || other.never {
		return Never
	}
	return Condition{terms: slices.Concat(c.terms, other.Given(c).terms)}
}

// Or returns the condition that either holds.
func (c Condition) Or(other Condition) Condition {
	return c.Not().And(other.Not()).Not()
}

// Not returns the negation.
func (c Condition) Not() Condition {
	switch {
	case c.never:
		return Always
	case len(c.terms) == 0:
		return Never
	}
	negations := make([]string, len(c.terms))
	for i, t := range c.terms {
		negations[i] = t.negation
	}
	return Condition{terms: []term{{text: strings.Join(negations, " || "), negation: c.String(), loose: len(c.terms) > 1 || strings.Contains(negations[0], "||")}}}
}

// String returns the Go expression, which may hold && and ||.
func (c Condition) String() string {
	if len(c.terms) == 1 {
		return c.terms[0].text
	}
	return c.Conjunct()
}

// Conjunct returns the Go expression in a form that may stand beside &&.
func (c Condition) Conjunct() string {
	switch {
	case c.never:
		return "false"
	case len(c.terms) == 0:
		return "true"
	}
	texts := make([]string, len(c.terms))
	for i, t := range c.terms {
		texts[i] = t.text
		if t.loose {
			texts[i] = "(" + t.text + ")"
		}
	}
	return strings.Join(texts, " && ")
}
