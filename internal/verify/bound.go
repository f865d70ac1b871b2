package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdwright/crdwright/internal/model"
)

// Bound is a limit on the size of a field.
type Bound struct {
	// Field is a path such as spec.rules[*].name.
	Field string `json:"field"`
	// Marker is MaxItems, MaxLength or MaxProperties.
	Marker string `json:"marker"`
	Value  int64  `json:"value"`
	// Advice says what to write where.
	Advice string `json:"advice"`

	// site names the declaration that takes the marker.
	site string
	// onItems says that the marker is written with items: there.
	onItems bool
}

// newBound works out where the marker for a node must stand.
func newBound(node *model.Node, marker string, value int64) Bound {
	bound := Bound{Field: node.Path(), Marker: marker, Value: value}
	prefix, written := "+"+validationPrefix, fmt.Sprintf("%s=%d", marker, value)

	existing := slices.DeleteFunc(node.Markers(), func(m model.Marker) bool { return !named(marker)(m) })
	if len(existing) > 0 {
		var owners []string
		for _, m := range existing {
			owners = append(owners, m.Decl.Name+" ("+shortPos(m.Pos)+")")
		}
		bound.site = strings.Join(owners, " and ")
		if bound.onItems = strings.HasPrefix(existing[0].Text, prefix+"items:"); bound.onItems {
			written = "items:" + written
		}
		bound.Advice = "lower the bound on " + bound.site + " to " + written + " or less"
		if len(node.Schema.AllOf) > 0 && len(existing) > 1 {
			bound.Advice = fmt.Sprintf("%s is set on both %s, which hides it from the estimator in an allOf: keep only one, with %s or less", marker, bound.site, written)
		}
		return bound
	}

	decl := markable(node)
	if decl == nil && node.Parent.Schema.Items != nil {
		// Markers for items need the list spelled out in the same declaration.
		if list := markable(node.Parent); list != nil && (!list.IsField || node.Parent.TypeName() == "") {
			decl, prefix, bound.onItems = list, prefix+"items:", true
		}
	}
	needed := prefix + written
	switch {
	case decl != nil && !decl.IsField && !bound.onItems:
	case node.Schema.XIntOrString:
		needed = prefix + "XIntOrString and " + needed
	case node.Schema.Type == "string" && node.TypeName() != "":
		needed = prefix + "Type=string and " + needed
	}
	switch {
	case decl == nil:
		bound.site = "a named type for " + describe(node)
	case !decl.IsField:
		bound.site = "type " + decl.Name + " (" + shortPos(decl.Pos) + ")"
	case node.Name == "":
		bound.site = describe(node.Parent)
	default:
		bound.site = describe(node)
	}
	bound.Advice = "add " + needed + " (or less) to " + bound.site
	if decl != nil && isDependency(node.Kind, decl) {
		bound.Advice += ", in a copy of your own, since it belongs to a dependency"
	}
	return bound
}

// markable returns the declaration that can take a marker for node: its named
// type if that is the user's, or else its field, if it has one.
func markable(node *model.Node) *model.Decl {
	for _, decl := range node.Decls {
		if !decl.IsField && !isDependency(node.Kind, decl) {
			return decl
		}
	}
	if len(node.Decls) > 0 && node.Decls[0].IsField {
		return node.Decls[0]
	}
	return nil
}

// isForeign reports whether only a change in a dependency can bound node further.
func isForeign(node *model.Node) bool {
	if marker, ok := findMarker(node, named("MaxItems", "MaxLength", "MaxProperties")); ok {
		return isDependency(node.Kind, marker.Decl)
	}
	if decl := markable(node); decl != nil {
		return isDependency(node.Kind, decl)
	}
	return node.Parent != nil && isForeign(node.Parent)
}

// tightest keeps the lowest bound for each declaration.
func tightest(bounds []Bound) []Bound {
	var kept []Bound
	for _, bound := range bounds {
		i := slices.IndexFunc(kept, func(other Bound) bool {
			return other.site == bound.site && other.onItems == bound.onItems && other.Marker == bound.Marker
		})
		if i < 0 {
			kept = append(kept, bound)
		} else if bound.Value < kept[i].Value {
			kept[i] = bound
		}
	}
	return kept
}

func boundNames(bounds []Bound) string {
	var names []string
	for _, bound := range bounds {
		// Two kinds may have a field of the same name.
		if name := fmt.Sprintf("%s=%d on %s", bound.Marker, bound.Value, bound.Field); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
