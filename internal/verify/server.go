package verify

import (
	"context"
	"maps"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/model"
)

// schema is the form of a schema that the server validates.
type schema = apiextensions.JSONSchemaProps

type validationRule = apiextensions.ValidationRule

// definitionRefusals returns the server's answer to the creation of a CRD.
func definitionRefusals(definition *apiextensionsv1.CustomResourceDefinition) (field.ErrorList, error) {
	internal, err := received(*definition)
	if err != nil {
		return nil, err
	}
	return validation.ValidateCustomResourceDefinition(context.Background(), internal), nil
}

func received(definition apiextensionsv1.CustomResourceDefinition) (*apiextensions.CustomResourceDefinition, error) {
	apiextensionsv1.SetDefaults_CustomResourceDefinition(&definition)
	internal := &apiextensions.CustomResourceDefinition{}
	return internal, apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&definition, internal, nil)
}

// schemaRefusals returns the server's answer to a CRD that is faultless but for
// its schema, and the path at which that schema stands in the answer.
func schemaRefusals(kind *model.Kind, root *schema) (refusals field.ErrorList, path string, err error) {
	carrier := apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: "example.com",
		Names: apiextensionsv1.CustomResourceDefinitionNames{Plural: "carriers", Kind: "Carrier"},
		Scope: apiextensionsv1.NamespaceScoped,
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
			Name: "v1", Storage: true, Subresources: &apiextensionsv1.CustomResourceSubresources{Status: kind.Subresources().Status},
		}},
	}}
	carrier.Name = "carriers.example.com"
	internal, err := received(carrier)
	if err != nil {
		return nil, "", err
	}
	path = "spec.validation.openAPIV3Schema"
	if kind.CRD == nil {
		// The root of a config file is no resource.
		root, path = &schema{Type: "object", Properties: map[string]schema{"spec": *root}}, path+".properties[spec]"
	}
	internal.Spec.Validation = &apiextensions.CustomResourceValidation{OpenAPIV3Schema: root}
	return validation.ValidateCustomResourceDefinition(context.Background(), internal), path, nil
}

func schemaOf(node *model.Node) (*schema, error) {
	internal := &schema{}
	return internal, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(node.Schema, internal, nil)
}

// childSchema returns a copy of the part of parent that node stands for.
func childSchema(parent *schema, node *model.Node) *schema {
	var child schema
	switch {
	case node.Name != "":
		child = parent.Properties[node.Name]
	case parent.Items != nil && parent.Items.Schema != nil:
		child = *parent.Items.Schema
	case parent.AdditionalProperties != nil && parent.AdditionalProperties.Schema != nil:
		child = *parent.AdditionalProperties.Schema
	}
	return &child
}

// edited returns root with a change made at node. It shares with root all that
// is not on the way there, so change must replace, not modify, what it points to.
func edited(root *schema, node *model.Node, change func(*schema)) *schema {
	if node.Parent == nil {
		changed := *root
		change(&changed)
		return &changed
	}
	return edited(root, node.Parent, func(parent *schema) {
		child := childSchema(parent, node)
		change(child)
		switch _, isProperty := parent.Properties[node.Name]; {
		case isProperty:
			parent.Properties = maps.Clone(parent.Properties)
			parent.Properties[node.Name] = *child
		case node.Name != "": // An earlier change removed it.
		case parent.Items != nil:
			parent.Items = &apiextensions.JSONSchemaPropsOrArray{Schema: child}
		case parent.AdditionalProperties != nil:
			parent.AdditionalProperties = &apiextensions.JSONSchemaPropsOrBool{Allows: true, Schema: child}
		}
	})
}
