package celtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crdwright/crdwright/internal/celgo/celtest/fixture"
)

// valuesOfEachKind has a value for each way in which the interpreter holds one.
var valuesOfEachKind = []string{
	"null", "true", "1", "1u", "1.5", "'a'", "b'a'", "self.time", "duration('1s')", "type(1)",
	"optional.none()", "optional.of('a')", "optional.of(1)",
	"[]", "['a', 'b']", "[2, 1]", "[[1]]", "[dyn(1), dyn('a')]", "[dyn(null)]", "[optional.of(1)]", "[self.item]", "[1] + [2]",
	"self.defStrings", "self.?set.orValue([])", "self.?keyed.orValue([])", "{'a': 1}", "self.item",
	"ip('::1')", "cidr('::/0')", "url('/a')", "quantity('1')", "quantity('1').add(1)", "semver('1.0.0')", "format.uri()",
}

// TestDynamicOperands gives each operand of each function every kind of value, which a
// dyn lets through the checker.
func TestDynamicOperands(t *testing.T) {
	t.Parallel()
	spec := newSite(t, "spec", false)
	inTurn := fmt.Sprintf("[dyn(%s)][self.turn]", strings.Join(valuesOfEachKind, "), dyn("))
	var expressions []*expression
	for _, call := range callsWithHole() {
		e, err := spec.newExpression("dyn("+strings.Replace(call, "$", inTurn, 1)+")", call)
		must(t, err)
		expressions = append(expressions, e)
	}
	// The last turn is past the end, so that the operand fails.
	b := newBatch(t, compileCases(t, expressions), casesSeed, len(valuesOfEachKind)+1)
	b.compare(t, false)
	var counts tally
	counts.add(b)
	counts.log(t)
}

// callsWithHole writes each call of a function once for each operand, with a $ in its place.
func callsWithHole() (calls []string) {
	for _, p := range slices.Concat(functionProductions()...) {
		if strings.HasPrefix(p.template, "(") || strings.HasPrefix(p.template, "$[") {
			continue
		}
		for hole := range p.operands {
			pieces := strings.Split(p.template, "$")
			call := pieces[0]
			for i, operand := range p.operands {
				if i == hole {
					call += "$" + pieces[i+1]
				} else {
					call += ordinaryValue(operand.typ, operand.pool) + pieces[i+1]
				}
			}
			calls = append(calls, call)
		}
	}
	slices.Sort(calls)
	return slices.Compact(calls)
}

func ordinaryValue(typ *types.Type, pool string) string {
	if constructor, ok := constructors[typ.TypeName()]; ok {
		return constructor[0] + "(" + ordinaryValue(types.StringType, constructor[1]) + ")"
	}
	switch typ.TypeName() {
	case "string":
		return fmt.Sprintf("%q", fixture.Strings[pool][0])
	case "bool":
		return "true"
	case "list":
		return "[" + ordinaryValue(typ.Parameters()[0], "") + "]"
	case "optional_type":
		return "optional.none()"
	case apiservercel.FormatType.TypeName():
		return "format.uri()"
	}
	return "1"
}
