package verify

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/markerlint"
	"github.com/crdwright/crdwright/internal/model"
)

// The codes of the warnings.
const (
	refusedCRD    = "refused-crd"
	apiApproval   = "api-approval"
	ignoredFormat = "ignored-format"
)

const validationPrefix = "kubebuilder:validation:"

// finding is a fault as it shows in one place where a marker applies.
type finding struct {
	pos token.Position
	// fault tells apart the faults at one position. It is the cause unless that
	// varies with the place.
	fault         string
	cause, remedy string
	// details are further lines.
	details []string
	// cost and bounds are those of an overrun.
	cost   uint64
	bounds []Bound
	// warning is the code of a fault that the server accepts.
	warning string
}

// merge joins the findings of a type that is used in many places, so that the
// one remedy serves them all.
func merge(findings []finding) []finding {
	type key struct {
		pos   token.Position
		fault string
	}
	var merged []finding
	indexes := map[key]int{}
	for _, f := range findings {
		k := key{f.pos, cmp.Or(f.fault, f.cause)}
		i, seen := indexes[k]
		if !seen {
			indexes[k] = len(merged)
			merged = append(merged, f)
			continue
		}
		kept := &merged[i]
		if f.cost > kept.cost {
			f, *kept = *kept, f
		}
		kept.bounds = tightest(append(kept.bounds, f.bounds...))
		for _, line := range f.details {
			if !slices.Contains(kept.details, line) {
				kept.details = append(kept.details, line)
			}
		}
	}
	return merged
}

func (f finding) diagnostic(lenient bool) diagnostic.Diagnostic {
	headline := f.cause
	if len(f.bounds) > 0 {
		headline += "; it fits with " + boundNames(f.bounds)
	}
	if f.remedy != "" {
		headline += "; " + f.remedy
	}
	lines := []string{headline}
	for _, bound := range f.bounds {
		lines = append(lines, bound.Advice)
	}
	d := diagnostic.Diagnostic{Pos: f.pos, Severity: diagnostic.Error, Message: strings.Join(append(lines, f.details...), "\n")}
	if f.warning != "" || lenient {
		d.Severity, d.Code = diagnostic.Warning, cmp.Or(f.warning, refusedCRD)
	}
	return d
}

// markerPos returns the position of the first marker that matches, or else of the node.
func markerPos(node *model.Node, matches func(model.Marker) bool) token.Position {
	if marker, ok := findMarker(node, matches); ok {
		return marker.Pos
	}
	return node.Pos()
}

func findMarker(node *model.Node, matches func(model.Marker) bool) (model.Marker, bool) {
	all := node.Markers()
	if i := slices.IndexFunc(all, matches); i >= 0 {
		return all[i], true
	}
	return model.Marker{}, false
}

// named matches markers by the last word of their name, which the spellings of
// one marker share: kubebuilder:validation:MaxItems and k8s:maxItems.
func named(words ...string) func(model.Marker) bool {
	return func(marker model.Marker) bool {
		last := marker.Name[strings.LastIndex(marker.Name, ":")+1:]
		return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, last) })
	}
}

// shortPos is for a second place within a message.
func shortPos(pos token.Position) string {
	return fmt.Sprintf("%s:%d", filepath.Base(pos.Filename), pos.Line)
}

// goName names the node as the user's Go code does.
func goName(node *model.Node) string {
	switch {
	case node.Parent == nil:
		return node.Kind.Name
	case node.Name == "":
		return "the elements of " + goName(node.Parent)
	case node.Field == nil:
		return node.Path()
	case len(node.Field.Embedded) > 0:
		return node.Field.Embedded[len(node.Field.Embedded)-1].Name() + "." + node.Field.Var.Name()
	}
	return node.Parent.Label() + "." + node.Field.Var.Name()
}

func describe(node *model.Node) string {
	return goName(node) + " (" + shortPos(node.Pos()) + ")"
}

// isDependency reports whether decl is in code that the owner of kind cannot edit.
func isDependency(kind *model.Kind, decl *model.Decl) bool {
	return decl.Package != kind.Package && !markerlint.IsEditable(decl.Package)
}
