package expand

import "k8s.io/apimachinery/pkg/util/validation/field"

// A Scope holds the variables of one struct's sources.
type Scope struct {
	run   *Run
	outer int
}

// OpenScope starts a scope, which holds whatever is defined until it is closed.
func (at Place) OpenScope() Scope {
	return Scope{at.run, len(at.run.variables.stack)}
}

// Close forgets the scope's variables.
func (s Scope) Close() {
	s.run.variables.truncate(s.outer)
}

// A Definition is an entry of a source whose value is still being worked out.
type Definition struct {
	at       Place
	name     string
	failures int
}

// Define starts the definition of a variable by the entry at this place. The
// variable fails if anything else does before it gets its value.
func (at Place) Define(name string) Definition {
	return Definition{at, name, at.run.failures}
}

// Set gives the variable its value.
func (d Definition) Set(value string) {
	d.at.run.variables.push(variable{name: d.name, value: value, failed: d.at.run.failures > d.failures})
}

// Resolve asks the caller for the value of an entry that has valueFrom.
func Resolve[E any](d Definition, entry *E, resolver func(*field.Path, *E) (string, bool, error)) {
	if d.at.run.failures > d.failures {
		d.Set("")
		return
	}
	if resolver == nil {
		return
	}
	value, found, err := resolver(d.at.Path(), entry)
	if err != nil {
		d.at.run.fail(field.InternalError(d.at.Path(), err))
	}
	if found || err != nil {
		d.Set(value)
	}
}
