package difftest

import (
	"fmt"
	"maps"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// node is a node of the schema that knows its place.
type node struct {
	*structuralschema.Structural
	parent *node
	// name is that of the property, which items and map values share.
	name       string
	properties []*node
	elem       *node
	rules      []*rule
}

func newNode(schema *structuralschema.Structural, parent *node, name string) *node {
	n := &node{Structural: schema, parent: parent, name: name}
	if n.ValueValidation == nil {
		withChecks := *schema
		withChecks.ValueValidation = &structuralschema.ValueValidation{}
		n.Structural = &withChecks
	}
	for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
		n.properties = append(n.properties, newNode(new(schema.Properties[key]), n, key))
	}
	if schema.Items != nil {
		n.elem = newNode(schema.Items, n, name)
	} else if values := schema.AdditionalProperties; values != nil && values.Structural != nil {
		n.elem = newNode(values.Structural, n, name)
	}
	return n
}

// all returns n and the nodes below it.
func (n *node) all() []*node {
	nodes := []*node{n}
	for _, property := range n.properties {
		nodes = append(nodes, property.all()...)
	}
	if n.elem != nil {
		nodes = append(nodes, n.elem.all()...)
	}
	return nodes
}

func (n *node) isResource() bool { return n.parent == nil || n.XEmbeddedResource }

func (n *node) isMetadata() bool {
	return n.name == "metadata" && n.parent.isResource() && n.parent.elem != n
}

// isRootType reports whether n is the apiVersion or kind that a client fills in.
func (n *node) isRootType() bool {
	return n.parent != nil && n.parent.parent == nil && (n.name == "apiVersion" || n.name == "kind")
}

func (n *node) inStatus() bool {
	return n.parent != nil && (n.parent.parent == nil && n.name == "status" || n.parent.inStatus())
}

// slot is a place in an object where a value is, or could be.
type slot struct {
	node *node
	// path is as in the server's schema errors.
	path    string
	value   any
	present bool
	set     func(value any)
	// remove is nil for the root and for items.
	remove func()
}

func rootSlot(n *node, obj Object) slot {
	return slot{node: n, value: obj, present: true}
}

func (s slot) entry(n *node, key string) slot {
	obj, _ := s.value.(Object)
	value, present := obj[key]
	if s.path != "" {
		s.path += "."
	}
	return slot{n, s.path + key, value, present, func(v any) { obj[key] = v }, func() { delete(obj, key) }}
}

func (s slot) children() []slot {
	var slots []slot
	switch value := s.value.(type) {
	case Object:
		for _, property := range s.node.properties {
			if !property.isRootType() {
				slots = append(slots, s.entry(property, property.name))
			}
		}
		if s.node.elem != nil {
			for _, key := range slices.Sorted(maps.Keys(value)) {
				slots = append(slots, s.entry(s.node.elem, key))
			}
		}
	case []any:
		for i := 0; s.node.elem != nil && i < len(value); i++ {
			slots = append(slots, slot{s.node.elem, fmt.Sprintf("%s[%d]", s.path, i), value[i], true, func(v any) { value[i] = v }, nil})
		}
	}
	return slots
}

// below returns the slots under s, down to the absent properties of present objects.
func (s slot) below() []slot {
	var slots []slot
	for _, child := range s.children() {
		slots = append(append(slots, child), child.below()...)
	}
	return slots
}
