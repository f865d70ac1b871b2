package celtest

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crdwright/crdwright/internal/celgo/celtest/fixture"
)

// A generator writes random expressions of a wanted type over the fixture's spec.
// A few are still ill-typed, which the server's checker finds.
type generator struct {
	random *rand.Rand
	groups [][]production
	// objects has the fields of each object type, by its name.
	objects map[string]map[string]*apiservercel.DeclField
	// fields has what can be read from self.
	fields []term
}

// A term is a variable or a selection, with its type.
type term struct {
	source string
	typ    *types.Type
}

var scalarTypes = []*types.Type{
	types.IntType, types.StringType, types.BoolType, types.DynType, types.DoubleType,
	types.UintType, types.BytesType, types.TimestampType, types.DurationType,
}

var libraryTypes = []*types.Type{
	apiservercel.IPType, apiservercel.CIDRType, apiservercel.URLType, apiservercel.QuantityType, apiservercel.SemverType, apiservercel.FormatType,
}

func newGenerator(seed uint64, spec *site) *generator {
	g := &generator{
		random:  rand.New(rand.NewPCG(seed, 0)),
		groups:  slices.Concat(functionProductions(), syntaxProductions()),
		objects: map[string]map[string]*apiservercel.DeclField{},
	}
	for name, declared := range apiservercel.FieldTypeMap(spec.declType.TypeName(), spec.declType) {
		g.objects[name] = declared.Fields
	}
	g.fields = g.selections(term{"self", spec.declType.CelType()})
	return g
}

// selections lists the fields below an object, as values, optionals and presence tests.
func (g *generator) selections(object term) (terms []term) {
	fields := g.objects[object.typ.TypeName()]
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		field := term{object.source + "." + name, fields[name].Type.CelType()}
		terms = append(terms, field, term{object.source + ".?" + name, types.NewOptionalType(field.typ)})
		if !fields[name].Required {
			terms = append(terms, term{"has(" + field.source + ")", types.BoolType})
		}
		terms = append(terms, g.selections(field)...)
	}
	return terms
}

func (g *generator) oneIn(n int) bool {
	return g.random.IntN(n) == 0
}

func anyOf[T any](g *generator, choices []T) T {
	return choices[g.random.IntN(len(choices))]
}

func (g *generator) anyType() *types.Type {
	switch n := g.random.IntN(20); {
	case n < 12:
		return fixture.Pick(g.random, scalarTypes)
	case n < 13:
		return anyOf(g, libraryTypes)
	case n < 15:
		return types.NewListType(g.anyType())
	case n < 16:
		return anyOf(g, g.fields).typ
	}
	for {
		// Objects are the fixture's own, and often the items of a list or map.
		if typ := anyOf(g, g.fields).typ; typ.Kind() == types.ListKind || typ.Kind() == types.MapKind {
			return anyOf(g, []*types.Type{typ, typ.Parameters()[len(typ.Parameters())-1]})
		}
	}
}

// instantiate replaces the type parameters in typ, and picks those not yet bound.
func (g *generator) instantiate(typ *types.Type, bound map[string]*types.Type) *types.Type {
	name, parameters := typ.TypeName(), typ.Parameters()
	switch {
	case typ.Kind() == types.TypeParamKind:
		if bound[name] == nil && name == "K" {
			bound[name] = anyOf(g, []*types.Type{types.StringType, types.StringType, types.StringType, types.IntType, types.BoolType, types.UintType})
		} else if bound[name] == nil {
			bound[name] = g.anyType()
		}
		return bound[name]
	case typ.Kind() == types.ListKind:
		return types.NewListType(g.instantiate(parameters[0], bound))
	case typ.Kind() == types.MapKind:
		return types.NewMapType(g.instantiate(parameters[0], bound), g.instantiate(parameters[1], bound))
	case name == types.OptionalType.TypeName():
		return types.NewOptionalType(g.instantiate(parameters[0], bound))
	}
	return typ
}

// expression writes a value of typ with calls nested up to depth. variables are those of enclosing macros.
func (g *generator) expression(typ *types.Type, depth int, variables []term) string {
	if depth <= 0 || depth < 3 && g.oneIn(5) {
		return g.leaf(typ, variables)
	}
	for range 2000 {
		group := anyOf(g, g.groups)
		if len(group) == 0 {
			continue
		}
		p, bound := anyOf(g, group), map[string]*types.Type{}
		if unify(p.result, typ, bound) {
			return g.expand(p, bound, depth, variables)
		}
	}
	return g.leaf(typ, variables)
}

