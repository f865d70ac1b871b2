package yamlread

import (
	"fmt"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// treeBuilder holds what the JSON and YAML readers share while they make nodes.
type treeBuilder struct {
	faults []Fault
	// trail leads to the value being read. Paths are made from it only for faults.
	trail []trailStep
}

type trailStep struct {
	name string
	// index is -1 for a field.
	index int
	path  *field.Path
}

func (b *treeBuilder) enterField(name string) {
	b.trail = append(b.trail, trailStep{name: name, index: -1})
}

func (b *treeBuilder) enterItem(index int) { b.trail = append(b.trail, trailStep{index: index}) }

func (b *treeBuilder) leave() { b.trail = b.trail[:len(b.trail)-1] }

// path returns the path of the first depth steps of the trail.
func (b *treeBuilder) path(depth int) *field.Path {
	if depth == 0 {
		return nil
	}
	step := &b.trail[depth-1]
	if step.path == nil && step.index < 0 {
		step.path = b.path(depth - 1).Child(step.name)
	} else if step.path == nil {
		step.path = b.path(depth - 1).Index(step.index)
	}
	return step.path
}

// unreadable makes a fault of the value being read.
func (b *treeBuilder) unreadable(pos Position, message string) *Fault {
	return &Fault{Kind: Unreadable, Pos: pos, Path: b.path(len(b.trail)), Message: message}
}

// repeated records that a field of the object being read loses a value.
func (b *treeBuilder) repeated(name string, pos Position, message string) {
	b.faults = append(b.faults, Fault{Kind: RepeatedField, Pos: pos, Path: b.path(len(b.trail)).Child(name), Message: message})
}

func duplicateMessage(earlier Position) string {
	return fmt.Sprintf("duplicate field, also set on line %d; keep only one", earlier.Line)
}

func tooDeepAt(pos Position) *Fault {
	return unreadableAt(pos, fmt.Sprintf("the document is nested more than %d levels deep", MaxDocumentDepth))
}

// numberOnWire returns a JSON number as the server sees it. kubectl decodes and
// encodes it on the way, so 1.0 and 1e3 arrive as integers.
func numberOnWire(text string) (any, error) {
	if i, err := strconv.ParseInt(text, 10, 64); err == nil {
		return i, nil
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, fmt.Errorf("the number %s is out of range", text)
	}
	if i, err := strconv.ParseInt(strconv.FormatFloat(f, 'f', -1, 64), 10, 64); err == nil {
		return i, nil
	}
	return f, nil
}
