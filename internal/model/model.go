// Package model joins each node of a CRD's schema to its Go type, field and
// markers. It is the only place that knows how encoding/json relates the two.
package model

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crdwright/crdwright/markers"
)

// Options are the options of the crd generator that change schemas.
type Options struct {
	IgnoreUnexportedFields     bool
	AllowDangerousTypes        bool
	GenerateEmbeddedObjectMeta bool
	MaxDescLen                 *int
	// Manifests, if set, are the CRDs that schemapatch has given the types'
	// schemas. They stand in for those that would be built.
	Manifests []*apiextensionsv1.CustomResourceDefinition
}

// Model is all that a run knows about the user's types.
type Model struct {
	// CRDs are in the order of kind and group.
	CRDs []*CRD
	// Configs are the config file types, in the order of package and name.
	Configs []*Kind
	// Parser is what built the schemas, with these Options.
	Parser  *crd.Parser
	Options Options
}

// CRD is a definition with the Go type of each version.
type CRD struct {
	Definition *apiextensionsv1.CustomResourceDefinition
	Kinds      []*Kind
}

// Kind is a root type: one version of a custom resource, or a config file.
type Kind struct {
	Name    string
	Package *loader.Package
	// Group and Version are those of the package. A config type may have no group.
	Group, Version string
	// CRD is nil for a config type.
	CRD *CRD
	// Root is the schema as the server gets it.
	Root *Node
	// Declared is the schema as the markers describe it, before any Rewrite.
	Declared *Node

	goType *types.TypeName
	view   View
	index  *index
}

// View is a way of reading a kind's values.
type View struct {
	// From is the import path of the reading package, which decides what it can name.
	From string
	// Decoded reads the whole value as decoded JSON.
	Decoded bool
}

// Build makes the model of ctx's root packages. Faults in the types are added to
// their packages, as controller-tools does; the model is then incomplete.
func Build(ctx *genall.GenerationContext, opts Options) *Model {
	parser := newParser(ctx, opts)
	definitions := buildDefinitions(parser, ctx.Roots, opts)
	configs := buildConfigSchemas(parser, ctx.Roots)

	m := &Model{Parser: parser, Options: opts}
	index := newIndex(parser)
	for _, definition := range definitions {
		resource := &CRD{Definition: definition}
		for _, version := range definition.Spec.Versions {
			ident := index.typeOfVersion(definition.Spec.Group, version.Name, definition.Spec.Names.Kind)
			resource.Kinds = append(resource.Kinds, newKind(index, ident, resource, version.Schema.OpenAPIV3Schema))
		}
		m.CRDs = append(m.CRDs, resource)
	}
	for _, ident := range configs {
		schema := parser.FlattenedSchemata[ident]
		m.Configs = append(m.Configs, newKind(index, ident, nil, &schema))
	}
	return m
}

// buildConfigSchemas runs after the CRDs are built, so that it cannot change them.
func buildConfigSchemas(parser *crd.Parser, roots []*loader.Package) []crd.TypeIdent {
	var idents []crd.TypeIdent
	for ident, info := range parser.Types {
		if info.Markers.Get(markers.ConfigFile) != nil && slices.Contains(roots, ident.Package) {
			idents = append(idents, ident)
		}
	}
	slices.SortFunc(idents, func(a, b crd.TypeIdent) int {
		return cmp.Or(strings.Compare(a.Package.PkgPath, b.Package.PkgPath), strings.Compare(a.Name, b.Name))
	})
	// Floats are a danger between languages, and only Go reads a config file.
	parser.AllowDangerousTypes = true
	for _, ident := range idents {
		parser.NeedFlattenedSchemaFor(ident)
	}
	return idents
}

func newKind(index *index, ident crd.TypeIdent, resource *CRD, schema *apiextensionsv1.JSONSchemaProps) *Kind {
	groupVersion := index.parser.GroupVersions[ident.Package]
	goType, _ := ident.Package.TypesInfo.Defs[index.parser.Types[ident].RawSpec.Name].(*types.TypeName)
	k := &Kind{
		Name:    ident.Name,
		Package: ident.Package,
		Group:   groupVersion.Group,
		Version: groupVersion.Version,
		CRD:     resource,
		goType:  goType,
		view:    View{From: ident.Package.PkgPath},
		index:   index,
	}
	k.Root = k.join(schema)
	k.Declared = k.Root
	return k
}

// Kinds returns every version of every CRD.
func (m *Model) Kinds() []*Kind {
	var kinds []*Kind
	for _, resource := range m.CRDs {
		kinds = append(kinds, resource.Kinds...)
	}
	return kinds
}

// Pos returns where the root type is declared.
func (k *Kind) Pos() token.Position {
	return k.Root.Pos()
}

// APIVersion returns the apiVersion of the kind's objects.
func (k *Kind) APIVersion() string {
	return k.Group + "/" + k.Version
}

// MetaFields returns the names of the root type's embedded TypeMeta and
// ObjectMeta, or why the view cannot reach them.
func (k *Kind) MetaFields() (typeMeta, objectMeta string, err error) {
	if k.goType == nil || structOf(k.Root.Type) == nil || !k.view.CanName(k.Root.Type) {
		return "", "", fmt.Errorf("the generated package cannot refer to %s, which is unexported or internal; generate beside the types", k.Name)
	}
	for field := range structOf(k.Root.Type).Fields() {
		switch types.TypeString(types.Unalias(field.Type()), nil) {
		case "k8s.io/apimachinery/pkg/apis/meta/v1.TypeMeta":
			typeMeta = cmp.Or(typeMeta, field.Name())
		case "k8s.io/apimachinery/pkg/apis/meta/v1.ObjectMeta":
			objectMeta = cmp.Or(objectMeta, field.Name())
		}
	}
	if !token.IsExported(typeMeta) || !token.IsExported(objectMeta) {
		return "", "", fmt.Errorf("generated code cannot reach the metadata of %s; embed metav1.TypeMeta and metav1.ObjectMeta under those names, and not as pointers", k.Name)
	}
	return typeMeta, objectMeta, nil
}

// Spec returns the kind's entry in its CRD, or nil for a config type.
func (k *Kind) Spec() *apiextensionsv1.CustomResourceDefinitionVersion {
	if k.CRD == nil {
		return nil
	}
	versions := k.CRD.Definition.Spec.Versions
	return &versions[slices.IndexFunc(versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == k.Version })]
}

// Subresources returns the kind's subresources, of which there may be none.
func (k *Kind) Subresources() apiextensionsv1.CustomResourceSubresources {
	if spec := k.Spec(); spec != nil && spec.Subresources != nil {
		return *spec.Subresources
	}
	return apiextensionsv1.CustomResourceSubresources{}
}

// Rewrite gives the kind, and its CRD, another schema of the same structure,
// with each rule in its old place. It must not share what it changes with the old one.
func (k *Kind) Rewrite(schema *apiextensionsv1.JSONSchemaProps) {
	if spec := k.Spec(); spec != nil {
		spec.Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: schema}
	}
	k.Root = k.join(schema)
}

// In returns the kind as it is read in view.
func (k *Kind) In(view View) *Kind {
	if view == k.view {
		return k
	}
	seen := *k
	seen.view = view
	seen.Root = seen.join(k.Root.Schema)
	seen.Declared = seen.Root
	if k.Declared != k.Root {
		seen.Declared = seen.join(k.Declared.Schema)
	}
	return &seen
}
