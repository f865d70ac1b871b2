package model

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// join builds the tree of a schema beside the kind's Go type.
func (k *Kind) join(schema *apiextensionsv1.JSONSchemaProps) *Node {
	k.index.mu.Lock()
	defer k.index.mu.Unlock()
	root := &Node{Kind: k, Schema: schema, Addressable: true}
	if k.goType != nil {
		root.Type = k.goType.Type()
	}
	k.joinNode(root, false)
	if metadata := root.Property("metadata"); k.CRD != nil && metadata != nil {
		k.joinIdentity(metadata)
	}
	if k.view.Decoded {
		root.encode()
	}
	return root
}

// joinNode completes a node that has its schema and type. Unknown fields are
// preserved in it if the list that holds it preserves them.
func (k *Kind) joinNode(n *Node, preserved bool) {
	preserved = preserved || n.Schema.XPreserveUnknownFields != nil && *n.Schema.XPreserveUnknownFields
	exact := false
	if n.Type != nil {
		n.Decls = append(n.Decls, k.index.declsOf(n.Type)...)
		if form := k.index.formOf(n.Base()); form.matches(n.Schema) {
			n.Form = form
		}
		exact = n.Form != Opaque && k.view.CanName(n.Type) && !n.Schema.XEmbeddedResource
	}
	exact = k.joinProperties(n, preserved) && exact
	k.joinElem(n, preserved)
	// A named list or map may hold a type that the view cannot name.
	exact = exact && (n.Elem == nil || k.view.CanName(n.Base().Underlying()))
	if !exact || !n.defaultFitsGo() {
		n.encode()
	}
}

// joinProperties reports whether typed code can read all of n's properties.
func (k *Kind) joinProperties(n *Node, preserved bool) (exact bool) {
	declared := &encodedStruct{}
	if n.Type != nil && structOf(n.Type) != nil {
		declared = k.index.encodedStruct(structOf(n.Type))
		n.Decls = append(n.Decls, declared.inlined...)
	}
	exact = true
	var names []string
	for _, field := range declared.fields {
		if _, described := n.Schema.Properties[field.name]; described {
			names = append(names, field.name)
		} else if preserved && n.Form == Struct {
			exact = false
		}
	}
	if len(names) < len(n.Schema.Properties) {
		exact = false
		names = slices.Sorted(maps.Keys(n.Schema.Properties))
	}
	for _, name := range names {
		schema := n.Schema.Properties[name]
		property, readable := k.joinProperty(n, declared, name, &schema)
		n.Properties = append(n.Properties, property)
		exact = exact && readable
	}
	return exact
}

func (k *Kind) joinProperty(parent *Node, declared *encodedStruct, name string, schema *apiextensionsv1.JSONSchemaProps) (n *Node, readable bool) {
	n = &Node{Kind: k, Parent: parent, Name: name, Schema: schema, Decls: slices.Clone(declared.decls[name])}
	if field := declared.field(name); field != nil {
		n.Type = field.variable.Type()
		n.Field, readable = k.goField(parent.Base(), field)
		n.Addressable = parent.Addressable || parent.IsPointer() || len(n.Field.Pointers) > 0
		// A field behind a nil embedded pointer has no place beside which to put a default.
		readable = readable && !slices.Contains(field.options, "string") && (len(n.Field.Pointers) == 0 || schema.Default == nil)
	}
	k.joinNode(n, false)
	return n, readable
}

// WithoutDefault returns a property of a typed struct as it would be with no
// default, which may be all that made it Encoded.
func (n *Node) WithoutDefault() *Node {
	schema := *n.Schema
	schema.Default = nil
	plain := &Node{Kind: n.Kind, Parent: n.Parent, Name: n.Name, Schema: &schema, Type: n.Type, Field: n.Field, Addressable: n.Addressable}
	plain.Decls = slices.DeleteFunc(slices.Clone(n.Decls), func(d *Decl) bool { return !d.IsField })
	n.Kind.index.mu.Lock()
	defer n.Kind.index.mu.Unlock()
	n.Kind.joinNode(plain, false)
	return plain
}

func (k *Kind) goField(owner types.Type, encoded *encodedField) (field *Field, reachable bool) {
	field = &Field{
		Var:       encoded.variable,
		Selector:  encoded.variable.Name(),
		Embedded:  encoded.embedded,
		OmitEmpty: slices.Contains(encoded.options, "omitempty"),
		OmitZero:  slices.Contains(encoded.options, "omitzero"),
	}
	if len(encoded.embedded) == 0 {
		return field, k.view.CanSelect(field.Var)
	}
	var steps []string
	spelled := true
	for _, embedded := range encoded.embedded {
		steps = append(steps, embedded.Name())
		spelled = spelled && k.view.CanSelect(embedded)
		if _, isPointer := types.Unalias(embedded.Type()).(*types.Pointer); isPointer {
			field.Pointers = append(field.Pointers, strings.Join(steps, "."))
		}
	}
	promoted, _, _ := types.LookupFieldOrMethod(owner, true, field.Var.Pkg(), field.Var.Name())
	if promoted != field.Var {
		field.Selector = strings.Join(append(steps, field.Var.Name()), ".")
	}
	return field, k.view.CanSelect(field.Var) && (spelled || promoted == field.Var && len(field.Pointers) == 0)
}

func (k *Kind) joinElem(n *Node, preserved bool) {
	elem := &Node{Kind: k, Parent: n}
	switch schema := n.Schema; {
	case schema.Items != nil && schema.Items.Schema != nil:
		elem.Schema, elem.Addressable = schema.Items.Schema, true
	case schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
		elem.Schema, preserved = schema.AdditionalProperties.Schema, false
	default:
		return
	}
	if n.Type != nil {
		if container, ok := n.Base().Underlying().(interface{ Elem() types.Type }); ok {
			elem.Type = container.Elem()
		}
	}
	n.Elem = elem
	k.joinNode(elem, preserved)
}

func (k *Kind) joinIdentity(metadata *Node) {
	if metadata.Field != nil {
		// The server fills in metadata that a client leaves out.
		metadata.Field.OmitZero = false
	}
	declared := &encodedStruct{}
	if metadata.Form == Struct {
		declared = k.index.encodedStruct(structOf(metadata.Type))
	}
	for _, name := range []string{"name", "generateName"} {
		property, _ := k.joinProperty(metadata, declared, name, &apiextensionsv1.JSONSchemaProps{Type: "string"})
		property.Encoded = metadata.Encoded
		metadata.Identity = append(metadata.Identity, property)
	}
}

// encode makes n, and so all below it, Encoded.
func (n *Node) encode() {
	if n.Encoded {
		return
	}
	n.Encoded = true
	for _, child := range append(slices.Clip(n.Children()), n.Identity...) {
		child.encode()
	}
}
