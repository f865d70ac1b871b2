package main

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"sigs.k8s.io/controller-tools/pkg/genall/help"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/cli"
	"github.com/crdwright/crdwright/internal/testmodule"
	"github.com/crdwright/crdwright/markers"
)

const markerIntroduction = `# Markers

A marker is a comment line that starts with a plus sign. This page is generated from the marker registry by
` + "`make generate`" + `. Arguments in square brackets are optional.
`

const upstreamIntroduction = `
## Markers of controller-tools

These mean what they mean to controller-gen. The summaries are from the help of controller-tools (Apache-2.0), which
` + "`gen -www`" + ` prints in full.
`

// plainText keeps help text from being read as Markdown.
var plainText = strings.NewReplacer("\n", " ", "|", `\|`, "<", `\<`, "$", `\$`)

func TestMarkerReference(t *testing.T) {
	page := filepath.Join(testmodule.Root(), "docs", "markers.md")
	want := markerReference(t)
	if *update {
		writeFile(t, page, want)
	}
	if diff := udiff.Unified("docs/markers.md", "registry", readFile(t, page), want); diff != "" {
		t.Errorf("run make generate:\n%s", diff)
	}
}

func markerReference(t *testing.T) string {
	ours := &ctmarkers.Registry{}
	check(t, markers.Register(ours))

	var own, upstream strings.Builder
	for _, category := range help.ByCategory(cli.Markers(), help.SortByCategory) {
		var rows strings.Builder
		for _, marker := range byUsage(category.Markers) {
			if slices.ContainsFunc(ours.AllDefinitions(), func(d *ctmarkers.Definition) bool { return d.Name == marker.Name }) {
				fmt.Fprintf(&own, "\n### `%s`\n\nOn a %s, %s\n\n%s\n", usage(marker), marker.Target, plainText.Replace(marker.Summary), plainText.Replace(marker.Details))
			} else {
				fmt.Fprintf(&rows, "| `%s` | %s | %s |\n", usage(marker), marker.Target, plainText.Replace(firstSentence(marker)))
			}
		}
		if rows.Len() > 0 {
			fmt.Fprintf(&upstream, "\n### %s\n\n| Marker | On | Summary |\n|---|---|---|\n%s", cmp.Or(category.Category, "Other"), &rows)
		}
	}
	return markerIntroduction + "\n## Markers of crdwright\n" + own.String() + upstreamIntroduction + upstream.String()
}

// firstSentence completes a summary, which is only the first line of the help.
func firstSentence(marker help.MarkerDoc) string {
	sentence := sentenceEnd.Split(marker.Summary+"\n"+marker.Details, 2)[0]
	return strings.Join(strings.Fields(sentence), " ")
}

var sentenceEnd = regexp.MustCompile(`\.\s+[A-Z]|\n\n[A-Z]|\sExample|\.\s*$`)

// byUsage sorts markers, and joins those that differ only in their target.
func byUsage(docs []help.MarkerDoc) []help.MarkerDoc {
	slices.SortFunc(docs, func(a, b help.MarkerDoc) int { return strings.Compare(a.Target, b.Target) })
	joined := map[string]help.MarkerDoc{}
	for _, doc := range docs {
		key := usage(doc) + firstSentence(doc)
		if other, ok := joined[key]; ok {
			doc.Target = other.Target + " or " + doc.Target
		}
		joined[key] = doc
	}
	return slices.SortedFunc(maps.Values(joined), func(a, b help.MarkerDoc) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Target, b.Target))
	})
}

func usage(marker help.MarkerDoc) string {
	if marker.AnonymousField() {
		// controller-tools has no name for the type of a float.
		return "+" + marker.Name + "=<" + cmp.Or(marker.Fields[0].TypeString(), "number") + ">"
	}
	text, separator := "+"+marker.Name, ":"
	for _, field := range slices.SortedFunc(slices.Values(marker.Fields), requiredFirst) {
		argument := separator + field.Name + "=<" + field.TypeString() + ">"
		if field.Optional {
			argument = "[" + argument + "]"
		}
		text, separator = text+argument, ","
	}
	return text
}

func requiredFirst(a, b help.FieldHelp) int {
	rank := map[bool]int{true: 1}
	return cmp.Or(rank[a.Optional]-rank[b.Optional], strings.Compare(a.Name, b.Name))
}
