// Package check is the run-time half of generated validators: paths, the
// server's wording of each error, and its rules on which errors count.
package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Path leads from the root, which is nil, to a value. It lives on the stack,
// and becomes text only when there is an error.
type Path struct {
	parent *Path
	last   pathStep
}

type pathStep struct {
	name string
	// position is an index plus one, or one of the two constants below.
	position int
}

const (
	propertyPosition = 0
	keyPosition      = -1
)

// Field returns the path of a property.
func (p *Path) Field(name string) *Path {
	return &Path{p, pathStep{name, propertyPosition}}
}

// Key returns the path of a map's value.
func (p *Path) Key(key string) *Path {
	return &Path{p, pathStep{key, keyPosition}}
}

// Index returns the path of a list's item.
func (p *Path) Index(i int) *Path {
	return &Path{p, pathStep{"", i + 1}}
}

// steps copies the names, since sharing them would move every Path to the heap.
func (p *Path) steps() pathSteps {
	var steps pathSteps
	for ; p != nil; p = p.parent {
		steps = append(steps, pathStep{strings.Clone(p.last.name), p.last.position})
	}
	slices.Reverse(steps)
	return steps
}

type pathSteps []pathStep

// fieldPath spells a key as a[key], as rules and list checks do.
func (steps pathSteps) fieldPath() *field.Path {
	var path *field.Path
	for _, step := range steps {
		switch step.position {
		case propertyPosition:
			path = path.Child(step.name)
		case keyPosition:
			path = path.Key(step.name)
		default:
			path = path.Index(step.position - 1)
		}
	}
	return path
}

// schemaName spells a key as a.key, as schema checks do.
func (steps pathSteps) schemaName() string {
	var name strings.Builder
	for _, step := range steps {
		switch {
		case step.position > 0:
			name.WriteString("[" + strconv.Itoa(step.position-1) + "]")
		case step.position == propertyPosition && name.Len() == 0:
			name.WriteString(step.name)
		default:
			name.WriteString("." + step.name)
		}
	}
	return name.String()
}

func compareSteps(a, b pathStep) int {
	return cmp.Or(cmp.Compare(a.position, b.position), cmp.Compare(a.name, b.name))
}