func (g *generator) expand(p production, bound map[string]*types.Type, depth int, variables []term) string {
	x, y := "x"+strconv.Itoa(depth), "y"+strconv.Itoa(depth)
	pieces := strings.Split(strings.NewReplacer("X,", x+",", "Y,", y+",").Replace(p.template), "$")
	source := pieces[0]
	for i, operand := range p.operands {
		scope := slices.Clip(variables)
		for _, variable := range []term{{x, operand.x}, {y, operand.y}} {
			if variable.typ != nil {
				variable.typ = g.instantiate(variable.typ, bound)
				scope = append(append(scope, variable), g.selections(variable)...)
			}
		}
		source += g.operand(g.instantiate(operand.typ, bound), operand.pool, depth-1, scope) + pieces[i+1]
	}
	return source
}

func (g *generator) operand(typ *types.Type, pool string, depth int, variables []term) string {
	switch {
	case pool != "" && g.oneIn(3):
		return strconv.Quote(fixture.Pick(g.random, fixture.Strings[pool]))
	case pool != "" && !g.oneIn(8):
		return "self." + pool
	case g.oneIn(30):
		return "dyn(" + g.expression(typ, depth, variables) + ")"
	case g.oneIn(60):
		return g.expression(types.DynType, depth, variables)
	}
	return g.expression(typ, depth, variables)
}

func (g *generator) leaf(typ *types.Type, variables []term) string {
	ofType := func(terms []term) []term {
		return slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return !t.typ.IsExactType(typ) })
	}
	if matches := ofType(variables); len(matches) > 0 && !g.oneIn(4) {
		return anyOf(g, matches).source
	}
	if matches := ofType(g.fields); len(matches) > 0 && (!g.oneIn(4) || typ.Kind() == types.StructKind) {
		if g.oneIn(20) {
			return strings.Replace(anyOf(g, matches).source, "self", "oldSelf", 1)
		}
		return anyOf(g, matches).source
	}
	return g.literal(typ, variables)
}

// constructors has the function and the pool that make a value from a string.
var constructors = map[string][2]string{
	types.TimestampType.TypeName():       {"timestamp", "instant"},
	types.DurationType.TypeName():        {"duration", "span"},
	apiservercel.IPType.TypeName():       {"ip", "ip"},
	apiservercel.CIDRType.TypeName():     {"cidr", "cidr"},
	apiservercel.URLType.TypeName():      {"url", "url"},
	apiservercel.QuantityType.TypeName(): {"quantity", "amount"},
	apiservercel.SemverType.TypeName():   {"semver", "version"},
}

func (g *generator) literal(typ *types.Type, variables []term) string {
	inner := func(i int) string { return g.leaf(typ.Parameters()[i], variables) }
	if constructor, ok := constructors[typ.TypeName()]; ok {
		return constructor[0] + "(" + g.operand(types.StringType, constructor[1], 0, variables) + ")"
	}
	switch typ.TypeName() {
	case "bool":
		return strconv.FormatBool(g.oneIn(2))
	case "int":
		return "(" + strconv.FormatInt(fixture.Pick(g.random, fixture.Ints), 10) + ")"
	case "uint":
		return anyOf(g, []string{"uint(self.u)", strconv.FormatUint(uint64(fixture.Pick(g.random, fixture.Ints)), 10) + "u"})
	case "double":
		return "(" + strconv.FormatFloat(fixture.Pick(g.random, fixture.Floats), 'e', -1, 64) + ")"
	case "string":
		return strconv.Quote(fixture.Pick(g.random, fixture.Strings[""]))
	case "bytes":
		return anyOf(g, []string{`b"a"`, `b""`, `b"abc"`, `b"\xff"`})
	case "list":
		items := make([]string, fixture.Pick(g.random, []int{2, 1, 2, 3, 0}))
		for i := range items {
			items[i] = inner(0)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case "map":
		return "{" + inner(0) + ": " + inner(1) + "}"
	case "optional_type":
		return anyOf(g, []string{"optional.of(" + inner(0) + ")", "optional.ofNonZeroValue(" + inner(0) + ")", "optional.none()"})
	case "dyn":
		if g.oneIn(5) {
			return "dyn(null)"
		}
		return "dyn(" + g.leaf(g.anyType(), variables) + ")"
	case apiservercel.FormatType.TypeName():
		return "format." + fixture.Pick(g.random, fixture.Strings["formatName"][:13]) + "()"
	}
	return g.item(typ)
}

// item reads an object that is in a list or map.
func (g *generator) item(typ *types.Type) string {
	for _, field := range g.fields {
		switch {
		case field.typ.IsExactType(types.NewListType(typ)):
			return field.source + anyOf(g, []string{"[0]", "[1]"})
		case field.typ.IsExactType(types.NewMapType(types.StringType, typ)):
			return field.source + anyOf(g, []string{".a", "[self.s]"})
		}
	}
	return "null"
}
