package expand

import (
	"fmt"
	"go/types"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crdwright/crdwright/internal/markerlint"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/support/suggest"
	"github.com/crdwright/crdwright/markers"
)

// shortestReference is the length of $(A).
const shortestReference = 4

// celTypedFormats give a string another type in rules.
var celTypedFormats = []string{"date", "date-time", "duration", "byte"}

const intoRemedy = "put the template in a new field with +" + markers.ExpandInto

// checkPlace refuses a marker of any role on a field that Expand must not, or cannot, write.
func (d directive) checkPlace(n *model.Node) *refusal {
	if n.Name == "" || n.Form == model.Struct && d.role != source {
		remedy := "mark its string fields instead"
		if n.Name != "" && isBorrowed(n) {
			remedy = nonStringRemedy(n)
		}
		return d.refuse("only strings are expanded, and this field is a struct; %s", remedy)
	}
	holders := lineage(n)
	if n.Kind.CRD != nil && holders[len(holders)-2].Name == "status" {
		return d.refuse("the field is part of status, which a controller writes and where expanded values would be stored; " +
			"remove the marker, or give status a type of its own")
	}
	for _, holder := range holders[1:] {
		if holder.Form == model.Opaque {
			return d.refuse("the field is inside %s, whose JSON does not follow its Go fields, so Expand cannot reach it; "+
				"move the field to a struct with no custom marshaler or type marker", typeText(holder))
		}
	}
	for _, holder := range holders {
		if !selectable(holder) {
			return d.refuse("generated code cannot select the Go field that holds %q; export it, and whatever inlines it", holder.Name)
		}
	}
	return nil
}

// refuseUndescribed finds the markers that no node of the kind has, although
// its Go type holds their fields. They would otherwise do nothing, in silence.
func refuseUndescribed(kind *model.Kind) []*refusal {
	var refusals []*refusal
	for n := range kind.Declared.All() {
		for _, marker := range expandMarkersOn(n.Undescribed()) {
			refusals = append(refusals, directive{marker: marker}.refuse("the schema does not describe this field, so nothing could be checked or expanded; "+
				"give the field a JSON name, and keep it out of schemaless fields and types with a custom marshaler"))
		}
	}
	return refusals
}

func selectable(n *model.Node) bool {
	if n.Name == "" {
		return true
	}
	if n.Field == nil {
		return false
	}
	promoted := n.Field.Selector == n.Field.Var.Name() && len(n.Field.Pointers) == 0
	return promoted || !slices.ContainsFunc(n.Field.Embedded, func(inlined *types.Var) bool { return !n.View().CanSelect(inlined) })
}

// checkStrings refuses a field that expansion may not give another value.
func (d directive) checkStrings(field *model.Node) *refusal {
	for n := field; n != nil; n = n.Elem {
		if n.Form != model.String && n.Elem == nil || n.Form == model.Opaque {
			return d.refuse("only a string, or a pointer, list or map of strings, is expanded, and %s is %s; %s",
				field.Name, typeText(field), nonStringRemedy(n))
		}
		for _, rule := range n.Schema.XValidations {
			if readsOf(n, rule.Rule).old {
				return d.refuse("%s has the transition rule %q, which a template would slip past, as its result can change while its text does not; "+
					"remove the rule or the marker", field.Name, rule.Rule)
			}
		}
	}
	if what := identity(field); what != "" {
		return d.refuse("%s is %s, and expansion would change that identity; keep it literal and expand another field", field.Name, what)
	}
	return nil
}

func nonStringRemedy(n *model.Node) string {
	isString := func(name string) bool { return n.Property(name) != nil && n.Property(name).Form == model.String }
	switch {
	case n.Form != model.Struct:
		return "use a string field and parse it after Expand"
	case n.Parent.Form == model.List && n.Parent.Name != "" && isString("name") && isString("value"):
		return "if these are variables, write +" + markers.ExpandSource + ", which also expands each value"
	case isBorrowed(n):
		return n.Label() + " is a dependency's type and cannot be marked, so expand a string field of your own, and copy its result in after Expand"
	}
	return "mark the string fields of " + n.Label() + " instead"
}

