package expand

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The limits on one result, and on all results of one object, in bytes.
const (
	maxValueSize  = 1 << 20
	maxObjectSize = 3 << 20
)

// resultsBlockSize is the least that is allocated for results.
const resultsBlockSize = 96

// maxNamesShown bounds the undefined names that one error lists.
const maxNamesShown = 8

const undefinedText = "no variable is defined for "

// A Mode says how a template is expanded.
type Mode uint8

// The modes, which combine.
const (
	// Lenient leaves an unknown name as it is written.
	Lenient Mode = 0
	// Strict makes an unknown name an error.
	Strict Mode = 1
	// Secret marks a variable's value, which errors show only if it refers to another.
	Secret Mode = 2
)

// A Run is the expansion of one object.
type Run struct {
	lookup    func(name string) (string, bool)
	variables variables
	steps     []step
	visits    []visit
	size      int
	results   strings.Builder

	// errs are those of expansion, and faults those of checks made on the way.
	errs, faults field.ErrorList
	// failures also counts the values that fail in silence, for another's error.
	failures int
}

// A visit records a value that checks may find fault with.
type visit struct {
	step             int
	template, result string
	// unknown is the first reference that was left as it is written.
	unknown string
	mode    Mode
	// moved marks the field given to Into.
	moved, failed bool
}

var idleRuns = sync.Pool{New: func() any { return new(Run) }}

// Begin starts a run, which must be ended. lookup may be nil.
func Begin(lookup func(name string) (string, bool)) *Run {
	r := idleRuns.Get().(*Run)
	r.lookup, r.steps = lookup, append(r.steps, step{})
	return r
}

// End frees the run's memory for another, and leaves no value in it.
func (r *Run) End() {
	clear(r.variables.stack)
	clear(r.visits)
	r.variables, r.steps, r.visits = variables{stack: r.variables.stack[:0]}, r.steps[:0], r.visits[:0]
	r.lookup, r.errs, r.faults, r.size, r.failures = nil, nil, nil, 0, 0
	r.results.Reset()
	idleRuns.Put(r)
}

// Root returns the place of the object.
func (r *Run) Root() Place {
	return Place{r, 0}
}

func (r *Run) fail(err *field.Error) {
	r.errs = append(r.errs, err)
	r.failures++
}

// InPlace expands a string of any type.
func InPlace[S ~string](at Place, value *S, mode Mode) {
	*value = S(at.Expand(string(*value), mode))
}

// Expand returns the result of the template at this place, or the template if
// it has none.
func (at Place) Expand(template string, mode Mode) string {
	r, result := at.run, template
	failures, unknown := r.failures, ""
	if strings.IndexByte(template, '$') < 0 {
		at.spend(len(template), template, mode)
	} else {
		result, unknown = at.substitute(template, mode)
	}
	seen := at.visit()
	seen.template, seen.result, seen.mode, seen.failed = template, result, mode, r.failures > failures
	seen.unknown = unknown
	return result
}

// visit adds a record for the caller to fill in, which is quicker than copying one.
func (at Place) visit() *visit {
	r := at.run
	r.visits = append(r.visits, visit{})
	seen := &r.visits[len(r.visits)-1]
	seen.step = at.step
	return seen
}

// Keep notes a value that is not expanded, so that errors can show it.
func (at Place) Keep(literal string) {
	seen := at.visit()
	seen.template, seen.result = literal, literal
}

// substitute measures the result before it builds it, so one that is too long
// costs neither its memory nor the time to copy it.
func (at Place) substitute(template string, mode Mode) (result, unknown string) {
	var buffer [8]string
	var undefined []string
	pieces, size, tainted := buffer[:0], 0, false
	input := scanner{rest: template}
	for input.rest != "" && size <= maxValueSize {
		text, reference := input.next()
		if text != "" {
			pieces, size = append(pieces, text), size+len(text)
		}
		if reference == "" {
			continue
		}
		value, defined, failed := at.run.find(reference[len("$(") : len(reference)-1])
		if !defined {
			value, unknown = reference, cmp.Or(unknown, reference)
			if mode&Strict != 0 && len(undefined) < maxNamesShown && !slices.Contains(undefined, reference) {
				undefined = append(undefined, reference)
			}
		}
		pieces, size, tainted = append(pieces, value), size+len(value), tainted || failed
	}
	switch {
	case len(undefined) > 0:
		at.run.fail(field.Invalid(at.Path(), template, undefinedText+strings.Join(undefined, ", ")))
	case tainted:
		at.run.failures++
	case at.spend(size, template, mode):
		return at.run.join(pieces, size), unknown
	}
	return template, ""
}

// join lets the short results of a run share an allocation.
func (r *Run) join(pieces []string, size int) string {
	if len(pieces) == 1 {
		return pieces[0]
	}
	if r.results.Cap()-r.results.Len() < size {
		r.results.Reset()
		r.results.Grow(max(size, resultsBlockSize))
	}
	start := r.results.Len()
	for _, piece := range pieces {
		r.results.WriteString(piece)
	}
	return r.results.String()[start:]
}

func (r *Run) find(name string) (value string, defined, failed bool) {
	if inner := r.variables.find(name); inner != nil {
		return inner.value, true, inner.failed
	}
	if r.lookup != nil {
		value, defined = r.lookup(name)
	}
	return value, defined, false
}

// spend reports whether a result of this size is within the limits.
func (at Place) spend(size int, template string, mode Mode) bool {
	r := at.run
	switch {
	case r.size > maxObjectSize:
		r.failures++
	case size > maxValueSize:
		r.fail(field.Invalid(at.Path(), shown(template, mode), "the expanded value is over the limit of 1 MiB"))
	case r.size+size > maxObjectSize:
		r.size += size
		r.fail(field.Invalid(at.Path(), shown(template, mode), "the object's expanded values are over the limit of 3 MiB"))
	default:
		r.size += size
		return true
	}
	return false
}
