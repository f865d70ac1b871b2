package config

import (
	"cmp"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/support/configload"
	"github.com/crdwright/crdwright/markers"
)

// typeMeta returns the apiVersion and the kind that a file may state.
func (w writer) typeMeta(kind *model.Kind) []configload.FixedField {
	root := kind.Root
	marker, _ := root.Decls[0].Values.Get(markers.ConfigFile).(markers.Config)
	var packageVersion string
	if kind.Group != "" {
		packageVersion = kind.APIVersion()
	}
	// A field called kind means something else in a struct with no apiVersion.
	isVersioned := isString(root.Property("apiVersion")) && isString(root.Property("kind"))

	var fields []configload.FixedField
	for _, f := range []struct{ name, stated, implied string }{
		{"apiVersion", marker.APIVersion, packageVersion},
		{"kind", marker.Kind, kind.Name},
	} {
		property, value := root.Property(f.name), f.stated
		if value != "" && !isString(property) {
			w.diagnostics.Errorf(root.MarkerPos(markers.ConfigFile),
				"%s has no string field %q to hold %q; embed metav1.TypeMeta with the tag `json:\",inline\"`", kind.Name, f.name, value)
			continue
		}
		if value == "" && isVersioned && len(property.Schema.Enum) == 0 && property.Schema.Pattern == "" {
			byDefault, _ := property.Default().(string)
			value = cmp.Or(byDefault, f.implied)
		}
		if value != "" {
			fields = append(fields, configload.FixedField{Name: f.name, Value: value, Optional: !property.Required()})
		}
	}
	return fields
}

func isString(property *model.Node) bool {
	return property != nil && property.Schema.Type == "string"
}