// isBorrowed reports whether a struct has fields, and all are declared where the user cannot put a marker.
func isBorrowed(n *model.Node) bool {
	return len(n.Properties) > 0 && !slices.ContainsFunc(n.Properties, func(property *model.Node) bool {
		return slices.ContainsFunc(property.Decls, func(decl *model.Decl) bool {
			return decl.IsField && (decl.Package == n.Kind.Package || markerlint.IsEditable(decl.Package))
		})
	})
}

// identity says what a field identifies, if anything.
func identity(field *model.Node) string {
	if list := field.Parent.Parent; list != nil && list.Elem == field.Parent && slices.Contains(list.Schema.XListMapKeys, field.Name) {
		return "a list-map key, by which the server matches items"
	}
	if field.Name == "name" && sourceHolding(field) != nil {
		return "the name of a variable"
	}
	for _, n := range lineage(field) {
		if n.Parent != nil && n.Parent.IsResource() && slices.Contains([]string{"apiVersion", "kind", "metadata"}, n.Name) {
			return "part of a resource's apiVersion, kind or metadata"
		}
	}
	return ""
}

func (t *template) checkInPlace() *refusal {
	if refused := t.checkStrings(t.field); refused != nil {
		return refused
	}
	text := leaf(t.field)
	if limit := smallestMaxLength(text.Schema); limit < shortestReference {
		return t.refuse("MaxLength applies to the template too, and %s's MaxLength of %d is too short for a reference such as $(A); "+
			"raise it to at least %d, or %s", t.field.Name, limit, shortestReference, intoRemedy)
	}
	if !slices.Contains(celTypedFormats, text.Schema.Format) {
		return nil
	}
	for _, holder := range lineage(text) {
		for _, rule := range holder.Schema.XValidations {
			if readsOf(holder, rule.Rule).value(text) || readsOf(holder, rule.MessageExpression).value(text) {
				return t.refuse("the rule %q reads %s, whose format %s gives it a CEL type that would become string once templates are admitted; %s",
					rule.Rule, t.field.Name, text.Schema.Format, intoRemedy)
			}
		}
	}
	return nil
}

func smallestMaxLength(schema *apiextensionsv1.JSONSchemaProps) int64 {
	smallest := int64(shortestReference)
	if schema.MaxLength != nil {
		smallest = min(smallest, *schema.MaxLength)
	}
	for i := range schema.AllOf {
		smallest = min(smallest, smallestMaxLength(&schema.AllOf[i]))
	}
	return smallest
}

func (t *template) checkInto() *refusal {
	switch {
	case t.result == t.field:
		return t.refuse("the field names itself; name a sibling, or write +%s to expand in place", markers.ExpandEnv)
	case len(expandMarkers(t.result)) > 0:
		return t.refuse("%s has an expand marker of its own, but must hold only literals; remove one of the markers", t.result.Name)
	}
	for _, field := range []*model.Node{t.field, t.result} {
		if refused := t.checkStrings(field); refused != nil {
			return refused
		}
		if refused := t.checkOptional(field); refused != nil {
			return refused
		}
	}
	for from, to := t.field, t.result; from != nil; from, to = from.Elem, to.Elem {
		if from.Form != to.Form {
			return t.refuse("%s is %s, which cannot go into %s, which is %s; give both the same lists and maps",
				t.field.Name, typeText(t.field), t.result.Name, typeText(t.result))
		}
	}
	if !selectable(t.result) || !t.result.View().CanName(t.result.Type) {
		return t.refuse("generated code cannot set %s; export its type, and whatever inlines it", t.result.Name)
	}
	if !sharesPointers(t.result, t.field) {
		return t.refuse("%s is in a struct that is inlined by pointer and may be nil; inline it by value, or move %s there", t.result.Name, t.field.Name)
	}
	return nil
}

