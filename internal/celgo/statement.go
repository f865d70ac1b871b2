package celgo

import (
	"iter"
	"slices"
)

// A statement is one of the types below. Guards and catches say what fails and
// where the failure goes; lower turns them into Go's own control flow.
type statement interface{ blocks() []*block }

// A block is a list of statements, with what is known at its end.
type block struct {
	statements []statement
	known      facts
}

type flat struct{}

func (flat) blocks() []*block { return nil }

type (
	// define declares a variable, with a Go type or with code for its value.
	define struct {
		flat
		name, goType, code string
		// into is a variable of the same type to which this one is copied.
		into string
	}
	assign struct {
		flat
		name, code string
		// caught is set if code chooses between a guard's error and the one that the variable holds.
		caught *guard
	}
	// effect is a statement that is kept whether or not anything reads its result.
	effect struct {
		flat
		code string
	}
	// leave returns a result, or an error if failure is set.
	leave struct {
		flat
		code, failure string
	}
	// stop breaks out of the nearest loop.
	stop struct{ flat }

	// guard abandons the evaluation with err if condition holds.
	guard struct {
		flat
		attempt
		condition, err string
		origin         origin
	}
	// catch records a failure of body in a variable, and goes on after it.
	catch struct {
		into  string
		keeps keeping
		body  *block
	}
	branch struct {
		attempt
		condition       string
		then, otherwise *block
	}
	loop struct {
		key, item, over string
		body            *block
		// sortedKeys is set for a Go map, to what must be ranged over if the order shows.
		sortedKeys string
		ordered    bool
	}
)

// An attempt is a call that gives results and an error, made before a condition is tested.
type attempt struct {
	results []string
	call    string
}

// keeping says which of several errors a variable keeps.
type keeping int

const (
	keepFirst keeping = iota
	keepLast
	// keepLeast is for the entries of a map, of which the server may meet any first.
	keepLeast
)

// origin says what is known about a guard's error.
type origin int

const (
	// fixedError is the same whenever it occurs.
	fixedError origin = iota
	varyingError
	// caughtError comes from a guard inside a catch.
	caughtError
)

func (s *catch) blocks() []*block  { return []*block{s.body} }
func (s *branch) blocks() []*block { return []*block{s.then, s.otherwise} }
func (s *loop) blocks() []*block   { return []*block{s.body} }

// expressionsOf points to the Go expressions of a lowered statement, without those in its blocks.
func expressionsOf(s statement) []*string {
	switch s := s.(type) {
	case *define:
		return []*string{&s.code}
	case *assign:
		return []*string{&s.code}
	case *effect:
		return []*string{&s.code}
	case *leave:
		return []*string{&s.code, &s.failure}
	case *branch:
		return []*string{&s.call, &s.condition}
	case *loop:
		return []*string{&s.over}
	}
	return nil
}

func blockOf(statements ...statement) *block { return &block{statements: statements} }

func (b *block) empty() bool { return len(b.statements) == 0 }

// all yields the statements of b at every depth.
func (b *block) all() iter.Seq[statement] {
	return func(yield func(statement) bool) { b.walk(yield) }
}

func (b *block) walk(yield func(statement) bool) bool {
	for _, s := range b.statements {
		if !yield(s) || slices.ContainsFunc(s.blocks(), func(inner *block) bool { return !inner.walk(yield) }) {
			return false
		}
	}
	return true
}

// fallible reports whether a failure can leave b.
func (b *block) fallible() bool {
	return slices.ContainsFunc(b.statements, func(s statement) bool {
		switch s.(type) {
		case *guard:
			return true
		case *catch:
			return false
		}
		return slices.ContainsFunc(s.blocks(), (*block).fallible)
	})
}

// failsAlike reports whether every failure in b has one and the same error, so
// that it cannot matter which is reported.
func (b *block) failsAlike() bool {
	seen := ""
	for s := range b.all() {
		if g, ok := s.(*guard); ok && g.origin != caughtError {
			if g.origin == varyingError || seen != "" && seen != g.err {
				return false
			}
			seen = g.err
		}
	}
	return true
}

// leaves reports whether control never reaches the end of b.
func (b *block) leaves() bool {
	if b.empty() {
		return false
	}
	switch last := b.statements[len(b.statements)-1].(type) {
	case *leave, *stop:
		return true
	case *branch:
		return last.then.leaves() && last.otherwise.leaves()
	}
	return false
}
