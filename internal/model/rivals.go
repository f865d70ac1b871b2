package model

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// rivals are markers that write the same part of a schema and have the same
// priority. controller-tools applies them in the order of a map's keys.
var rivals = [][2]string{
	{"kubebuilder:validation:XValidation", "k8s:immutable"},
	{"kubebuilder:validation:MaxItems", "k8s:maxItems"},
	{"kubebuilder:validation:Minimum", "k8s:minimum"},
	{"kubebuilder:validation:Maximum", "k8s:maximum"},
	{"kubebuilder:validation:Enum", "k8s:enum"},
	{"listType", "k8s:listType"},
	{"listMapKey", "k8s:listMapKey"},
	{"mapType", "structType"},
}

// versionMarkers fail if they happen to be applied after skipversion.
var versionMarkers = []string{
	"kubebuilder:subresource:status", "kubebuilder:subresource:scale", "kubebuilder:printcolumn", "kubebuilder:selectablefield",
}

// SettleMarkers edits the markers that the collector caches for packages so
// that every order of applying them gives the same schema. Rivals apply in
// source order, which is also controller-gen's most frequent outcome.
func SettleMarkers(collector *markers.Collector, packages []*loader.Package) {
	var wg sync.WaitGroup
	for _, pkg := range packages {
		wg.Go(func() { settleMarkers(collector, pkg) })
	}
	wg.Wait()
}

func settleMarkers(collector *markers.Collector, pkg *loader.Package) {
	// A generator that needs the package meets the error again and reports it.
	byNode, _ := collector.MarkersInPackage(pkg)
	for node, values := range byNode {
		for _, pair := range rivals {
			if values[pair[0]] == nil || values[pair[1]] == nil {
				continue
			}
			names := pair
			slices.SortFunc(names[:], func(a, b string) int {
				return cmp.Compare(markerBefore(pkg, node, a), markerBefore(pkg, node, b))
			})
			mergeValues(values, pair[0], names[:]...)
		}
		// A list type is refused until the type has been set to array.
		for _, listType := range []string{"listType", "k8s:listType"} {
			if values[listType] != nil && values[typeMarker] != nil {
				mergeValues(values, typeMarker, typeMarker, listType)
			}
		}
		if values["kubebuilder:skipversion"] != nil {
			for _, name := range versionMarkers {
				delete(values, name)
			}
		}
	}
}

const typeMarker = "kubebuilder:validation:Type"

// moved stands in for a marker's values, so that it is still seen to be there.
type moved struct{}

// mergeValues moves the values of names, in that order, under one key. The values
// of one key are applied in order.
func mergeValues(values markers.MarkerValues, into string, names ...string) {
	var merged []any
	for _, name := range names {
		merged = append(merged, values[name]...)
		values[name] = []any{moved{}}
	}
	values[into] = merged
}

// markerBefore returns the position of the nearest marker of that name above node.
func markerBefore(pkg *loader.Package, node ast.Node, name string) token.Pos {
	nearest := token.NoPos
	for _, file := range pkg.Syntax {
		if node.Pos() < file.FileStart || node.Pos() > file.FileEnd {
			continue
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if comment.Pos() < node.Pos() && strings.HasPrefix(strings.TrimSpace(comment.Text[2:]), "+"+name) {
					nearest = comment.Pos()
				}
			}
		}
	}
	return nearest
}