// checkOptional refuses a field of an `into` pair that could not be left unset.
func (t *template) checkOptional(field *model.Node) *refusal {
	const reason = "only one of the two fields may be set, but "
	switch _, nameable := apiservercel.Escape(field.Name); {
	case field.Required():
		return t.refuse(reason+"%s is required; mark it +optional with omitempty, or write +%s to expand in place", field.Name, markers.ExpandEnv)
	case field.Schema.Default != nil:
		return t.refuse(reason+"%s has a default, so it always is; remove the default, or write +%s to expand in place", field.Name, markers.ExpandEnv)
	case field.Field == nil || !field.Field.OmitEmpty && !field.Field.OmitZero:
		return t.refuse(reason+"%s is encoded when it is empty, so a Go client would always send it; add omitempty to its json tag", field.Name)
	case !nameable:
		return t.refuse(reason+"CEL cannot name %q to say so; use only letters, digits and _ . - / in it, and no digit first", field.Name)
	}
	return nil
}

// sharesPointers reports whether every inlined pointer that leads to n also leads to other.
func sharesPointers(n, other *model.Node) bool {
	return !slices.ContainsFunc(n.Field.Pointers, func(pointer string) bool { return !slices.Contains(other.Field.Pointers, pointer) })
}

func (s *variableSource) check(list *model.Node) *refusal {
	const remedy = "use a list of structs with name, value and optionally valueFrom, such as []corev1.EnvVar"
	switch {
	case list.Form == model.Map:
		return s.refuse("a map cannot be a source: order matters, as an entry sees only earlier entries, and a map has no order; " + remedy)
	case list.Form != model.List || s.entry.Form != model.Struct:
		return s.refuse("a source is an ordered list of variables, and %s is %s; "+remedy, list.Name, typeText(list))
	case s.name == nil || s.name.Form != model.String:
		return s.refuse("%s has no string field with the JSON name \"name\"; "+remedy, s.entry.Label())
	case s.value == nil || s.value.Form != model.String:
		return s.refuse("%s has no string field with the JSON name \"value\"; "+remedy, s.entry.Label())
	case s.argument != "" && s.flag == nil:
		return s.refuse("%s has no field with the JSON name %q%s", s.entry.Label(), s.argument,
			suggestField(s.entry, s.argument, "name the bool field that entries set to have their value expanded"))
	case s.flag != nil && s.flag.Form != model.Bool:
		return s.refuse("the flag must be a bool, and %s is %s; name a bool field of %s", s.flag.Name, typeText(s.flag), s.entry.Label())
	case s.valueFrom != nil && !s.entry.View().CanName(s.entry.Base()):
		return s.refuse("generated code cannot name %s for its Resolve function; export the type", typeText(s.entry))
	}
	for _, field := range []*model.Node{s.name, s.value, s.valueFrom, s.flag} {
		if field != nil && (!selectable(field) || len(field.Field.Pointers) > 0) {
			return s.refuse("%s is in a struct that is unexported or inlined by pointer; inline an exported struct by value", field.Name)
		}
	}
	return nil
}

// suggestField ends a message about a name that holder has no property for.
func suggestField(holder *model.Node, name, otherwise string) string {
	var names []string
	for _, property := range holder.Properties {
		if property.Field != nil && property.Field.Var.Name() == name {
			return fmt.Sprintf("; did you mean %q?", property.Name)
		}
		names = append(names, property.Name)
	}
	if closest, ok := suggest.Closest(name, names); ok {
		return fmt.Sprintf("; did you mean %q?", closest)
	}
	return "; " + otherwise
}

func typeText(n *model.Node) string {
	if n.Type == nil {
		return "a JSON " + n.Schema.Type
	}
	return types.TypeString(n.Type, func(pkg *types.Package) string {
		if pkg.Path() == n.Kind.Package.PkgPath {
			return ""
		}
		return pkg.Name()
	})
}
