package difftest

import (
	"math"
	"math/rand/v2"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime"
)

// maker makes values for the nodes of a schema.
type maker struct {
	*rand.Rand
	// hints come from the rule that is being aimed at.
	hints *hints
	// recent holds the last scalars made for each property name. Reusing them
	// makes the equal values and duplicates that rules look for.
	recent   map[string][]any
	patterns map[string]*pattern
}

func pick[T any](m *maker, choices []T) T { return choices[m.IntN(len(choices))] }

func (m *maker) chance(percent int) bool { return m.IntN(100) < percent }

// checks returns the constraints of n, with those of allOf and of one branch
// each of anyOf and oneOf folded in.
func (m *maker) checks(n *node) structuralschema.ValueValidation {
	checks := *n.ValueValidation
	branches := slices.Clone(checks.AllOf)
	for _, choices := range [][]structuralschema.NestedValueValidation{checks.AnyOf, checks.OneOf} {
		if len(choices) > 0 {
			branches = append(branches, pick(m, choices))
		}
	}
	m.Shuffle(len(branches), func(i, j int) { branches[i], branches[j] = branches[j], branches[i] })
	for _, branch := range branches {
		adopt(&checks.Pattern, branch.Pattern)
		adopt(&checks.Format, branch.Format)
		adopt(&checks.MinLength, branch.MinLength)
		adopt(&checks.MaxLength, branch.MaxLength)
		adopt(&checks.Minimum, branch.Minimum)
		adopt(&checks.Maximum, branch.Maximum)
		adopt(&checks.MinItems, branch.MinItems)
		adopt(&checks.MaxItems, branch.MaxItems)
		checks.Required = slices.Concat(checks.Required, branch.Required)
		if branch.Enum != nil {
			checks.Enum = branch.Enum
		}
	}
	return checks
}

func adopt[T comparable](target *T, value T) {
	var zero T
	if value != zero {
		*target = value
	}
}

func valueOr[T any](pointer *T, fallback T) T {
	if pointer == nil {
		return fallback
	}
	return *pointer
}

// value returns what probably passes the schema checks of n. Optional
// properties are set down to the given depth.
func (m *maker) value(n *node, depth int) any {
	checks := m.checks(n)
	switch {
	case n.parent != nil && n.isMetadata():
		return Object{"name": "sample"}
	case len(checks.Enum) > 0:
		return m.enumValue(n, checks.Enum)
	case n.Type == "object":
		return m.object(n, checks, depth)
	case n.Type == "array":
		size := max(valueOr(checks.MinItems, 0), int64(1+m.IntN(min(depth, 2)+1)))
		return m.list(n, int(min(size, valueOr(checks.MaxItems, size))), depth)
	case n.Type == "boolean":
		return m.chance(50)
	case n.Type == "" && !n.XIntOrString:
		return m.anyJSON(2)
	}
	if recent := m.recent[n.name+n.Type]; len(recent) > 0 && m.chance(20) {
		return pick(m, recent)
	}
	var scalar any
	if n.Type == "string" || n.XIntOrString && m.chance(50) {
		scalar = m.text(n, checks)
	} else {
		scalar = m.number(n, checks)
	}
	recent := m.recent[n.name+n.Type]
	m.recent[n.name+n.Type] = append(recent[max(0, len(recent)-3):], scalar)
	return scalar
}

func (m *maker) enumValue(n *node, enum []structuralschema.JSON) any {
	if literals := m.hints.textsFor(n); len(literals) > 0 && m.chance(50) {
		wanted := pick(m, literals)
		if slices.ContainsFunc(enum, func(member structuralschema.JSON) bool { return member.Object == wanted }) {
			return wanted
		}
	}
	return runtime.DeepCopyJSONValue(pick(m, enum).Object)
}

func (m *maker) object(n *node, checks structuralschema.ValueValidation, depth int) Object {
	obj := Object{}
	for _, property := range n.properties {
		optional := depth > 0 && m.IntN(len(n.properties)+2) < 2 || m.hints.names[property.name] && m.chance(55)
		if !property.isRootType() && (optional || slices.Contains(checks.Required, property.name)) {
			obj[property.name] = m.value(property, max(depth-1, 0))
		}
	}
	if n.XEmbeddedResource {
		obj["apiVersion"], obj["kind"] = "v1", "Pod"
	}
	size := int(valueOr(checks.MinProperties, 0))
	if n.elem != nil || n.XPreserveUnknownFields {
		size = max(size, min(len(obj)+m.IntN(3), int(valueOr(checks.MaxProperties, math.MaxInt32))))
	}
	m.grow(n, obj, size)
	return obj
}

