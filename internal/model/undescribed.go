package model

import (
	"go/types"
	"slices"

	"sigs.k8s.io/controller-tools/pkg/markers"
)

// HasFieldMarker reports whether any field that was read has a marker with one of the names.
func (m *Model) HasFieldMarker(names ...string) bool {
	for _, info := range m.Parser.Types {
		if slices.ContainsFunc(info.Fields, func(field markers.FieldInfo) bool {
			return slices.ContainsFunc(names, func(name string) bool { return len(field.Markers[name]) > 0 })
		}) {
			return true
		}
	}
	return false
}

// Undescribed returns the fields within the node's Go type that no node stands
// for: those that are never encoded, and those below a schemaless field. It
// leaves to the node's children what is within theirs.
func (n *Node) Undescribed() []*Decl {
	if n.Type == nil || n.Elem != nil {
		return nil
	}
	x := n.Kind.index
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.undescribed(n.Type, n, map[types.Type]bool{})
}

// undescribed returns the fields within t but for those of described, which may be nil.
func (x *index) undescribed(t types.Type, described *Node, seen map[types.Type]bool) []*Decl {
	if seen[t] {
		return nil
	}
	seen[t] = true
	x.declsOf(t) // This also indexes the type's fields.
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return x.undescribed(container.Elem(), described, seen)
	}
	declared := structOf(t)
	if declared == nil {
		return nil
	}
	var found []*Decl
	for variable := range declared.Fields() {
		decl := x.fieldDecls[variable.Pos()]
		switch {
		case described != nil && slices.Contains(described.Decls, decl):
			found = append(found, x.undescribed(variable.Type(), described, seen)...)
		case decl == nil, described != nil && slices.ContainsFunc(described.Properties, func(p *Node) bool { return slices.Contains(p.Decls, decl) }):
		case x.encodedStruct(declared).encodes(variable):
			found = append(append(found, decl), x.undescribed(variable.Type(), nil, seen)...)
		default:
			found = append(found, decl)
		}
	}
	return found
}

// encodes reports whether a field is encoded, or inlines one that is.
func (s *encodedStruct) encodes(variable *types.Var) bool {
	return slices.ContainsFunc(s.fields, func(f encodedField) bool { return f.variable == variable || slices.Contains(f.embedded, variable) })
}
