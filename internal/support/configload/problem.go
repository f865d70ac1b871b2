package configload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// Problem is one thing wrong with a config file.
type Problem struct {
	// Line and Column start at 1. A missing field is placed at its parent.
	Line, Column int
	// Field is a path such as "backends[0].port", or empty for the whole file.
	Field   string
	Message string
	// Unknown and Repeated mark the problems in spite of which a value is returned.
	Unknown, Repeated bool

	cause *field.Error
}

func (p *Problem) Error() string {
	return fmt.Sprintf("line %d:%d: %s", p.Line, p.Column, p.Text())
}

// Text is the field and the message, on one line.
func (p *Problem) Text() string {
	if p.Field == "" {
		return yamlread.OneLine(p.Message)
	}
	return yamlread.OneLine(p.Field + ": " + p.Message)
}

// Unwrap returns the *field.Error of a failed check or rule.
func (p *Problem) Unwrap() error {
	if p.cause == nil {
		return nil
	}
	return p.cause
}

// Problems are all that is wrong with a config file, in the order of its lines.
type Problems []*Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets errors.As find each problem.
func (ps Problems) Unwrap() []error {
	errs := make([]error, len(ps))
	for i, p := range ps {
		errs[i] = p
	}
	return errs
}

func (ps Problems) fatal() bool {
	return slices.ContainsFunc(ps, func(p *Problem) bool { return !p.Unknown && !p.Repeated })
}

func (ps Problems) orNil() error {
	if len(ps) == 0 {
		return nil
	}
	slices.SortStableFunc(ps, func(a, b *Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return ps
}
