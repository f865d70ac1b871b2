package verify

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"

	"github.com/crdwright/crdwright/internal/model"
)

// explainStructure explains and mends a refusal of anything but a rule.
func (d *diagnosis) explainStructure(r refusal) {
	inJunctor := slices.Contains([]string{"allOf", "anyOf", "oneOf", "not"}, r.keyword)
	switch {
	case strings.Contains(r.Detail, "regular expression"):
		d.explainPattern(r)
	case strings.HasPrefix(r.Detail, "because it is defined in"):
		// The junctor that defines it is refused too.
	case inJunctor:
		d.explainMerge(r)
	case strings.Contains(r.Detail, "x-kubernetes-list-"), strings.HasPrefix(r.keyword, "x-kubernetes-list-"):
		d.explainList(r)
	case r.keyword == "default":
		d.explainDefault(r)
	case r.keyword == "uniqueItems":
		d.add(finding{pos: markerPos(r.node, named("UniqueItems")), cause: r.Detail, remedy: "use +listType=set instead"})
		d.mend(r.node, func(s *schema) { s.UniqueItems = false })
	case strings.Contains(r.Detail, "at the root of the schema"):
		d.add(finding{
			pos:    markerPos(r.node, named("Type", "MinProperties", "MaxProperties", "Enum", "structType", "mapType", "XEmbeddedResource", "XIntOrString")),
			cause:  "the server does not allow this at the root of a kind with a status subresource",
			remedy: "move the marker to the type of spec, or use a rule",
		})
	default:
		d.explainType(r)
	}
}

var regexpLimits = []struct {
	construct *regexp.Regexp
	remedy    string
}{
	{regexp.MustCompile(`\(\?<?[!=]`), "the server uses RE2, which has no lookahead or lookbehind: put that condition in a rule, such as !self.matches('...')"},
	{regexp.MustCompile(`\\[1-9]`), "the server uses RE2, which has no backreferences: use a rule"},
	{regexp.MustCompile(`\{\d*,?\d{4,}`), "RE2 repeats at most 1000 times: use + or *, with MaxLength"},
	{regexp.MustCompile(``), "the syntax is RE2's; write the pattern in `backquotes`, so that its backslashes are kept"},
}

func (d *diagnosis) explainPattern(r refusal) {
	pattern := fmt.Sprint(r.BadValue)
	f := finding{
		pos:   markerPos(r.node, func(m model.Marker) bool { return m.Value == crdmarkers.Pattern(pattern) }),
		cause: "pattern " + r.Detail,
	}
	for _, limit := range slices.Backward(regexpLimits) {
		if limit.construct.MatchString(pattern) {
			f.remedy = limit.remedy
		}
	}
	d.add(f)
	d.mend(r.node, func(s *schema) {
		s.Pattern = ""
		if r.keyword != "pattern" {
			s.AllOf, s.AnyOf = nil, nil
		}
	})
}

// explainMerge explains what controller-tools leaves in an allOf when two
// declarations disagree about one node.
func (d *diagnosis) explainMerge(r refusal) {
	keyword, _, _ := splitPath(r.rest)
	f := finding{
		pos:    markerPos(r.node, named(keyword)),
		cause:  fmt.Sprintf("%s is set twice for %s, and the server cannot combine the two", keyword, goName(r.node)),
		remedy: "keep one of them",
	}
	if twins := twinFields(r.node); len(twins) > 1 {
		f.cause = fmt.Sprintf("the fields %s have the same JSON name, %s, and their schemas cannot be merged", strings.Join(twins, " and "), r.node.Name)
		f.remedy = "remove or rename one of them"
	}
	d.add(f)
	d.mend(r.node, func(s *schema) { s.AllOf, s.AnyOf, s.OneOf, s.Not = nil, nil, nil, nil })
}

// twinFields describes the fields that have the node's JSON name.
func twinFields(node *model.Node) []string {
	var twins []string
	for _, decl := range node.Decls {
		if !decl.IsField || node.Name == "" {
			break
		}
		twins = append(twins, decl.Name+" ("+shortPos(decl.Pos)+")")
	}
	return twins
}

// explainType explains a node whose type is missing, or does not suit its markers.
func (d *diagnosis) explainType(r refusal) {
	defer d.replace(r.node)
	f := finding{pos: r.node.Pos(), fault: "type", cause: strings.TrimPrefix(r.keyword+": "+serverText(r.Error), ": ")}
	missing := r.Type == field.ErrorTypeRequired && (r.keyword == "type" || r.keyword == "items")
	schemaless, isSchemaless := findMarker(r.node, named("Schemaless"))
	_, isTyped := findMarker(r.node, named("Type"))
	switch {
	case missing && len(twinFields(r.node)) > 1:
		return // explainMerge has the cause.
	case missing && !isSchemaless && containsItself(r.node.Base()):
		f.cause = r.node.TypeName() + " contains itself, and a schema cannot be recursive"
		f.remedy = "end the recursion with +" + validationPrefix + "Schemaless and +kubebuilder:pruning:PreserveUnknownFields on this field, or use a separate type for each level"
	case strings.Contains(r.Detail, "int-or-string"):
		f.pos, f.remedy = markerPos(r.node, named("PreserveUnknownFields", "XPreserveUnknownFields", "EmbeddedResource", "XEmbeddedResource")), "remove this marker"
	case strings.Contains(r.Detail, "embedded-resource"), r.keyword == "x-kubernetes-embedded-resource":
		f.pos = markerPos(r.node, named("EmbeddedResource", "XEmbeddedResource"))
		f.remedy = "an embedded resource is a struct, or a runtime.RawExtension with +kubebuilder:pruning:PreserveUnknownFields"
	case strings.Contains(r.Detail, "x-kubernetes-map-type"):
		f.pos, f.remedy = markerPos(r.node, named("structType", "mapType")), "remove this marker, or use +listType on a list"
	case isTyped:
		f.pos, f.remedy = markerPos(r.node, named("Type")), "the Type marker must name the JSON type that the Go type encodes to, and an array needs a Go slice"
	case missing && isSchemaless:
		f.pos, f.cause = schemaless.Pos, "a Schemaless field has no type, which the server refuses"
		f.remedy = "add +kubebuilder:pruning:PreserveUnknownFields, and +" + validationPrefix + "Type if the type is known"
	case missing && d.incomplete:
		return
	case missing:
		f.cause, f.remedy = goName(r.node)+" has no schema", "give it a Go type that JSON can hold, or add +"+validationPrefix+"Type"
	case r.keyword == "additionalProperties":
		f.remedy = "a map cannot be inlined: give it a JSON name"
	case r.keyword == "nullable":
		f.pos, f.remedy = markerPos(r.node, named("nullable")), "remove this marker"
	}
	d.add(f)
}

func containsItself(typ types.Type) bool {
	seen := map[types.Type]bool{}
	var reaches func(types.Type) bool
	step := func(next types.Type) bool { return types.Identical(next, typ) || reaches(next) }
	reaches = func(from types.Type) bool {
		if seen[from] {
			return false
		}
		seen[from] = true
		switch underlying := from.Underlying().(type) {
		case interface{ Elem() types.Type }:
			return step(underlying.Elem())
		case *types.Struct:
			for member := range underlying.Fields() {
				if step(member.Type()) {
					return true
				}
			}
		}
		return false
	}
	return typ != nil && reaches(typ)
}
