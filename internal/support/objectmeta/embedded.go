package objectmeta

import (
	"cmp"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	pathvalidation "k8s.io/apimachinery/pkg/api/validation/path"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	utilvalidation "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// EmbeddedErrors checks the apiVersion, kind and metadata of an embedded resource.
func EmbeddedErrors(path *field.Path, obj map[string]any) field.ErrorList {
	errs := typeFieldErrors(path, obj, "apiVersion", apiVersionFault)
	errs = append(errs, typeFieldErrors(path, obj, "kind", kindFault)...)
	raw, found := obj["metadata"]
	if !found {
		return errs
	}
	meta, err := decodeMeta(raw)
	if err != nil {
		return append(errs, field.Invalid(path.Child("metadata"), raw, err.Error()))
	}
	meta.Name = cmp.Or(meta.Name, "optional")
	//nolint:staticcheck // Its replacement is not in apimachinery v0.34.
	nameFaults := pathvalidation.ValidatePathSegmentName
	return append(errs, inFixedOrder(apivalidation.ValidateObjectMeta(meta, meta.Namespace != "", nameFaults, path.Child("metadata")))...)
}

func typeFieldErrors(path *field.Path, obj map[string]any, name string, fault func(string) string) field.ErrorList {
	raw, found := obj[name]
	text, isString := raw.(string)
	var detail string
	switch {
	case !found:
		return field.ErrorList{field.Required(path.Child(name), "")}
	case !isString:
		detail = "must be a string"
	case text == "":
		detail = "must not be empty"
	default:
		detail = fault(text)
	}
	if detail == "" {
		return nil
	}
	return field.ErrorList{field.Invalid(path.Child(name), raw, detail)}
}

func apiVersionFault(apiVersion string) string {
	if _, err := runtimeschema.ParseGroupVersion(apiVersion); err != nil {
		return err.Error()
	}
	return ""
}

func kindFault(kind string) string {
	if faults := utilvalidation.IsDNS1035Label(strings.ToLower(kind)); len(faults) > 0 {
		return "may have mixed case, but should otherwise match: " + strings.Join(faults, ",")
	}
	return ""
}
