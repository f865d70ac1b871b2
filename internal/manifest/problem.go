// Package manifest checks files of Kubernetes objects as kubectl and the API
// server would, and reports each problem at its line and column.
package manifest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// Problem is one reason to refuse a file.
type Problem struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Kind and Name are the object's, as far as they are known.
	Kind string `json:"kind,omitempty"`
	Name string `json:"name,omitempty"`
	// Field is a path within the object, or empty for the whole of it.
	Field   string `json:"field"`
	Message string `json:"message"`
}

// String formats p as one line.
func (p Problem) String() string {
	return yamlread.OneLine(fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Text()))
}

// Text is p without its position.
func (p Problem) Text() string {
	return cmp.Or(p.Field, "<root>") + ": " + p.Message
}

func problemAt(pos yamlread.Position, field, format string, args ...any) Problem {
	return Problem{Line: pos.Line, Column: pos.Column, Field: field, Message: fmt.Sprintf(format, args...)}
}

func faultProblems(faults []yamlread.Fault) []Problem {
	var problems []Problem
	for _, f := range faults {
		problems = append(problems, problemAt(f.Pos, f.FieldPath(), "%s", f.Message))
	}
	return problems
}

// inReadingOrder sorts problems, whose order the server leaves to chance, and drops repeats.
func inReadingOrder(problems []Problem) []Problem {
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(problems)
}

// Summary counts what a run has seen.
type Summary struct {
	Files int `json:"files"`
	// Every object is valid, invalid or skipped for want of a schema.
	// A document that cannot be read counts as an invalid object.
	Valid   int `json:"valid"`
	Invalid int `json:"invalid"`
	Skipped int `json:"skipped"`
	// StructureOnly counts the objects of built-in kinds, and Updates those checked against an old one.
	StructureOnly int `json:"structureOnly"`
	Updates       int `json:"updates"`
}

func (s *Summary) add(other Summary) {
	s.Valid += other.Valid
	s.Invalid += other.Invalid
	s.Skipped += other.Skipped
	s.StructureOnly += other.StructureOnly
	s.Updates += other.Updates
}

// Objects returns the number of all objects.
func (s Summary) Objects() int { return s.Valid + s.Invalid + s.Skipped }

// String formats s as a sentence.
func (s Summary) String() string {
	text := fmt.Sprintf("%s in %s: %d valid, %d invalid",
		count(s.Objects(), "object"), count(s.Files, "file"), s.Valid, s.Invalid)
	if s.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped for want of a schema", s.Skipped)
	}
	if s.Updates > 0 {
		text += "; " + count(s.Updates, "update")
	}
	if s.StructureOnly > 0 {
		text += "; only the structure of " + count(s.StructureOnly, "built-in object") + " was checked"
	}
	return text
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
