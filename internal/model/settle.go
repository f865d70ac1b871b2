package model

import (
	"cmp"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

// settleNames applies the markers that describe a whole CRD once more, with
// the storage version last. Where versions disagree, controller-tools lets a
// random one win.
func settleNames(parser *crd.Parser, definition *apiextensionsv1.CustomResourceDefinition, idents []crd.TypeIdent) {
	rank := func(ident crd.TypeIdent) int {
		return len(parser.Types[ident].Markers["kubebuilder:storageversion"])
	}
	for _, ident := range slices.SortedStableFunc(slices.Values(idents), func(a, b crd.TypeIdent) int { return cmp.Compare(rank(a), rank(b)) }) {
		// The first application has recorded any error.
		values := parser.Types[ident].Markers
		for _, value := range values["kubebuilder:resource"] {
			_ = value.(crdmarkers.Resource).ApplyToCRD(&definition.Spec, "")
		}
		for _, value := range values["kubebuilder:metadata"] {
			_ = value.(crdmarkers.Metadata).ApplyToCRD(definition, "")
		}
	}
	definition.Name = definition.Spec.Names.Plural + "." + definition.Spec.Group
}

// cycleCutter ends recursive references at fixed places. controller-tools ends
// each at the first repeated type that it meets, but visits fields in a random
// order, so types that refer to each other would unfold differently each run.
type cycleCutter struct {
	parser *crd.Parser
	// open is true for the types being visited, and false for those done.
	open map[crd.TypeIdent]bool
}

// cut visits the types below a kind. The kind's own references stay, as
// controller-tools unfolds a kind that contains itself one more time.
func (c cycleCutter) cut(kind crd.TypeIdent) {
	c.parser.NeedSchemaFor(kind)
	schema := c.parser.Schemata[kind]
	c.walk(schema.DeepCopy(), kind.Package, kind)
}

func (c cycleCutter) walk(schema *apiextensionsv1.JSONSchemaProps, pkg *loader.Package, kind crd.TypeIdent) {
	if schema.Ref != nil {
		c.follow(schema, pkg, kind)
		return
	}
	if schema.Items != nil && schema.Items.Schema != nil {
		c.walk(schema.Items.Schema, pkg, kind)
	}
	for i := range schema.AllOf {
		c.walk(&schema.AllOf[i], pkg, kind)
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		property := schema.Properties[name]
		c.walk(&property, pkg, kind)
		schema.Properties[name] = property
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		c.walk(schema.AdditionalProperties.Schema, pkg, kind)
	}
}

func (c cycleCutter) follow(reference *apiextensionsv1.JSONSchemaProps, pkg *loader.Package, kind crd.TypeIdent) {
	name, path, err := crd.RefParts(*reference.Ref)
	if path != "" {
		pkg = pkg.Imports()[path]
	}
	target := crd.TypeIdent{Package: pkg, Name: name}
	schema, known := c.parser.Schemata[target]
	open, seen := c.open[target]
	switch {
	case err != nil || !known || target == kind:
	case open:
		reference.Ref = nil
	case !seen:
		c.open[target] = true
		c.walk(&schema, pkg, kind)
		c.parser.Schemata[target] = schema
		c.open[target] = false
	}
}
