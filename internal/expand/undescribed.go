package expand

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"strings"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/markers"
)

// marked has the place of an expand marker for each Go field with one, keyed by
// the position of the field's name.
type marked map[token.Pos]token.Position

func markedFields(m *model.Model) marked {
	found := marked{}
	for ident, info := range m.Parser.Types {
		for _, field := range info.Fields {
			if !hasExpandMarker(field.Markers) {
				continue
			}
			pos := ident.Package.Fset.Position(markerPos(field.RawField))
			found[field.RawField.Pos()] = pos
			for _, name := range field.RawField.Names {
				found[name.Pos()] = pos
			}
		}
	}
	return found
}

func markerPos(field *ast.Field) token.Pos {
	if field.Doc != nil {
		for _, comment := range field.Doc.List {
			if i := strings.Index(comment.Text, "+"+markers.ExpandEnv); i >= 0 {
				return comment.Pos() + token.Pos(i)
			}
		}
	}
	return field.Pos()
}

// refuseUndescribed finds the markers that no node of the kind has, although
// its Go type holds their fields. They would otherwise do nothing, in silence.
func (m marked) refuseUndescribed(kind *model.Kind) []*refusal {
	var refusals []*refusal
	for n := range kind.Declared.All() {
		if n.Type == nil || n.Elem != nil {
			continue
		}
		for _, pos := range m.hiddenIn(n.Type, n, map[types.Type]bool{}) {
			refusals = append(refusals, &refusal{pos, "this expand marker is on a field that the schema does not describe, so nothing could be checked or expanded; " +
				"give the field a JSON name, and keep it out of schemaless fields and types with a custom marshaler"})
		}
	}
	return refusals
}

// hiddenIn returns the markers within t but for those on the properties of described, which may be nil.
func (m marked) hiddenIn(t types.Type, described *model.Node, seen map[types.Type]bool) []token.Position {
	if seen[t] {
		return nil
	}
	seen[t] = true
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return m.hiddenIn(container.Elem(), described, seen)
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	var hidden []token.Position
	for i := range fields.NumFields() {
		field, tag := fields.Field(i), reflect.StructTag(fields.Tag(i)).Get("json")
		name, _, _ := strings.Cut(tag, ",")
		if name == "" && (field.Embedded() || tag != "") {
			hidden = append(hidden, m.hiddenIn(field.Type(), described, seen)...)
			continue
		}
		if described != nil && described.Property(name) != nil {
			continue
		}
		if pos, isMarked := m[field.Pos()]; isMarked {
			hidden = append(hidden, pos)
		}
		if tag != "-" && field.Exported() {
			hidden = append(hidden, m.hiddenIn(field.Type(), nil, seen)...)
		}
	}
	return hidden
}
