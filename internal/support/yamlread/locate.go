package yamlread

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Place is where a field path leads in a document.
type Place struct {
	// Node is the value at the path or, if Found is false, its nearest ancestor in the file.
	Node  *Node
	Found bool
	// Steps lead from the root to Node.
	Steps []PlaceStep
	// Pos is where to show a problem with Node, and NamePos one with its name.
	Pos, NamePos Position

	// Rest is the part of the path that leads nowhere, from its dot or bracket on.
	Rest string
}

// PlaceStep is a move to a list's item or to an object's field.
type PlaceStep struct {
	IsItem bool
	Index  int
	Name   string
}

// Locate follows a path as Kubernetes prints it. That form is ambiguous: a map
// key is written a.key, a[key] or a.[key], and may itself hold dots and
// brackets. So the document decides, and the reading that leads furthest wins.
func (n *Node) Locate(path string) Place {
	if path != "" && path[0] != '.' && path[0] != '[' {
		path = "." + path
	}
	best := Place{Rest: "." + path}
	Place{Node: n, Pos: n.Pos, NamePos: n.Pos}.follow(path, &best)
	slices.Reverse(best.Steps)
	return best
}

// follow reports whether it improved on best, whose steps it leaves in reverse.
func (p Place) follow(path string, best *Place) (improved bool) {
	if len(path) < len(best.Rest) {
		*best, improved = p, true
		best.Rest, best.Found = path, path == ""
	}
	try := func(next Place, step PlaceStep, rest string) {
		if !best.Found && next.follow(rest, best) {
			best.Steps, improved = append(best.Steps, step), true
		}
	}
	if inner, ok := strings.CutPrefix(path, "["); ok && p.Node.Kind == ListNode {
		number, rest, _ := strings.Cut(inner, "]")
		if i, err := strconv.Atoi(number); err == nil && i >= 0 && i < len(p.Node.Items) {
			item := p.Node.Items[i]
			try(Place{Node: item, Pos: item.Pos, NamePos: item.Pos}, PlaceStep{IsItem: true, Index: i}, rest)
		}
	}
	for _, form := range [...]struct{ open, close string }{{".", ""}, {"[", "]"}, {".[", "]"}} {
		inner, ok := strings.CutPrefix(path, form.open)
		for end := min(len(inner), p.Node.longestName); ok && end >= 0; end-- {
			rest, closed := strings.CutPrefix(inner[end:], form.close)
			if !closed || rest != "" && rest[0] != '.' && rest[0] != '[' {
				continue
			}
			if m := p.Node.Member(inner[:end]); m != nil {
				try(Place{Node: m.Value, Pos: m.ValuePos(), NamePos: m.Pos}, PlaceStep{Name: m.Name}, rest)
			}
		}
	}
	return improved
}

// Explain returns the path, the position and the message with which to show a
// validation error of the document under n. The path is "" for the root.
func (n *Node) Explain(err *field.Error) (path string, pos Position, message string) {
	path = errorPath(err)
	place := n.Locate(path)
	pos, message = place.Pos, err.ErrorBody()
	if culprit, ok := err.BadValue.(string); ok && place.Found {
		pos = place.narrow(culprit)
	}
	if _, wanted, _ := strings.Cut(err.Detail, "must be of type "); place.Found && err.Type == field.ErrorTypeTypeInvalid {
		if wanted, _, _ = strings.Cut(wanted, ":"); strings.Contains(wanted, "string") {
			message += place.Node.quotingAdvice()
		}
	}
	return path, pos, message
}

// errorPath returns an error's field. The schema validator gives none for a
// failed anyOf or the like, or for an integer's range, but names it in the detail.
func errorPath(err *field.Error) string {
	if err.Field != "<nil>" {
		return strings.TrimPrefix(err.Field, ".")
	}
	if quoted, e := strconv.QuotedPrefix(err.Detail); e == nil && strings.Contains(err.Detail, " validate ") {
		path, _ := strconv.Unquote(quoted)
		return path
	}
	if strings.Contains(err.Detail, " value must be of type ") {
		_, path, _ := strings.Cut(err.Detail, " in ")
		return path
	}
	return ""
}

// narrow finds the entry that is at fault where an error names a whole
// collection, as errors in labels, annotations and finalizers do.
func (p Place) narrow(culprit string) Position {
	if len(p.Steps) < 2 || p.Steps[len(p.Steps)-2].Name != "metadata" {
		return p.Pos
	}
	if m := p.Node.Member(culprit); m != nil {
		return m.Pos
	}
	for _, m := range p.Node.Members {
		if m.Value.Scalar == culprit {
			return m.ValuePos()
		}
	}
	for _, item := range p.Node.Items {
		if item.Scalar == culprit {
			return item.Pos
		}
	}
	return p.Pos
}

// quotingAdvice is the remedy for a bare word such as no or 1.10 where a string belongs.
func (n *Node) quotingAdvice() string {
	if _, isString := n.Scalar.(string); isString || n.bare == "" || n.IsNull() {
		return ""
	}
	return "; write " + strconv.Quote(n.bare) + " in quotes"
}
