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
	// intoStep is a field whose result goes to the one that the step before it names.
	intoStep
)

// A step leads from the place of another step to a field, a key or an item.
type step struct {
	parent, index int
	name          string
}

// resultName returns the field or key that holds the result.
func (at Place) resultName() string {
	if at.last().index == intoStep {
		return at.run.steps[at.step-1].name
	}
	return at.last().name
}

func (at Place) last() step {
	return at.run.steps[at.step]
}

func (at Place) parent() Place {
	return Place{at.run, at.last().parent}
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
	at.Field(target)
	moved := at.take(intoStep, name)
	seen := moved.visit()
	seen.mode, seen.moved = Secret, true
	return moved
}

func (at Place) take(index int, name string) Place {
	at.run.steps = append(at.run.steps, step{parent: at.step, index: index, name: name})
	return Place{at.run, len(at.run.steps) - 1}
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
	last, parent := at.last(), at.parent().path(ofResult)
	switch {
	case last.index == keyStep:
		return parent.Key(last.name)
	case last.index >= 0:
		return parent.Index(last.index)
	case ofResult:
		return parent.Child(at.resultName())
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
