package markerlint

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/diagnostic"
)

const validationPrefix = "kubebuilder:validation:"

var schemaTypes = []string{"string", "integer", "number", "boolean", "array", "object", ""}

// use is a marker on a field or type.
type use struct {
	comment
	pkg   *loader.Package
	name  string
	value any
}

// misapplied finds the markers behind an error that controller-tools reports
// at their field or type, by applying each one again.
func (l *Linter) misapplied(pkg *loader.Package, d diagnostic.Diagnostic) []diagnostic.Diagnostic {
	var possible, certain []diagnostic.Diagnostic
	for _, c := range l.markersAt(pkg, d.Pos) {
		definition := l.known.Lookup(c.marker(), c.target())
		if definition == nil || pkg.TypesInfo == nil {
			continue
		}
		value, err := definition.Parse(c.marker())
		if err != nil {
			continue
		}
		u := use{comment: c, pkg: pkg, name: definition.Name, value: value}
		if !strings.HasPrefix(d.Message, "must apply "+u.name+" to an array value") &&
			!slices.ContainsFunc(schemaTypes, func(typ string) bool { return u.errorOn(typ) == d.Message }) {
			continue
		}
		message := "+" + u.name + ": " + d.Message
		if remedy := u.remedy(d.Message); remedy != "" {
			message += "; " + remedy
		}
		possible = append(possible, at(pkg, c, d, message))
		// MaxLength and items:MaxLength fail in the same words, so the Go type decides.
		if u.errorOn(schemaType(u.subject())) != "" {
			certain = append(certain, at(pkg, c, d, message))
		}
	}
	if len(certain) > 0 {
		return certain
	}
	return possible
}

// errorOn returns the error from applying the marker to a schema of the given type, if any.
func (u use) errorOn(typ string) string {
	var err error
	switch marker := u.value.(type) {
	case crd.SchemaMarker:
		ctx := &crdmarkers.SchemaContext{Package: u.pkg}
		if spec, ok := u.owner.(*ast.TypeSpec); ok {
			ctx.TypeInfo = &markers.TypeInfo{Name: spec.Name.Name, RawSpec: spec}
		}
		err = marker.ApplyToSchema(ctx, &apiextensionsv1.JSONSchemaProps{Type: typ})
	case crdmarkers.Metadata:
		err = crdmarkers.Metadata{Annotations: marker.Annotations}.ApplyToCRD(&apiextensionsv1.CustomResourceDefinition{}, "")
	}
	if err == nil {
		return ""
	}
	return err.Error()
}

func (u use) onItems() bool {
	return strings.HasPrefix(u.name, crdmarkers.ValidationItemsPrefix)
}

// subject returns the Go type that the marker constrains.
func (u use) subject() types.Type {
	typ := valueType(u.pkg.TypesInfo.TypeOf(ownerType(u.comment)))
	if u.onItems() && schemaType(typ) == "array" {
		return element(typ)
	}
	return typ
}

// sizeWords end the names of the markers that bound each type's size.
var sizeWords = map[string]string{"string": "Length", "array": "Items", "object": "Properties", "integer": "imum", "number": "imum"}

func (u use) remedy(cause string) string {
	subject := u.subject()
	typ := schemaType(subject)
	word := u.name[strings.LastIndex(u.name, ":")+1:]
	switch {
	case strings.Contains(cause, "non-integral"):
		return "use a whole number"
	case strings.Contains(cause, "associative-list"):
		return "add +listType=map"
	case strings.HasPrefix(cause, "no enum values"):
		return "declare constants of this type with literal values, or use +" + validationPrefix + "Enum"
	case !strings.HasPrefix(cause, "must apply"):
		return "" // The cause lists what is allowed.
	case strings.HasPrefix(cause, "must apply "+u.name+" to an array value"):
		return "this is not a list: use +" + validationPrefix + word
	}

	if named, ok := subject.(*types.Named); ok && (marshalsItself(named) || u.errorOn(typ) == "") {
		// The marker is applied before the named type's schema is known.
		needed := "XIntOrString"
		if name := named.Obj().Name(); name != "Quantity" && name != "IntOrString" {
			needed = "Type=" + schemaTypes[max(slices.IndexFunc(schemaTypes, func(typ string) bool { return u.errorOn(typ) == "" }), 0)]
		} else if u.errorOn("string") != "" {
			return name + " is an integer or a string, so compare it in a rule: +" + validationPrefix + "XValidation"
		}
		prefix := validationPrefix
		if u.onItems() {
			prefix = crdmarkers.ValidationItemsPrefix
		}
		return "the schema type of " + named.Obj().Name() + " is not known at this point: add +" + prefix + needed + ", or put the marker on the type"
	}

	var remedies []string
	if inner := element(subject); inner != nil && u.errorOn(schemaType(inner)) == "" {
		if typ == "array" && !u.onItems() && strings.HasPrefix(u.name, validationPrefix) {
			remedies = append(remedies, "to constrain each item, use +"+crdmarkers.ValidationItemsPrefix+word)
		} else {
			remedies = append(remedies, "to constrain each element, give the elements a named type and put the marker on it")
		}
	}
	if bound := word[:min(len(word), len("Max"))]; (bound == "Max" || bound == "Min") && sizeWords[typ] != "" {
		remedies = append(remedies, "to bound the "+typ+" itself, use +"+strings.TrimSuffix(u.name, word)+bound+sizeWords[typ])
	}
	if len(remedies) == 0 {
		return "remove the marker, or change the Go type"
	}
	return strings.Join(remedies, "; ")
}

// valueType looks through aliases and pointers.
func valueType(typ types.Type) types.Type {
	if pointer, ok := types.Unalias(typ).(*types.Pointer); ok {
		return valueType(pointer.Elem())
	}
	return types.Unalias(typ)
}

func element(typ types.Type) types.Type {
	if schemaType(typ) == "" {
		return nil
	}
	if container, ok := typ.Underlying().(interface{ Elem() types.Type }); ok {
		return valueType(container.Elem())
	}
	return nil
}

func marshalsItself(named *types.Named) bool {
	methods := types.NewMethodSet(types.NewPointer(named))
	return methods.Lookup(nil, "MarshalJSON") != nil || methods.Lookup(nil, "MarshalText") != nil
}

// schemaType returns the schema type that the structure of a Go type gives.
func schemaType(typ types.Type) string {
	if typ == nil {
		return ""
	}
	switch underlying := typ.Underlying().(type) {
	case *types.Struct, *types.Map:
		return "object"
	case *types.Array:
		return "array"
	case *types.Slice:
		if types.Identical(underlying.Elem(), types.Typ[types.Byte]) {
			return "string"
		}
		return "array"
	case *types.Basic:
		for info, name := range map[types.BasicInfo]string{types.IsString: "string", types.IsInteger: "integer", types.IsFloat: "number", types.IsBoolean: "boolean"} {
			if underlying.Info()&info != 0 {
				return name
			}
		}
	}
	return ""
}
