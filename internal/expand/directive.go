package expand

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/markers"
)

var markerNames = []string{markers.ExpandEnv, markers.ExpandStrict, markers.ExpandInto, markers.ExpandSource, markers.ExpandFlag}

// A role is what the markers make of a field.
type role int

const (
	inPlace role = iota
	into
	source
)

// A directive is the joint meaning of the expand markers on one field.
type directive struct {
	// marker is the one that decides the role, at which faults are reported.
	marker model.Marker
	role   role
	strict bool
	// argument is the JSON name that `into` or `flag` gives.
	argument string
}

// A refusal is a misuse of a marker. Its text gives the reason and the remedy.
type refusal struct {
	pos  token.Position
	text string
}

func (d directive) refuse(format string, args ...any) *refusal {
	return &refusal{d.marker.Pos, d.marker.Text + ": " + fmt.Sprintf(format, args...)}
}

// expandMarkers returns the expand markers of n. It finds their positions, which
// is the dear part, only where there are any.
func expandMarkers(n *model.Node) []model.Marker {
	return expandMarkersOn(n.Decls)
}

func expandMarkersOn(decls []*model.Decl) []model.Marker {
	var found []model.Marker
	for _, decl := range decls {
		if hasExpandMarker(decl.Values) {
			found = append(found, slices.DeleteFunc(slices.Clone(decl.Markers()), func(marker model.Marker) bool {
				return !slices.Contains(markerNames, marker.Name)
			})...)
		}
	}
	return found
}

func hasExpandMarker(values map[string][]any) bool {
	return len(values) > 0 && slices.ContainsFunc(markerNames, func(name string) bool { return len(values[name]) > 0 })
}

// readDirective joins the markers of one field, of which there is at least one.
func readDirective(written []model.Marker) (directive, *refusal) {
	var joint directive
	for i, marker := range written {
		d, refused := readMarker(marker)
		switch {
		case refused != nil:
			return d, refused
		case i == 0 || d.refines(joint):
			joint = d
		case !joint.refines(d):
			return d, d.refuse("this contradicts %s on the same field; %s", joint.marker.Text, contradictionRemedy(d, joint))
		}
	}
	return joint, nil
}

func readMarker(marker model.Marker) (directive, *refusal) {
	d := directive{marker: marker}
	switch marker.Name {
	case markers.ExpandInto:
		d.role, d.strict = into, true
	case markers.ExpandSource, markers.ExpandFlag:
		d.role = source
	}
	switch value := marker.Value.(type) {
	case *bool:
		if value == nil {
			return d, d.refuse("the marker needs a value; write +%s=true", marker.Name)
		}
		d.strict = *value
	case *string:
		if value == nil || strings.TrimSpace(*value) == "" {
			return d, d.refuse("the marker needs the JSON name of a field; write +%s=FIELD", marker.Name)
		}
		d.argument = strings.TrimSpace(*value)
	}
	return d, nil
}

// refines reports whether d says all that other does.
func (d directive) refines(other directive) bool {
	switch other.marker.Name {
	case markers.ExpandEnv:
		return d.role != source
	case markers.ExpandStrict:
		return d.role != source && d.strict == other.strict
	case markers.ExpandSource:
		return d.role == source
	}
	return d.role == other.role && d.argument == other.argument
}

func contradictionRemedy(a, b directive) string {
	if (a.role == source) != (b.role == source) {
		return "a source already expands its values, and +" + markers.ExpandStrict + "=true belongs on the entry's value field"
	}
	return "keep one of them"
}
