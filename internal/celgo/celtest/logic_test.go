package celtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"
)

// Real rules test the same few fields over and over, and the compiler draws conclusions
// from that. The general grammar seldom names a field twice, so these are written apart.

// fewFields picks the fields of one rule.
func (g *generator) fewFields() (terms []term) {
	names := []string{
		"s", "omitS", "optS", "defS", "nullS", "i", "small", "optI", "defI", "omitI", "optB", "defB", "optF", "port", "optPort",
		"optItem", "defItem", "strings", "defStrings", "smalls", "ports", "items", "refs", "matrix", "labels", "counts", "pointers", "blobs",
	}
	for range 3 {
		source := "self." + anyOf(g, names)
		terms = append(terms, g.fields[slices.IndexFunc(g.fields, func(t term) bool { return t.source == source })])
	}
	return terms
}

// logic writes a rule of tests on terms, with operators nested up to depth.
func (g *generator) logic(depth int, terms []term) string {
	if depth == 0 {
		return g.test(anyOf(g, terms), 0, terms)
	}
	inner := func() string { return g.logic(depth-1-g.random.IntN(min(depth, 2)), terms) }
	switch g.random.IntN(12) {
	case 0, 1, 2:
		return "(" + inner() + " && " + inner() + ")"
	case 3, 4, 5:
		return "(" + inner() + " || " + inner() + ")"
	case 6:
		return "!" + inner()
	case 7:
		return "(" + inner() + " ? " + inner() + " : " + anyOf(g, []string{"true", "false", inner()}) + ")"
	case 8:
		return "(" + inner() + anyOf(g, []string{" == ", " != "}) + inner() + ")"
	case 9:
		return "((" + inner() + " ? 1 : 0) + (" + inner() + " ? 2 : 0) <= 1)"
	}
	return g.test(anyOf(g, terms), depth, terms)
}

// test writes a condition on one term, in parentheses.
func (g *generator) test(t term, depth int, terms []term) string {
	if isField := strings.Contains(t.source, ".") && !strings.HasSuffix(t.source, "]"); isField && g.oneIn(4) {
		return "has(" + t.source + ")"
	}
	operator, number := anyOf(g, []string{" == ", " != ", " < ", " <= ", " > ", " >= "}), strconv.Itoa(g.random.IntN(3))
	var tests []string
	switch t.typ.Kind() {
	case types.BoolKind:
		tests = []string{"$"}
	case types.IntKind, types.DoubleKind:
		tests = []string{"dyn($)" + operator + number, "6 / int($)" + operator + number, "int($) in [0, 1]"}
	case types.StringKind, types.BytesKind:
		tests = []string{"string($) == 'a'", "string($) != ''", "$.size()" + operator + number, "string($) in ['a', 'b']"}
	case types.DynKind:
		tests = []string{"type($) == int", "type($) == string", "$" + operator + number, "$ == 'a'", "$.size() > 1"}
	case types.StructKind:
		fields := slices.DeleteFunc(g.selections(t), func(field term) bool { return strings.ContainsAny(field.source, "?(") })
		return g.test(anyOf(g, fields), depth, terms)
	default:
		return g.collectionTest(t, operator+number, depth, terms)
	}
	for _, other := range terms {
		if other.typ.IsExactType(t.typ) {
			tests = append(tests, "$"+operator+other.source)
		}
	}
	return "(" + strings.ReplaceAll(anyOf(g, tests), "$", t.source) + ")"
}

func (g *generator) collectionTest(t term, limit string, depth int, terms []term) string {
	parameters, key := t.typ.Parameters(), anyOf(g, []string{"0", "1"})
	item := parameters[len(parameters)-1]
	if t.typ.Kind() == types.MapKind {
		key = anyOf(g, []string{"'a'", "'b'"})
	}
	switch {
	case depth > 0:
	case g.oneIn(2):
		return "(" + t.source + ".size()" + limit + ")"
	default:
		return g.test(term{t.source + "[" + key + "]", item}, 0, terms)
	}
	x := term{"x" + strconv.Itoa(depth), parameters[0]}
	inLoop := []term{x, x, anyOf(g, terms)}
	if t.typ.Kind() == types.MapKind {
		inLoop[1] = term{t.source + "[" + x.source + "]", item}
	}
	macro := anyOf(g, []string{"all(%s, %s)", "exists(%s, %s)", "exists_one(%s, %s)", "filter(%s, %s).size()" + limit, "map(%s, %s).exists(y, y)"})
	return "(" + t.source + "." + fmt.Sprintf(macro, x.source, g.logic(depth-1, inLoop)) + ")"
}
