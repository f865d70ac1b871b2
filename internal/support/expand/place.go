package expand

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Place is a position in the object being expanded. It becomes a path only
// when one is needed.
type Place struct {
	run  *Run
	step int
}

// The values of step.index that are no index.
const (
	fieldStep = -1 - iota
	keyStep
)

// A step leads from the place of another step to a field, a key or an item.
type step struct {
	parent, index int
	name          string
	// target is the sibling that receives this field's result.
	target string
}

// resultName returns the field or key that holds the result.
func (s step) resultName() string {
	if s.target != "" {
		return s.target
	}
	return s.name
}

// Field returns the place of a property.
func (at Place) Field(name string) Place {
	return at.take(fieldStep, name)
}

// Index returns the place of a list's item.
func (at Place) Index(index int) Place {
	return at.take(index, "")
}

// Key returns the place of a map's value.
func (at Place) Key(key string) Place {
	return at.take(keyStep, key)
}

// Into returns the place of a property whose result goes to its sibling target.
func (at Place) Into(name, target string) Place {
	moved := at.Field(name)
	at.run.steps[moved.step].target = target
	seen := moved.visit()
	seen.mode, seen.moved = Secret, true
	return moved
}

func (at Place) take(index int, name string) Place {
	r, taken := at.run, len(at.run.steps)
	r.steps = append(r.steps, step{})
	next := &r.steps[taken]
	next.parent, next.index, next.name = at.step, index, name
	return Place{r, taken}
}

// Path returns the path of what the user wrote.
func (at Place) Path() *field.Path {
	return at.path(false)
}

// ResultPath returns the path of the result, which Into makes another.
func (at Place) ResultPath() *field.Path {
	return at.path(true)
}

func (at Place) path(ofResult bool) *field.Path {
	if at.step == 0 {
		return nil
	}
	last := at.run.steps[at.step]
	parent := Place{at.run, last.parent}.path(ofResult)
	switch {
	case last.index == keyStep:
		return parent.Key(last.name)
	case last.index != fieldStep:
		return parent.Index(last.index)
	case ofResult:
		return parent.Child(last.resultName())
	}
	return parent.Child(last.name)
}

// SortedKeys keeps the order of errors, and of calls to the caller, the same from run to run.
func SortedKeys[M ~map[K]V, K ~string, V any](entries M) []K {
	keys := make([]K, 0, len(entries))
	for key := range entries {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
