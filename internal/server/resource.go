// Package server gives the API server's own verdict on a custom resource by
// running the server's code as a library. It stands behind gen validate, and
// it is the oracle against which generated validators are tested.
package server

import (
	"fmt"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/rest"
)

// Resource is one version of a CRD, compiled as the server compiles it.
// It is safe for concurrent use.
type Resource struct {
	kind       schema.GroupVersionKind
	structural *structuralschema.Structural
	strategy   strategy
	// statusStrategy is nil without a status subresource.
	statusStrategy rest.RESTUpdateStrategy
	// screen serves Submit alone, so the oracle is nothing but the server's code.
	screen func() *screen
}

// New compiles the named version of crd, served or not. It does not check
// that the server would accept crd.
func New(crd *apiextensionsv1.CustomResourceDefinition, version string) (*Resource, error) {
	i := slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return v.Name == version
	})
	if i < 0 {
		return nil, fmt.Errorf("CRD %s has no version %q", crd.Name, version)
	}
	r, err := compile(crd, &crd.Spec.Versions[i])
	if err != nil {
		return nil, fmt.Errorf("CRD %s, version %s: %w", crd.Name, version, err)
	}
	return r, nil
}

func compile(crd *apiextensionsv1.CustomResourceDefinition, external *apiextensionsv1.CustomResourceDefinitionVersion) (_ *Resource, err error) {
	defer surviveCrash(&err)
	var version apiextensions.CustomResourceDefinitionVersion
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinitionVersion_To_apiextensions_CustomResourceDefinitionVersion(external, &version, nil); err != nil {
		return nil, err
	}
	if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
		return nil, fmt.Errorf("schema.openAPIV3Schema is missing")
	}
	props := version.Schema.OpenAPIV3Schema
	structural, err := structuralschema.NewStructural(props)
	if err != nil {
		return nil, err
	}
	// Pruning edits the defaults, which structural shares with props.
	structural = structural.DeepCopy()
	if err := defaulting.PruneDefaults(structural); err != nil {
		return nil, err
	}
	validator, _, err := validation.NewSchemaValidator(props)
	if err != nil {
		return nil, err
	}
	var subresources apiextensions.CustomResourceSubresources
	if version.Subresources != nil {
		subresources = *version.Subresources
	}
	var statusValidator validation.SchemaValidator
	if status, ok := props.Properties["status"]; ok && subresources.Status != nil {
		if statusValidator, _, err = validation.NewSchemaValidator(&status); err != nil {
			return nil, err
		}
	}

	kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
	typer, namespaced := crdserverscheme.NewUnstructuredObjectTyper(), crd.Spec.Scope != apiextensionsv1.ClusterScoped
	whole := customresource.NewStrategy(typer, namespaced, kind, validator, statusValidator, structural, subresources.Status, subresources.Scale, nil)
	r := &Resource{kind: kind, structural: structural, strategy: whole}
	if subresources.Status != nil {
		r.statusStrategy = customresource.NewStatusStrategy(whole)
	}
	r.screen = sync.OnceValue(func() *screen {
		return newScreen(props, structural, func(s *structuralschema.Structural) strategy {
			return customresource.NewStrategy(typer, namespaced, kind, nil, nil, s, subresources.Status, subresources.Scale, nil)
		})
	})
	return r, nil
}

// Structural returns the schema. Callers must not change it.
func (r *Resource) Structural() *structuralschema.Structural { return r.structural }

// HasStatus reports whether the resource has a status subresource.
func (r *Resource) HasStatus() bool { return r.statusStrategy != nil }

type strategy interface {
	rest.RESTCreateStrategy
	rest.RESTUpdateStrategy
}
