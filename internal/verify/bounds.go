package verify

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/utils/ptr"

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
}

// limit returns the name of the marker that bounds a node's size, its present
// value, and the least that the node's other markers allow. The name is empty for
// a node with no size.
func limit(s *schema) (marker string, value **int64, least int64) {
	floor := func(minimum *int64) int64 { return max(ptr.Deref(minimum, 1), 1) }
	switch {
	case s.Type == "array":
		return "MaxItems", &s.MaxItems, floor(s.MinItems)
	case s.Type == "object" && s.AdditionalProperties != nil:
		return "MaxProperties", &s.MaxProperties, floor(s.MinProperties)
	case s.Type == "string" && len(s.Enum) == 0, s.XIntOrString:
		return "MaxLength", &s.MaxLength, floor(s.MinLength)
	}
	return "", nil, 0
}

// boundSearch asks the server's estimator what some expressions would cost
// under other bounds.
type boundSearch struct {
	kind        *model.Kind
	root        *schema
	expressions []expression
}

// candidates returns the nodes whose size may enter the cost: the lists and maps
// around each expression, and what it can reach through the names in its text.
func (b boundSearch) candidates() []*model.Node {
	view := newView(b.kind, b.root)
	var nodes []*model.Node
	consider := func(node *model.Node) {
		if marker, _, _ := limit(view.place(node).schema); marker != "" && !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	var above, below func(*model.Node, string)
	above = func(node *model.Node, text string) {
		if node != nil {
			above(node.Parent, text)
			consider(node)
		}
	}
	below = func(node *model.Node, text string) {
		for _, child := range node.Children() {
			if strings.Contains(text, celName(child.Name)) || strings.Contains(text, child.Name) {
				consider(child)
				below(child, text)
			}
		}
	}
	for _, e := range b.expressions {
		above(e.node, e.text())
		below(e.node, e.text())
	}
	return nodes
}

// capped returns the schema with each node's size at most n, or the least it can be.
func (b boundSearch) capped(nodes []*model.Node, n int64) *schema {
	root := b.root
	for _, node := range nodes {
		root = edited(root, node, func(s *schema) {
			if _, value, least := limit(s); *value == nil || **value > max(n, least) {
				*value = new(max(n, least))
			}
		})
	}
	return root
}

func (b boundSearch) cost(nodes []*model.Node, n int64) uint64 {
	return newView(b.kind, b.capped(nodes, n)).cost(b.expressions...)
}

// drivers returns those of nodes whose present size makes the cost greater.
func (b boundSearch) drivers(nodes []*model.Node) []*model.Node {
	if len(nodes) == 0 {
		return nil
	}
	least := b.cost(nodes, 1)
	var drivers []*model.Node
	for i, node := range nodes {
		if b.cost(slices.Delete(slices.Clone(nodes), i, i+1), 1) > least {
			drivers = append(drivers, node)
		}
	}
	return drivers
}

func (b boundSearch) unbounded() []*model.Node {
	view := newView(b.kind, b.root)
	return b.drivers(slices.DeleteFunc(b.candidates(), func(node *model.Node) bool {
		_, value, _ := limit(view.place(node).schema)
		return *value != nil
	}))
}

// roomyBound is the size below which lowering the user's own bounds is the better remedy.
const roomyBound = 16

// fit returns bounds under which the cost is within budget, or nil if none do.
func (b boundSearch) fit(budget uint64) []Bound {
	nodes := b.unbounded()
	n := b.largest(nodes, budget)
	if n < roomyBound {
		if all := b.drivers(b.candidates()); len(all) > len(nodes) {
			nodes, n = all, b.largest(all, budget)
		}
	}
	if n == 0 {
		return nil
	}
	before, after := newView(b.kind, b.root), newView(b.kind, b.capped(nodes, n))
	var bounds []Bound
	for _, node := range nodes {
		_, old, _ := limit(before.place(node).schema)
		if marker, value, _ := limit(after.place(node).schema); !ptr.Equal(*old, *value) {
			bounds = append(bounds, newBound(node, marker, **value))
		}
	}
	return tightest(bounds)
}

// largest returns the largest size that all nodes can have within budget, or 0.
func (b boundSearch) largest(nodes []*model.Node, budget uint64) int64 {
	if len(nodes) == 0 || b.cost(nodes, 1) > budget {
		return 0
	}
	return int64(sort.Search(int(celconfig.MaxRequestSizeBytes), func(i int) bool { return b.cost(nodes, int64(i)+1) > budget }))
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
			decl, prefix = list, prefix+"items:"
		}
	}
	needed := prefix + written
	switch {
	case decl != nil && !decl.IsField && !strings.HasSuffix(prefix, "items:"):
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

// tightest keeps the lowest bound for each declaration.
func tightest(bounds []Bound) []Bound {
	var kept []Bound
	for _, bound := range bounds {
		i := slices.IndexFunc(kept, func(other Bound) bool { return other.site == bound.site && other.Marker == bound.Marker })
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
		names = append(names, fmt.Sprintf("%s=%d on %s", bound.Marker, bound.Value, bound.Field))
	}
	return strings.Join(names, ", ")
}
