package difftest

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// maxListSize keeps clear of bounds that would slow every comparison.
const maxListSize = 130

// reach returns a slot for target under root, and adds the parents that it lacks.
func (m *maker) reach(root slot, target *node) slot {
	if target.parent == nil {
		return root
	}
	parent := m.reach(root, target.parent)
	candidates := slotsOf(parent, target)
	if len(candidates) == 0 {
		switch {
		case parent.node.Type == "array":
			parent.value = m.list(parent.node, max(1, int(valueOr(parent.node.ValueValidation.MinItems, 1))), 0)
		case parent.node.elem != nil:
			parent.value = Object{pick(m, words): m.value(target, 0)}
		default:
			parent.value = m.object(parent.node, m.checks(parent.node), 0)
		}
		parent.set(parent.value)
		candidates = slotsOf(parent, target)
	}
	return pick(m, candidates)
}

func slotsOf(parent slot, n *node) []slot {
	return slices.DeleteFunc(parent.children(), func(s slot) bool { return s.node != n })
}

// changeNear changes s or something below it, most often what the rule names.
func (m *maker) changeNear(s slot) {
	candidates := s.below()
	if named := slices.DeleteFunc(slices.Clone(candidates), func(s slot) bool { return !m.hints.names[s.node.name] }); len(named) > 0 && m.chance(85) {
		candidates = named
	}
	if s.set != nil && (len(candidates) == 0 || m.chance(25)) {
		m.change(s)
	} else if len(candidates) > 0 {
		m.change(pick(m, candidates))
	}
}

func (m *maker) change(s slot) {
	obj, isObject := s.value.(Object)
	switch choice := m.IntN(100); {
	case isObject && s.node.isMetadata():
		m.changeMetadata(obj)
	case isObject && s.node.XEmbeddedResource && choice < 50:
		m.changeEmbedded(obj)
	case choice < 3:
		s.set(nil)
	case choice < 8:
		s.set(zeroOf(s.node))
	case !s.present || choice < 45:
		s.set(m.value(s.node, m.IntN(3)))
	case s.remove != nil && choice < 60:
		s.remove()
	case choice < 63:
		s.set(m.anyJSON(2)) // Only Go types that hold raw JSON let this through.
	default:
		s.set(m.nudge(s.node, s.value))
	}
}

func zeroOf(n *node) any {
	return map[string]any{"object": Object{}, "array": []any{}, "string": "", "boolean": false, "integer": int64(0), "number": int64(0), "": int64(0)}[n.Type]
}

func (m *maker) changeEmbedded(obj Object) {
	switch key := pick(m, []string{"apiVersion", "kind", "metadata", "metadata"}); {
	case m.chance(20):
		delete(obj, key)
	case key == "metadata":
		meta := Object{}
		m.changeMetadata(meta)
		obj[key] = meta
	default:
		obj[key] = m.hintedText(&node{name: key}, pick(m, []string{"", "v1", "apps/v1", "a/b/c", "Job", "1st"}))
	}
}

// nudge moves a value to a boundary, or a little way.
func (m *maker) nudge(n *node, value any) any {
	switch value := value.(type) {
	case string:
		return m.edgeText(n, value)
	case bool:
		return !value
	case []any:
		return m.nudgeList(n, value)
	case Object:
		return m.nudgeObject(n, value)
	}
	return m.edgeNumber(n)
}

// edgeSize returns a size at or next to one of the bounds or a constant of the rule.
func (m *maker) edgeSize(low, high *int64) (int, bool) {
	bounds := []*int64{low, high}
	if len(m.hints.numbers) > 0 {
		bounds = append(bounds, new(int64(pick(m, m.hints.numbers))))
	}
	bound := pick(m, bounds)
	if bound == nil || *bound >= maxListSize || m.chance(50) {
		return 0, false
	}
	return max(0, int(*bound)+m.IntN(3)-1), true
}

func (m *maker) nudgeList(n *node, items []any) []any {
	checks := m.checks(n)
	if size, ok := m.edgeSize(checks.MinItems, checks.MaxItems); ok {
		return m.list(n, size, 0)
	}
	if len(items) == 0 || m.chance(25) {
		return slices.Insert(items, m.IntN(len(items)+1), m.list(n, 1, 1)...)
	}
	i, j := m.IntN(len(items)), m.IntN(len(items))
	switch m.IntN(4) {
	case 0:
		return slices.Delete(items, i, i+1)
	case 1:
		slices.Reverse(items)
		return items
	}
	return slices.Insert(items, j, runtime.DeepCopyJSONValue(items[i]))
}

func (m *maker) nudgeObject(n *node, obj Object) Object {
	size, ok := m.edgeSize(n.ValueValidation.MinProperties, n.ValueValidation.MaxProperties)
	if !ok {
		size = len(obj) + 1
	}
	m.grow(n, obj, size)
	for len(obj) > size {
		delete(obj, pick(m, slices.Sorted(maps.Keys(obj))))
	}
	return obj
}

// repair makes new values where the server found fault.
func (m *maker) repair(root slot, errs field.ErrorList) {
	for _, s := range root.below() {
		i := slices.IndexFunc(errs, func(err *field.Error) bool { return err.Field == s.path })
		switch {
		case i < 0:
		case len(s.node.rules) > 0 && errs[i].Type == field.ErrorTypeInvalid:
			aim := m.hints
			m.hints = pick(m, s.node.rules).hints
			m.changeNear(s)
			m.hints = aim
		default:
			s.set(m.value(s.node, m.IntN(2))) // Go may omit a struct with nothing optional set.
		}
	}
}
