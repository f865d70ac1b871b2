package expand

import (
	"slices"

	"github.com/crdwright/crdwright/internal/checkgo"
	"github.com/crdwright/crdwright/internal/model"
)

// changes is what expansion may do to an object, which decides the checks that
// must run again. No other check runs, so an old fault elsewhere stops nothing.
type changes struct {
	// rebuilt has the nodes all of whose checks run: expanded strings, and the
	// lists and maps of an `into` target.
	rebuilt map[*model.Node]bool
	// holders has the rebuilt nodes and their ancestors.
	holders map[*model.Node]bool
	// toggled has the properties that may appear or disappear.
	toggled map[*model.Node]bool
}

func changesOf(p *plan) *changes {
	c := &changes{rebuilt: map[*model.Node]bool{}, holders: map[*model.Node]bool{}, toggled: map[*model.Node]bool{}}
	for _, t := range p.templates {
		c.rebuilt[leaf(t.result)] = true
		for n := t.result; n != nil && t.role == into; n = n.Elem {
			c.rebuilt[n] = true
		}
		for _, n := range lineage(leaf(t.result)) {
			c.holders[n] = true
		}
		c.toggled[t.result] = c.toggled[t.result] || t.role == into
	}
	for n := range c.holders {
		c.toggled[n] = c.toggled[n] || c.mayVanish(n)
	}
	return c
}

// mayVanish reports whether expansion can give a property a value that encoding/json omits.
func (c *changes) mayVanish(n *model.Node) bool {
	if n.Field == nil {
		return false
	}
	omitsZero := n.Field.OmitZero || n.Field.OmitEmpty && n.Form == model.String
	return n.Field.OmitZero && model.HasMethod(n.Type, "IsZero") || omitsZero && c.mayBecomeZero(n)
}

func (c *changes) mayBecomeZero(n *model.Node) bool {
	return c.holders[n] && !n.IsPointer() && (n.Form == model.String || slices.ContainsFunc(n.Properties, c.mayBecomeZero))
}

// affect reports whether the verdict of a check may change.
func (c *changes) affect(check checkgo.Check) bool {
	switch n := check.Node; check.Aspect {
	case checkgo.Keywords:
		counted := n.Schema.MinProperties != nil || n.Schema.MaxProperties != nil || len(n.Schema.AllOf) > 0
		return c.rebuilt[n] || c.holders[n] && len(n.Schema.Enum) > 0 ||
			counted && slices.ContainsFunc(n.Properties, func(property *model.Node) bool { return c.toggled[property] })
	case checkgo.Presence:
		return c.toggled[n]
	case checkgo.Uniqueness:
		// The keys of a map list are never expanded.
		return c.holders[n] && n.ListType() == "set"
	case checkgo.Rule:
		return c.seenBy(n, check.Rule)
	default:
		return false
	}
}

// seenBy reports whether the verdict of one of n's rules may change.
func (c *changes) seenBy(n *model.Node, rule string) bool {
	if !c.holders[n] || c.rebuilt[n] {
		return c.rebuilt[n]
	}
	read := readsOf(n, rule)
	return slices.ContainsFunc(slices.Collect(n.All()), func(below *model.Node) bool {
		return c.rebuilt[below] && read.value(below) || c.toggled[below] && read.presence[below]
	})
}
