package model

import (
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// Node is one node of a schema. A type that is used twice has two nodes.
type Node struct {
	Kind   *Kind
	Parent *Node
	// Name is the JSON name of a property, and empty for any other node.
	Name   string
	Schema *apiextensionsv1.JSONSchemaProps
	// Properties are in the order of the Go fields.
	Properties []*Node
	// Elem describes the items of a list or the values of a map.
	Elem *Node
	// Identity is set on a resource's own metadata: name and generateName, which
	// rules see although the schema does not list them.
	Identity []*Node

	// Type is the Go type, with its pointer if it has one. It is nil where the
	// schema describes the output of a custom marshaler.
	Type types.Type
	Form Form
	// Field is nil for a root, an Elem, and a property that no Go field encodes.
	Field *Field
	// Encoded says that Go code cannot tell what the server sees from the typed
	// value, and must read its decoded JSON. It then holds for all nodes below.
	Encoded bool
	// Addressable says that encoding/json finds methods with pointer receivers.
	Addressable bool
	// Dropped says that the server discards this property whatever its value.
	Dropped bool

	// Decls are the declarations whose markers shaped the schema: the fields,
	// then the named types from the outside in, then what they inline.
	Decls []*Decl

	shape int
}

// Field is the Go field that holds a property.
type Field struct {
	Var *types.Var
	// Selector reaches the field from the parent's struct.
	Selector string
	// Embedded are the inlined fields that lead to it, outermost first.
	Embedded []*types.Var
	// Pointers are the selectors of those inlined fields that may be nil.
	Pointers            []string
	OmitEmpty, OmitZero bool
}

// Base returns the Go type without its pointer.
func (n *Node) Base() types.Type {
	if pointer, ok := types.Unalias(n.Type).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return n.Type
}

// IsPointer reports whether the Go type is a pointer.
func (n *Node) IsPointer() bool {
	_, ok := types.Unalias(n.Type).(*types.Pointer)
	return ok
}

// IsResource reports whether rules see the node's apiVersion, kind and name.
func (n *Node) IsResource() bool {
	return n.Parent == nil && n.Kind.CRD != nil || n.Schema.XEmbeddedResource
}

// Required reports whether the parent must have this property.
func (n *Node) Required() bool {
	return n.Name != "" && slices.Contains(n.Parent.Schema.Required, n.Name)
}

// ListType returns "set", "map" or "atomic".
func (n *Node) ListType() string {
	if n.Schema.XListType == nil {
		return "atomic"
	}
	return *n.Schema.XListType
}

// Property returns the property with a JSON name, or nil. It also finds Identity.
func (n *Node) Property(name string) *Node {
	for _, list := range [][]*Node{n.Properties, n.Identity} {
		if i := slices.IndexFunc(list, func(p *Node) bool { return p.Name == name }); i >= 0 {
			return list[i]
		}
	}
	return nil
}

// Children returns the properties and Elem.
func (n *Node) Children() []*Node {
	if n.Elem == nil {
		return n.Properties
	}
	return append(slices.Clip(n.Properties), n.Elem)
}

// All yields n and every node below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, property := range n.Properties {
		if !property.walk(yield) {
			return false
		}
	}
	return n.Elem == nil || n.Elem.walk(yield)
}

// Clone returns a copy of n that may be changed before its Shape is asked for.
// It shares what it points to with n.
func (n *Node) Clone() *Node {
	clone := *n
	clone.shape = 0
	return &clone
}

// Without returns a copy of n whose named property is Dropped.
func (n *Node) Without(name string) *Node {
	clone := n.Clone()
	clone.Properties = slices.Clone(n.Properties)
	for i, property := range clone.Properties {
		if property.Name == name {
			dropped := *property
			dropped.Dropped = true
			clone.Properties[i] = &dropped
		}
	}
	return clone
}

// Path returns the node's place for messages, such as spec.rules[*].name. It is
// empty for the root.
func (n *Node) Path() string {
	switch {
	case n.Parent == nil:
		return ""
	case n.Name == "":
		return n.Parent.Path() + "[*]"
	}
	return strings.TrimPrefix(n.Parent.Path()+"."+n.Name, ".")
}

// TypeName returns the name of the Go type, or "" if it has none.
func (n *Node) TypeName() string {
	if named, ok := n.Base().(interface{ Obj() *types.TypeName }); ok && named.Obj().Pkg() != nil {
		return named.Obj().Name()
	}
	return ""
}

// HasTellingType reports whether the Go type has a name that says more than a
// form such as Duration or Quantity does.
func (n *Node) HasTellingType() bool {
	return n.TypeName() != "" && (n.Form <= Map || n.Parent == nil)
}

// Label returns words to name generated code after: a telling Go type, or else
// the owner's label with the field.
func (n *Node) Label() string {
	switch {
	case n.HasTellingType():
		return n.TypeName()
	case n.Field != nil && len(n.Field.Embedded) > 0:
		return n.Field.Embedded[len(n.Field.Embedded)-1].Name() + n.Field.Var.Name()
	case n.Field != nil:
		return n.Parent.Label() + n.Field.Var.Name()
	case n.Name != "":
		return n.Parent.Label() + " " + n.Name
	case n.Parent.Schema.Items != nil:
		return n.Parent.Label() + "Item"
	}
	return n.Parent.Label() + "Value"
}

// Pos returns where to report a fault that no marker caused: the nearest field,
// or the root type.
func (n *Node) Pos() token.Position {
	if len(n.Decls) > 0 && (n.Parent == nil || n.Decls[0].IsField) {
		return n.Decls[0].Pos
	}
	if n.Parent == nil {
		return token.Position{}
	}
	return n.Parent.Pos()
}

// Structural returns the schema of this subtree in the server's own form.
func (n *Node) Structural() (*structuralschema.Structural, error) {
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(n.Schema, &internal, nil); err != nil {
		return nil, err
	}
	return structuralschema.NewStructural(&internal)
}
