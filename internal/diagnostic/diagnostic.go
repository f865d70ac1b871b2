// Package diagnostic collects the errors and warnings of one run.
package diagnostic

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"sync"
)

// Severity says whether a diagnostic fails the run.
type Severity string

// The severities, as they are printed.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one message about one place in the user's source.
type Diagnostic struct {
	Pos      token.Position
	Severity Severity
	// Code names the kind of a warning, so that users can silence it.
	Code string
	// Message gives the cause and the remedy. It may have several lines.
	Message string
}

// String formats d as compilers do.
func (d Diagnostic) String() string {
	if d.Pos.Filename == "" {
		return fmt.Sprintf("%s: %s", d.Severity, d.text())
	}
	return fmt.Sprintf("%s: %s: %s", d.Pos, d.Severity, d.text())
}

// text is the message, with the code at the end of its first line.
func (d Diagnostic) text() string {
	if d.Code == "" {
		return d.Message
	}
	first, _, _ := strings.Cut(d.Message, "\n")
	return first + " [" + d.Code + "]" + d.Message[len(first):]
}

// List collects diagnostics. It is safe for concurrent use.
type List struct {
	mu    sync.Mutex
	items []Diagnostic
}

// Add records diagnostics.
func (l *List) Add(items ...Diagnostic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.items = append(l.items, items...)
}

// Errorf records an error at pos.
func (l *List) Errorf(pos token.Position, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Severity: Error, Message: fmt.Sprintf(format, args...)})
}

// Warnf records a warning of the kind that code names.
func (l *List) Warnf(pos token.Position, code, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Severity: Warning, Code: code, Message: fmt.Sprintf(format, args...)})
}

// HasErrors reports whether any diagnostic is an error.
func (l *List) HasErrors() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.items, func(d Diagnostic) bool { return d.Severity == Error })
}

// Sorted returns the diagnostics in source order, each once.
func (l *List) Sorted() []Diagnostic {
	l.mu.Lock()
	defer l.mu.Unlock()
	sorted := slices.SortedFunc(slices.Values(l.items), compare)
	return slices.CompactFunc(sorted, func(a, b Diagnostic) bool { return compare(a, b) == 0 })
}

func compare(a, b Diagnostic) int {
	return cmp.Or(
		cmp.Compare(a.Pos.Filename, b.Pos.Filename),
		cmp.Compare(a.Pos.Line, b.Pos.Line),
		cmp.Compare(a.Pos.Column, b.Pos.Column),
		cmp.Compare(a.Severity, b.Severity),
		cmp.Compare(a.Message, b.Message),
	)
}
