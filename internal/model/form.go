package model

import (
	"go/types"
	"path"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Form says how a Go value, after its pointer, turns into JSON.
type Form int

// The forms. Those from Time to Bytes are sent as a string made from the value.
const (
	// Opaque is a custom marshaler, or a Go type that does not match its schema.
	Opaque Form = iota
	String
	Bool
	Int
	Float
	Struct
	List
	Map
	IntOrString
	Time
	MicroTime
	Duration
	Quantity
	Bytes
)

// IsText reports whether the value is sent as a JSON string.
func (f Form) IsText() bool {
	return f == String || f >= Time
}

var knownForms = map[string]Form{
	"k8s.io/apimachinery/pkg/apis/meta/v1.Time":       Time,
	"k8s.io/apimachinery/pkg/apis/meta/v1.MicroTime":  MicroTime,
	"k8s.io/apimachinery/pkg/apis/meta/v1.Duration":   Duration,
	"k8s.io/apimachinery/pkg/api/resource.Quantity":   Quantity,
	"k8s.io/apimachinery/pkg/util/intstr.IntOrString": IntOrString,
	"encoding/json.Number":                            Opaque,
}

func (x *index) formOf(t types.Type) Form {
	form, known := x.forms[t]
	if !known {
		form = formOf(t)
		x.forms[t] = form
	}
	return form
}

// KnownForm returns the form of a type that is told by its name.
func KnownForm(t types.Type) (form Form, known bool) {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		form, known = knownForms[named.Obj().Pkg().Path()+"."+named.Obj().Name()]
	}
	return form, known
}

func formOf(t types.Type) Form {
	if form, known := KnownForm(t); known {
		return form
	}
	if isMarshaler(t) {
		return Opaque
	}
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		return basicForm(underlying)
	case *types.Struct:
		return Struct
	case *types.Slice:
		if elem, ok := underlying.Elem().Underlying().(*types.Basic); !ok || elem.Kind() != types.Byte || isMarshaler(underlying.Elem()) {
			return List
		}
		if types.Identical(underlying.Elem(), types.Typ[types.Byte]) {
			return Bytes
		}
	case *types.Map:
		if key, ok := underlying.Key().Underlying().(*types.Basic); ok && key.Info()&types.IsString != 0 {
			return Map
		}
	}
	return Opaque
}

func basicForm(basic *types.Basic) Form {
	switch info := basic.Info(); {
	case info&types.IsString != 0:
		return String
	case info&types.IsBoolean != 0:
		return Bool
	case info&types.IsInteger != 0:
		return Int
	case info&types.IsFloat != 0:
		return Float
	}
	return Opaque
}

func isMarshaler(t types.Type) bool {
	return HasMethod(t, "MarshalJSON") || HasMethod(t, "MarshalText")
}

// HasMethod reports whether t, or a pointer to it, has an exported method that
// takes no arguments.
func HasMethod(t types.Type, name string) bool {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, ok := found.(*types.Func)
	return ok && method.Signature().Params().Len() == 0
}

// matches reports whether every value of the form has the type that schema demands.
func (f Form) matches(schema *apiextensionsv1.JSONSchemaProps) bool {
	switch f {
	case Bool:
		return schema.Type == "boolean"
	case Int:
		return schema.Type == "integer" && !schema.XIntOrString
	case Float:
		return schema.Type == "number"
	case Struct:
		return schema.Type == "object" && schema.AdditionalProperties == nil
	case List:
		return schema.Type == "array" && schema.Items != nil && schema.Items.Schema != nil
	case Map:
		return schema.Type == "object" && schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil
	case IntOrString:
		return schema.XIntOrString
	case Quantity:
		return schema.XIntOrString || schema.Type == "string"
	}
	return f.IsText() && schema.Type == "string" && !schema.XIntOrString
}

// CanName reports whether code in the view's package can spell t.
func (v View) CanName(t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid
	case *types.Map:
		return v.CanName(t.Key()) && v.CanName(t.Elem())
	case interface{ Elem() types.Type }:
		return v.CanName(t.Elem())
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		for argument := range t.TypeArgs().Types() {
			if !v.CanName(argument) {
				return false
			}
		}
		pkg := t.Obj().Pkg()
		return pkg == nil || v.CanSelect(t.Obj()) && v.canImport(pkg.Path())
	}
	return false
}

// CanSelect reports whether code in the view's package can refer to a field or
// to a package's member.
func (v View) CanSelect(object types.Object) bool {
	return object.Exported() || object.Pkg().Path() == v.From
}

func (v View) canImport(importPath string) bool {
	for dir := importPath; dir != "." && dir != "/"; dir = path.Dir(dir) {
		if path.Base(dir) == "internal" {
			return strings.HasPrefix(v.From+"/", path.Dir(dir)+"/")
		}
	}
	return true
}

// View returns the view in which the node was joined.
func (n *Node) View() View {
	return n.Kind.view
}
