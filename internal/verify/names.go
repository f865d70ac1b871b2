package verify

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/support/suggest"
)

// maxListedFields keeps a message about a large struct short.
const maxListedFields = 12

func asWritten(name string) string {
	return name
}

// celName returns a JSON name as a rule spells it.
func celName(name string) string {
	if escaped, ok := apiservercel.Escape(name); ok {
		return escaped
	}
	return name
}

func fieldNames(node *model.Node) []string {
	var names []string
	for _, property := range slices.Concat(node.Properties, node.Identity) {
		names = append(names, property.Name)
	}
	return names
}

// meantField returns the JSON name of the property that name was meant for.
func meantField(node *model.Node, name string) (string, bool) {
	for _, property := range node.Properties {
		if property.Field != nil && strings.EqualFold(property.Field.Var.Name(), name) {
			return property.Name, true
		}
	}
	return suggest.Closest(name, fieldNames(node))
}

// fieldRemedy says what to write for a name that node lacks. spell turns a JSON
// name into what the user must write.
func fieldRemedy(node *model.Node, name string, spell func(string) string) string {
	if meant, ok := meantField(node, name); ok {
		return "did you mean " + spell(meant) + "?"
	}
	names := fieldNames(node)
	if len(names) == 0 {
		return cmp.Or(node.Path(), goName(node)) + " has no fields"
	}
	for i := range names {
		names[i] = spell(names[i])
	}
	if len(names) > maxListedFields {
		names = append(names[:maxListedFields], "...")
	}
	return "the JSON names there are " + strings.Join(names, ", ")
}

var pathStep = regexp.MustCompile(`\['((?:[^'\\]|\\.)*)'\]|([^.\[\]]+)`)

// pathRemedy says what is wrong with a JSON path that starts at node.
func pathRemedy(node *model.Node, path string) string {
	path = strings.TrimSpace(path)
	if steps := pathStep.FindAllStringSubmatch(path, -1); len(steps) > 0 {
		// The path may start too high: at the resource, or at self.
		for skipped := range steps {
			if meant, ok := correctedPath(node, steps[skipped:]); ok && meant != path {
				return "did you mean " + meant + "?"
			}
		}
		for _, step := range steps {
			if node.Schema.Items != nil {
				return "a path cannot go into the list " + goName(node)
			}
			next := cmp.Or(node.Elem, node.Property(step[1]+step[2]))
			if next == nil {
				return step[1] + step[2] + " is unknown: " + fieldRemedy(node, step[1]+step[2], asWritten)
			}
			node = next
		}
	}
	return "write JSON names after dots, as in .limits.cpu, or a name with a dot as ['a.b']"
}

func correctedPath(node *model.Node, steps [][]string) (path string, ok bool) {
	for _, step := range steps {
		name := step[1] + step[2]
		if node.Schema.AdditionalProperties == nil && node.Property(name) == nil {
			if name, ok = meantField(node, name); !ok {
				return "", false
			}
		}
		if node = cmp.Or(node.Property(name), node.Elem); node == nil {
			return "", false
		}
		if strings.ContainsAny(name, ".[]") {
			path += "['" + name + "']"
		} else {
			path += "." + name
		}
	}
	return path, true
}
