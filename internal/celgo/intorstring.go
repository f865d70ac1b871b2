package celgo

import (
	"go/token"
	gotypes "go/types"
	"slices"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/model"
)

// cases are the two things that a value may be, for the operations that can take
// each in turn and so need not box it.
type cases struct {
	condition       string
	then, otherwise value
	// whole is the intstr.IntOrString, unless these are the cases of its type.
	whole string
}

// intOrString is the value of an intstr.IntOrString. After a test of its type, that is a plain string or int.
func (fn *function) intOrString(code string, n *model.Node) value {
	code = bare(code)
	number := access.Select(code, "IntVal")
	c := &cases{
		whole:     code,
		condition: access.Select(code, "Type") + " == " + fn.file.Import("k8s.io/apimachinery/pkg/util/intstr") + ".String",
		then:      stringRep.of(access.Select(code, "StrVal")),
		otherwise: value{rep: intRep, code: "int64(" + number + ")", raw: number, rawType: "int32"}.within(integerSpans[gotypes.Int32]),
	}
	switch fn.simplify(c.condition) {
	case always:
		return c.then
	case never:
		return c.otherwise
	}
	return value{rep: rep{node: n}, code: fn.sprintf("@cel.IntOrString(%s)", code), cases: c}
}

// byCase applies an operation to each case of the arguments that have cases.
func (fn *function) byCase(args []value, apply func([]value) value) value {
	i := slices.IndexFunc(args, func(v value) bool { return v.cases != nil })
	if i < 0 {
		return apply(args)
	}
	with := func(v value) func() value {
		return func() value { return fn.byCase(slices.Replace(slices.Clone(args), i, i+1, v), apply) }
	}
	c := args[i].cases
	return fn.choose("result", c.condition, with(c.then), with(c.otherwise))
}

// typeOfCases is type() of an int-or-string.
func (fn *function) typeOfCases(v value) value {
	typ := typeRep.of(fn.sprintf("@cel.Type(@cel.TypeName(%s))", v.code))
	typ.cases = &cases{condition: v.cases.condition, then: fn.typeOf(v.cases.then), otherwise: fn.typeOf(v.cases.otherwise)}
	return typ
}

// equalCases is a == b, where a has cases and b is a scalar of the language or has cases too.
func (fn *function) equalCases(a, b value) string {
	c := a.cases
	if c.whole != "" && b.cases != nil && b.cases.whole != "" {
		return fn.sprintf("@cel.EqualIntOrStrings(%s, %s)", c.whole, b.cases.whole)
	}
	return or(and(c.condition, fn.compare(token.EQL, c.then, b).code), and(not(c.condition), fn.compare(token.EQL, c.otherwise, b).code))
}
