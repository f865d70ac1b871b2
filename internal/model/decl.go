package model

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

const (
	validationPrefix = "kubebuilder:validation:"
	itemsPrefix      = validationPrefix + "items:"
)

// Decl is the declaration of a type or a field.
type Decl struct {
	// Name is the Go name.
	Name    string
	Pos     token.Position
	Package *loader.Package
	IsField bool
	// Values are the parsed markers by name. Markers adds their positions.
	Values markers.MarkerValues

	markers func() []Marker
}

// Marker is a marker that controller-tools attached to a declaration.
type Marker struct {
	// Name is the definition's, such as "kubebuilder:validation:MaxLength".
	Name  string
	Value any
	// Text is the comment from its plus sign on, which stands at Pos.
	Text string
	Pos  token.Position
	Decl *Decl
}

// Markers returns the declaration's markers in source order.
func (d *Decl) Markers() []Marker {
	return d.markers()
}

// Markers returns the markers that apply to the node, those of its field first.
// A list's `items:` markers apply to its Elem, and are named there as if they
// stood on it.
func (n *Node) Markers() []Marker {
	var found []Marker
	if n.Parent != nil && n.Parent.Elem == n {
		for _, decl := range n.Parent.Decls {
			for _, marker := range decl.Markers() {
				if name, ok := strings.CutPrefix(marker.Name, itemsPrefix); ok {
					marker.Name = validationPrefix + name
					found = append(found, marker)
				}
			}
		}
	}
	for _, decl := range n.Decls {
		for _, marker := range decl.Markers() {
			if !strings.HasPrefix(marker.Name, itemsPrefix) {
				found = append(found, marker)
			}
		}
	}
	return found
}

// MarkerPos returns the position of the first marker with one of the names, or
// else of the node.
func (n *Node) MarkerPos(names ...string) token.Position {
	for _, marker := range n.Markers() {
		if slices.Contains(names, marker.Name) {
			return marker.Pos
		}
	}
	return n.Pos()
}

// RuleMarker returns the XValidation marker that wrote one of the node's rules,
// also if a Rewrite has changed the rule. Other markers write rules too.
func (n *Node) RuleMarker(rule apiextensionsv1.ValidationRule) (Marker, bool) {
	if declared := n.Declared(); declared != nil {
		if i := slices.Index(n.Schema.XValidations, rule); i >= 0 && i < len(declared.Schema.XValidations) {
			rule = declared.Schema.XValidations[i]
		}
	}
	for _, marker := range n.Markers() {
		written, ok := marker.Value.(crdmarkers.XValidation)
		if ok && written.Rule == rule.Rule && written.Message == rule.Message &&
			written.MessageExpression == rule.MessageExpression && written.FieldPath == rule.FieldPath {
			return marker, true
		}
	}
	return Marker{}, false
}

// Declared returns the node at the same place in the kind's Declared tree.
func (n *Node) Declared() *Node {
	if n.Parent == nil {
		return n.Kind.Declared
	}
	if parent := n.Parent.Declared(); parent != nil {
		return parent.child(n.Name)
	}
	return nil
}

// RulePos returns the position of the marker that wrote rule, or else of the node.
func (n *Node) RulePos(rule apiextensionsv1.ValidationRule) token.Position {
	if marker, ok := n.RuleMarker(rule); ok {
		return marker.Pos
	}
	return n.Pos()
}

// commentSite says where a declaration's markers can stand. Parsed markers have
// no positions, so their comments are found again.
type commentSite struct {
	file *ast.File
	// after is the end of what precedes the declaration, which begins at start.
	after, start token.Pos
	hasDoc       bool
	target       markers.TargetType
}

func (d *Decl) findMarkers(registry *markers.Registry, site commentSite) {
	d.markers = sync.OnceValue(func() []Marker {
		if len(d.Values) == 0 {
			return nil
		}
		// Walking backwards from the declaration, the collector's own values tell
		// how many of each marker it took.
		left := map[string]int{}
		for name, values := range d.Values {
			left[name] = len(values)
		}
		var found []Marker
		for _, group := range slices.Backward(site.groups()) {
			for _, comment := range slices.Backward(group.List) {
				text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
				if !strings.HasPrefix(text, "+") {
					continue
				}
				definition := registry.Lookup(text, site.target)
				if definition == nil || left[definition.Name] == 0 {
					continue
				}
				left[definition.Name]--
				found = append(found, Marker{
					Name:  definition.Name,
					Value: d.Values[definition.Name][left[definition.Name]],
					Text:  text,
					Pos:   d.Package.Fset.Position(comment.Pos() + token.Pos(strings.IndexByte(comment.Text, '+'))),
					Decl:  d,
				})
			}
		}
		slices.Reverse(found)
		return found
	})
}

// groups returns the doc comment and the one group before it.
func (s commentSite) groups() []*ast.CommentGroup {
	all := s.file.Comments
	end := sort.Search(len(all), func(i int) bool { return all[i].Pos() >= s.start })
	first := end - 1
	if s.hasDoc {
		first--
	}
	for first < end && (first < 0 || all[first].Pos() < s.after) {
		first++
	}
	return all[first:end]
}
