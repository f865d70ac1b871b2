package server

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// SchemaErrors returns what the server holds against the schema of one version
// of crd. The rest of a CRD is left aside, since projects often patch it later.
func SchemaErrors(crd *apiextensionsv1.CustomResourceDefinition, version apiextensionsv1.CustomResourceDefinitionVersion) (_ field.ErrorList, err error) {
	defer surviveCrash(&err)
	single := apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: crd.Spec.Group, Names: crd.Spec.Names, Scope: crd.Spec.Scope,
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{version},
	}}
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&single, &internal, nil); err != nil {
		return nil, err
	}
	var errs field.ErrorList
	for _, err := range validation.ValidateCustomResourceDefinition(context.Background(), &internal) {
		// Conversion has moved the schema of the only version to spec.validation.
		if within, ok := strings.CutPrefix(err.Field, "spec.validation."); ok {
			err.Field = within
			errs = append(errs, err)
		}
	}
	return errs, nil
}

// surviveCrash, when deferred, makes an error of a panic in the server's code.
func surviveCrash(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the schema crashes the server's own code (%v), so no cluster takes it; gen crd on its Go types names the rule", cause)
	}
}