// grow tries to give obj so many entries.
func (m *maker) grow(n *node, obj Object, size int) {
	for tries := 0; len(obj) < size && tries < 2*size+5; tries++ {
		switch {
		case n.elem != nil:
			obj[m.key(n, len(obj))] = m.value(n.elem, 1)
		case len(n.properties) == 0 || n.XPreserveUnknownFields && m.chance(50):
			obj[m.key(n, len(obj))] = m.anyJSON(1)
		default:
			if property := pick(m, n.properties); !property.isRootType() {
				obj[property.name] = m.value(property, 0)
			}
		}
	}
}

// list tries to avoid the duplicates that the list type forbids.
func (m *maker) list(n *node, size, depth int) []any {
	items := []any{}
	seen := map[string]bool{}
	for tries := 0; n.elem != nil && len(items) < size; tries++ {
		item := m.value(n.elem, depth)
		identity := show(item)
		if entry, ok := item.(Object); ok && len(n.XListMapKeys) > 0 {
			identity = ""
			for _, key := range n.XListMapKeys {
				identity += show(entry[key])
			}
		}
		if !seen[identity] || valueOr(n.XListType, "atomic") == "atomic" || tries > 4*size {
			seen[identity] = true
			items = append(items, item)
		}
	}
	return items
}

func (m *maker) anyJSON(depth int) any {
	switch choice := m.IntN(8); {
	case depth > 0 && choice < 3:
		return Object{pick(m, words): m.anyJSON(depth - 1)}
	case depth > 0 && choice == 3:
		return []any{m.anyJSON(depth - 1), m.anyJSON(depth - 1)}
	}
	return pick(m, []any{nil, true, int64(0), int64(7), 1.5, "", "a", "b"})
}

// number returns one within the bounds, often next to one of them or to a constant of the rule.
func (m *maker) number(n *node, checks structuralschema.ValueValidation) any {
	low, high := valueOr(checks.Minimum, math.MinInt32), valueOr(checks.Maximum, math.MaxInt32)
	if checks.ExclusiveMinimum {
		low++
	}
	if checks.ExclusiveMaximum {
		high--
	}
	x := float64(m.IntN(12))
	switch {
	case len(m.hints.numbers) > 0 && m.chance(50):
		x = pick(m, m.hints.numbers) + float64(m.IntN(3)-1)
	case m.chance(20):
		x = pick(m, []float64{valueOr(checks.Minimum, 0), valueOr(checks.Maximum, 100)})
	}
	if n.Type == "number" && m.chance(50) {
		x += pick(m, []float64{0.1, 0.25, 0.5})
	}
	x = min(max(x, low), high)
	if checks.MultipleOf != nil {
		x = math.Ceil(x / *checks.MultipleOf) * *checks.MultipleOf
	}
	return asJSONNumber(n, x)
}

// edgeNumber returns one at or just past a bound of the schema or of a Go type.
func (m *maker) edgeNumber(n *node) any {
	checks := m.checks(n)
	if bound := pick(m, []*float64{checks.Minimum, checks.Maximum, checks.MultipleOf}); bound != nil {
		return asJSONNumber(n, *bound+pick(m, []float64{-1, 0, 0, 1, -0.001, 0.001}))
	}
	if n.Type == "number" && m.chance(50) {
		return pick(m, []float64{1e21, -1e-7, 1e300, 0.1 + 0.2, 1 << 53, 1 << 63, math.MaxFloat32})
	}
	return pick(m, []int64{0, 0, -1, 1, 127, 255, math.MaxInt32, math.MinInt32, math.MaxInt32 + 1, math.MaxUint32, 1<<53 + 1, math.MaxInt64, math.MinInt64})
}

func asJSONNumber(n *node, x float64) any {
	if n.Type == "number" && x != math.Trunc(x) || math.Abs(x) >= 1<<63 {
		return x
	}
	return int64(x)
}
