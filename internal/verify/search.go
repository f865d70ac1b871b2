package verify

import (
	"regexp"
	"slices"
	"sort"

	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/utils/ptr"

	"github.com/crdwright/crdwright/internal/model"
)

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

var word = regexp.MustCompile(`\w+`)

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
	var above func(*model.Node)
	above = func(node *model.Node) {
		if node != nil {
			above(node.Parent)
			consider(node)
		}
	}
	var below func(*model.Node, []string)
	below = func(node *model.Node, words []string) {
		for _, child := range node.Children() {
			if child == node.Elem || slices.Contains(words, celName(child.Name)) || slices.Contains(words, child.Name) {
				consider(child)
				below(child, words)
			}
		}
	}
	for _, e := range b.expressions {
		above(e.node)
		below(e.node, word.FindAllString(e.text(), -1))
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

// unbounded returns the drivers among nodes that have no bound.
func (b boundSearch) unbounded(nodes []*model.Node) []*model.Node {
	view := newView(b.kind, b.root)
	return b.drivers(slices.DeleteFunc(slices.Clone(nodes), func(node *model.Node) bool {
		_, value, _ := limit(view.place(node).schema)
		return *value != nil
	}))
}

const (
	// roomyBound is the size below which lowering the present bounds is the better remedy.
	roomyBound = 16
	// usableBound is the size below which copying a dependency's type is.
	usableBound = 4
)

// fit returns bounds under which the cost is within budget, or nil if none do.
func (b boundSearch) fit(budget uint64) []Bound {
	all := b.candidates()
	own := slices.DeleteFunc(slices.Clone(all), isForeign)
	nodes, n := b.choose(own, budget)
	if n < usableBound && len(own) < len(all) {
		nodes, n = b.choose(all, budget)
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

// choose returns which of the candidates to bound, and to what size.
func (b boundSearch) choose(candidates []*model.Node, budget uint64) ([]*model.Node, int64) {
	nodes := b.unbounded(candidates)
	n := b.largest(nodes, budget)
	if n < roomyBound {
		if all := b.drivers(candidates); len(all) > len(nodes) {
			return all, b.largest(all, budget)
		}
	}
	return nodes, n
}

// largest returns the largest size that all nodes can have within budget, or 0.
func (b boundSearch) largest(nodes []*model.Node, budget uint64) int64 {
	if len(nodes) == 0 || b.cost(nodes, 1) > budget {
		return 0
	}
	return int64(sort.Search(int(celconfig.MaxRequestSizeBytes), func(i int) bool { return b.cost(nodes, int64(i)+1) > budget }))
}
