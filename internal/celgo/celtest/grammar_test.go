package celtest

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// A production is one way to write an expression of a type.
type production struct {
	result *types.Type
	// template has a $ for each operand, and X and Y for the variables that it binds.
	template string
	operands []operand
}

type operand struct {
	typ *types.Type
	// pool names the strings that make sense here.
	pool string
	// x and y are the types of the variables that the operand sees, if any.
	x, y *types.Type
}

// textPools has, for a function, the pool of each of its string operands in turn.
var textPools = map[string][]string{
	"ip": {"ip"}, "isIP": {"ip"}, "ip.isCanonical": {"ip"}, "containsIP": {"ip"},
	"cidr": {"cidr"}, "isCIDR": {"cidr"}, "containsCIDR": {"cidr"},
	"url": {"url"}, "isURL": {"url"}, "quantity": {"amount"}, "isQuantity": {"amount"},
	"semver": {"version"}, "isSemver": {"version"}, "format.named": {"formatName"}, "validate": {"label"},
	"matches": {"", "pattern"}, "find": {"", "pattern"}, "findAll": {"", "pattern"}, "format": {"template"},
	"int": {"number"}, "uint": {"number"}, "double": {"number"}, "bool": {"number"},
	"duration": {"span"}, "timestamp": {"instant"},
}

// functionProductions has a group for each function that the server declares, so
// that a new one is generated without a change here.
func functionProductions() (groups [][]production) {
	functions, callable := baseEnvs.StoredExpressionsEnv().Functions(), callableOverloads()
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		var group []production
		for _, overload := range functions[name].OverloadDecls() {
			template, writable := callTemplate(name, overload)
			if writable && callable[overload.ID()] && !functions[name].IsDeclarationDisabled() {
				group = append(group, production{overload.ResultType(), template, operandsOf(name, overload)})
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// callTemplate is not writable for a function that only macros and selections call.
func callTemplate(name string, overload *decls.OverloadDecl) (template string, writable bool) {
	holes := slices.Repeat([]string{"$"}, len(overload.ArgTypes()))
	symbol, isOperator := operators.FindReverse(name)
	switch {
	case name == operators.Conditional:
		return "($ ? $ : $)", true
	case name == operators.Index:
		return "$[$]", true
	case name == operators.OptIndex:
		return "$[?$]", true
	case isOperator && symbol != "" && len(holes) == 1:
		return "(" + symbol + "$)", true
	case isOperator && symbol != "":
		return "($ " + symbol + " $)", true
	case isOperator || strings.Contains(name, "@"):
		return "", false
	case overload.IsMemberFunction():
		return "$." + name + "(" + strings.Join(holes[1:], ", ") + ")", true
	}
	return name + "(" + strings.Join(holes, ", ") + ")", true
}

func operandsOf(function string, overload *decls.OverloadDecl) []operand {
	pools := textPools[function]
	if strings.HasPrefix(overload.ID(), "timestamp_to_") {
		pools = []string{"zone"}
	}
	operands := make([]operand, len(overload.ArgTypes()))
	for i, typ := range overload.ArgTypes() {
		operands[i].typ = typ
		if typ.Kind() == types.StringKind && len(pools) > 0 {
			operands[i].pool, pools = pools[0], pools[1:]
		}
	}
	return operands
}

// syntaxProductions has the macros and literals, each as a group of its own.
func syntaxProductions() (groups [][]production) {
	a, b, key := types.NewTypeParamType("A"), types.NewTypeParamType("B"), types.NewTypeParamType("K")
	boolean, list, optional := types.BoolType, types.NewListType, types.NewOptionalType
	of := func(typ *types.Type) operand { return operand{typ: typ} }
	add := func(result *types.Type, template string, operands ...operand) {
		groups = append(groups, []production{{result, template, operands}})
	}

	for _, ranged := range []struct{ over, first, index, item *types.Type }{
		{list(a), a, types.IntType, a},
		{types.NewMapType(key, a), key, key, a},
	} {
		over := of(ranged.over)
		one := func(typ *types.Type) operand { return operand{typ: typ, x: ranged.first} }
		two := func(typ *types.Type) operand { return operand{typ: typ, x: ranged.index, y: ranged.item} }
		for _, quantifier := range []string{"all", "exists", "exists_one"} {
			add(boolean, "$."+quantifier+"(X, $)", over, one(boolean))
			add(boolean, "$."+quantifier+"(X, Y, $)", over, two(boolean))
		}
		add(list(ranged.first), "$.filter(X, $)", over, one(boolean))
		add(list(b), "$.map(X, $)", over, one(b))
		add(list(b), "$.map(X, $, $)", over, one(boolean), one(b))
		add(list(b), "$.transformList(X, Y, $)", over, two(b))
		add(list(b), "$.transformList(X, Y, $, $)", over, two(boolean), two(b))
		add(types.NewMapType(ranged.index, b), "$.transformMap(X, Y, $)", over, two(b))
		add(types.NewMapType(ranged.index, b), "$.transformMap(X, Y, $, $)", over, two(boolean), two(b))
		add(types.NewMapType(key, b), "$.transformMapEntry(X, Y, {$: $})", over, two(key), two(b))
	}
	add(list(a), "$.sortBy(X, $)", of(list(a)), operand{typ: key, x: a})
	add(optional(b), "$.optMap(X, $)", of(optional(a)), operand{typ: b, x: a})
	add(optional(b), "$.optFlatMap(X, $)", of(optional(a)), operand{typ: optional(b), x: a})

	add(list(a), "[$]", of(a))
	add(list(a), "[$, $, $]", of(a), of(a), of(a))
	add(list(a), "[?$, $]", of(optional(a)), of(a))
	// With more than two entries, the server's walk of a map misses some orders.
	add(types.NewMapType(key, a), "{$: $, $: $}", of(key), of(a), of(key), of(a))
	add(types.NewMapType(key, a), "{?$: $}", of(key), of(optional(a)))

	byString := of(types.NewMapType(types.StringType, a))
	add(a, "$.a", byString)
	add(optional(a), "$.?b", byString)
	add(boolean, "has($.a)", byString)
	add(types.DynType, "$.name", of(types.DynType))
	add(boolean, "has($.note)", of(types.DynType))
	add(boolean, "(type($) == type($))", of(a), of(b))

	add(types.StringType, "'%s, %d'.format([$, $])", of(a), of(types.IntType))
	add(types.StringType, "'%.2f %e %x'.format([$, $, $])", of(types.DoubleType), of(types.DoubleType), of(types.StringType))
	return groups
}

// unify binds the parameters in pattern so that it is typ, if it can be.
func unify(pattern, typ *types.Type, bound map[string]*types.Type) bool {
	if pattern.Kind() == types.TypeParamKind {
		if earlier, ok := bound[pattern.TypeName()]; ok {
			return earlier.IsExactType(typ)
		}
		bound[pattern.TypeName()] = typ
		return true
	}
	return pattern.TypeName() == typ.TypeName() &&
		slices.EqualFunc(pattern.Parameters(), typ.Parameters(), func(p, t *types.Type) bool { return unify(p, t, bound) })
}
