package checkgo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// Defaults returns the statements that apply all defaults to the struct of n
// that pointer points to, or "" if there are none.
func (c *Compiler) Defaults(n *model.Node, pointer string) string {
	switch {
	case !hasDefaultsBelow(n):
		return ""
	case n.Encoded:
		return c.file.Sprintf("@jsonschema.SetDefaults(true, %s, %s)\n", pointer, c.reader.Table(n))
	}
	if name := c.defaulter(n); name != "" {
		return name + "(" + pointer + ")\n"
	}
	return ""
}

// defaultPasses reports whether a property needs no check when it is left to its
// default, because verification has made the same checks. That passes over
// defaults inside maps, the defaults inside a default, duplicates and old values.
func (c *Compiler) defaultPasses(n *model.Node) bool {
	if n.Schema.Default == nil || n.Dropped || n.Parent.Encoded || c.options.Keep != nil || !n.DefaultIsComplete() {
		return false
	}
	for above := n.Parent; above != nil; above = above.Parent {
		if above.Schema.AdditionalProperties != nil {
			return false
		}
	}
	return !mayFailUnverified(n, n.Default())
}

func mayFailUnverified(n *model.Node, value any) bool {
	if n == nil {
		return false
	}
	fails := slices.ContainsFunc(n.Schema.XValidations, func(r apiextensionsv1.ValidationRule) bool { return strings.Contains(r.Rule, "oldSelf") })
	switch value := value.(type) {
	case []any:
		fails = fails || len(value) > 1 && n.ListType() != "atomic"
		for _, item := range value {
			fails = fails || mayFailUnverified(n.Elem, item)
		}
	case map[string]any:
		for key, entry := range value {
			fails = fails || mayFailUnverified(cmp.Or(n.Property(key), n.Elem), entry)
		}
	}
	return fails
}

func hasDefaultsBelow(n *model.Node) bool {
	return slices.ContainsFunc(n.Children(), func(child *model.Node) bool { return child.Schema.Default != nil || hasDefaultsBelow(child) })
}

// defaulter declares the function for a typed struct. It has none if every
// default is on a field that a Go client always sends.
func (c *Compiler) defaulter(n *model.Node) string {
	name, known := c.defaulters[n.Shape()]
	if known {
		return name
	}
	obj := c.file.Local("obj")
	var body strings.Builder
	for _, property := range n.Properties {
		body.WriteString(c.propertyDefaults(obj, property))
	}
	if body.Len() > 0 {
		name = c.file.Declare(gofile.Name("default", n.Label()), fmt.Sprintf("func %s(%s %s) {\n%s}", gofile.Self, obj, c.reader.ParamType(n), &body))
	}
	c.defaulters[n.Shape()] = name
	return name
}

func (c *Compiler) propertyDefaults(obj string, n *model.Node) string {
	place, hasOwn := obj+"."+n.Field.Selector, n.Schema.Default != nil && !n.DefaultsToZero()
	if !hasOwn && !hasDefaultsBelow(n) {
		return ""
	}
	set := c.reader.Set(obj, n)
	switch {
	case n.Encoded && hasOwn:
		return c.file.Sprintf("@jsonschema.SetDefaults(%s, &%s, %s)\n", set, place, c.reader.Table(n))
	case n.Encoded:
		return access.When(set, c.Defaults(n, "&"+place))
	case hasOwn && n.ZeroIsUnset():
		// The literal leaves nested defaults to the code that follows it.
		exists := access.Always
		if n.IsPointer() && n.Schema.Nullable {
			exists = access.NotNil(place)
		}
		return access.When(set.Not(), place+" = "+c.reader.Assignable(n, n.Default())+"\n") + access.When(exists, c.defaultsBelow(n, place, c.newLocals()))
	case (n.Form == model.List || n.Form == model.Map) && !n.IsPointer() && len(n.Field.Pointers) == 0:
		return c.defaultsBelow(n, place, c.newLocals())
	}
	return access.When(c.reader.Property(obj, n).Present, c.defaultsBelow(n, place, c.newLocals()))
}

// defaultsBelow applies the defaults inside the value at place, which is not nil.
func (c *Compiler) defaultsBelow(n *model.Node, place string, names *locals) string {
	pointer := access.Address(place)
	if n.IsPointer() {
		pointer, place = place, "(*"+place+")"
	}
	switch {
	case !hasDefaultsBelow(n):
		return ""
	case n.Encoded || n.Form == model.Struct:
		return c.Defaults(n, pointer)
	case n.Form == model.List:
		i := names.name("i")
		return loop(i, place, c.elemDefaults(n.Elem, place+"["+i+"]", names))
	}
	key, entry := names.name("key"), names.name("entry")
	body := c.elemDefaults(n.Elem, entry, names)
	if body == "" || !n.Elem.Encoded && (n.Elem.IsPointer() || n.Elem.Form != model.Struct) {
		return loop("_, "+entry, place, body)
	}
	return loop(key+", "+entry, place, fmt.Sprintf("%s%s[%s] = %s\n", body, place, key, entry))
}

func (c *Compiler) elemDefaults(n *model.Node, place string, names *locals) string {
	exists := access.Always
	if n.IsPointer() {
		exists = access.NotNil(place)
	}
	return access.When(exists, c.defaultsBelow(n, place, names))
}

func loop(variables, collection, body string) string {
	if body == "" {
		return ""
	}
	return fmt.Sprintf("for %s := range %s {\n%s}\n", variables, collection, body)
}
