// Package expand gives the +expand:env markers their meaning: it refuses misuses,
// rewrites schemas to admit templates, and writes the Go that expands them.
package expand

import (
	"github.com/crdwright/crdwright/internal/model"
)

// A plan says what expansion does to the nodes of a kind's Declared tree.
type plan struct {
	kind *model.Kind
	// templates and sources are keyed by the node of their field.
	templates map[*model.Node]*template
	sources   map[*model.Node]*variableSource
	refusals  []*refusal
}

// A template is a field whose strings are expanded.
type template struct {
	directive
	field *model.Node
	// result is the field that holds the expanded strings: field, or its `into` target.
	result *model.Node
	// of is set on the value field of a source's entries.
	of *variableSource
}

// A variableSource is a list whose entries define variables.
type variableSource struct {
	directive
	// valueFrom and flag may be nil.
	entry, name, value, valueFrom, flag *model.Node
}

func newPlan(kind *model.Kind) *plan {
	p := &plan{kind: kind, templates: map[*model.Node]*template{}, sources: map[*model.Node]*variableSource{}}
	for n := range kind.Declared.All() {
		if written := expandMarkers(n); len(written) > 0 {
			if refused := p.add(n, written); refused != nil {
				p.refusals = append(p.refusals, refused)
			}
		}
	}
	return p
}

func (p *plan) empty() bool {
	return len(p.templates) == 0
}

func (p *plan) add(n *model.Node, written []model.Marker) *refusal {
	d, refused := readDirective(written)
	if refused == nil {
		refused = d.checkPlace(n)
	}
	switch {
	case refused != nil:
		return refused
	case d.role == source:
		return p.addSource(n, d)
	case d.role == into:
		return p.addInto(n, d)
	}
	return p.addInPlace(&template{directive: d, field: n, result: n})
}

func (p *plan) addInPlace(t *template) *refusal {
	if refused := t.checkInPlace(); refused != nil {
		return refused
	}
	// A source is planned before the fields of its entries, which may add `strict`.
	if earlier := p.templates[t.field]; earlier != nil {
		t.of = earlier.of
	}
	p.templates[t.field] = t
	return nil
}

func (p *plan) addInto(n *model.Node, d directive) *refusal {
	t := &template{directive: d, field: n, result: n.Parent.Property(d.argument)}
	if t.result == nil {
		return d.refuse("%s has no field with the JSON name %q%s", n.Parent.Label(), d.argument,
			suggestField(n.Parent, d.argument, "name the sibling that is to receive the result"))
	}
	if refused := t.checkInto(); refused != nil {
		return refused
	}
	if earlier := p.templates[n]; earlier != nil {
		return d.refuse("this is the value of a source's entries, which is expanded in place; remove the marker")
	}
	for _, sibling := range n.Parent.Properties {
		if rival := p.templates[sibling]; rival != nil && rival.role == into && rival.result == t.result {
			return d.refuse("%s already expands into %s; give each field one template", sibling.Name, t.result.Name)
		}
	}
	p.templates[n] = t
	return nil
}

func (p *plan) addSource(n *model.Node, d directive) *refusal {
	s := &variableSource{directive: d, entry: n.Elem}
	if s.entry != nil {
		s.name, s.value, s.valueFrom = s.entry.Property("name"), s.entry.Property("value"), s.entry.Property("valueFrom")
		s.flag = s.entry.Property(d.argument)
	}
	if refused := s.check(n); refused != nil {
		return refused
	}
	d.role = inPlace
	if refused := p.addInPlace(&template{directive: d, field: s.value, result: s.value, of: s}); refused != nil {
		return refused
	}
	p.sources[n] = s
	return nil
}

// below returns the templates at or below n, in the order of the schema.
func (p *plan) below(n *model.Node) []*template {
	var found []*template
	for node := range n.All() {
		if t := p.templates[node]; t != nil {
			found = append(found, t)
		}
	}
	return found
}

// leaf returns what a field holds inside all its lists and maps.
func leaf(field *model.Node) *model.Node {
	for field.Elem != nil {
		field = field.Elem
	}
	return field
}

// lineage returns n and its ancestors, the root last.
func lineage(n *model.Node) []*model.Node {
	var nodes []*model.Node
	for ; n != nil; n = n.Parent {
		nodes = append(nodes, n)
	}
	return nodes
}

// Cause returns the expand marker for which the schema of n admits a template.
func Cause(n *model.Node) (model.Marker, bool) {
	if n.Form != model.String {
		return model.Marker{}, false
	}
	field := n
	for field.Name == "" && field.Parent != nil {
		field = field.Parent
	}
	if d, ok := directiveOf(field); ok {
		return d.marker, d.role == inPlace
	}
	if list := sourceHolding(n); list != nil && n.Name == "value" {
		d, _ := directiveOf(list)
		return d.marker, true
	}
	return model.Marker{}, false
}

func directiveOf(n *model.Node) (directive, bool) {
	written := expandMarkers(n)
	if len(written) == 0 {
		return directive{}, false
	}
	d, refused := readDirective(written)
	return d, refused == nil
}

// sourceHolding returns the source of whose entries n is a field, or nil.
func sourceHolding(n *model.Node) *model.Node {
	if n.Parent == nil || n.Parent.Parent == nil || n.Parent.Parent.Elem != n.Parent {
		return nil
	}
	if d, ok := directiveOf(n.Parent.Parent); ok && d.role == source {
		return n.Parent.Parent
	}
	return nil
}

// SourceValues returns the fields that hold the values of the kind's own variables.
func SourceValues(kind *model.Kind) []*model.Node {
	var values []*model.Node
	sources := newPlan(kind).sources
	for n := range kind.Declared.All() {
		if source := sources[n]; source != nil {
			values = append(values, source.value)
		}
	}
	return values
}
