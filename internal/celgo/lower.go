package celgo

import "slices"

// A handler says what a guard does with its error.
type handler struct {
	// into is the variable that takes the error. With none, the function returns it.
	into  string
	keeps keeping
	// stops says that the guard is in a loop, which it ends.
	stops bool
}

func (fn *function) handle(h handler, g *guard) *block {
	switch {
	case h.into == "":
		return blockOf(&leave{failure: g.err})
	case h.stops:
		return blockOf(&assign{name: h.into, code: g.err}, &stop{})
	case h.keeps == keepLast:
		return blockOf(&assign{name: h.into, code: g.err})
	case h.keeps == keepLeast:
		return blockOf(&assign{name: h.into, code: fn.sprintf("@cel.LeastError(%s, %s)", h.into, g.err), caught: g})
	}
	return blockOf(&assign{name: h.into, code: fn.sprintf("@cel.FirstError(%s, %s)", h.into, g.err), caught: g})
}

// lower replaces guards and catches with branches, and drops what cannot be reached.
func (fn *function) lower(statements []statement, h handler) *block {
	out := &block{}
	for i, s := range statements {
		rest := statements[i+1:]
		if _, isLoop := s.(*loop); h.into != "" && (isLoop || len(rest) > 0 && !h.stops) && hidesGuard(s) {
			return blockOf(append(out.statements, fn.lowerApart(s, rest, h)...)...)
		}
		switch s := s.(type) {
		case *guard:
			failed := fn.handle(h, s)
			if s.condition == always {
				return blockOf(append(out.statements, failed.statements...)...)
			}
			test := &branch{attempt: s.attempt, condition: s.condition, then: failed, otherwise: &block{}}
			out.statements = append(out.statements, test)
			if !failed.leaves() {
				test.otherwise = fn.lower(rest, h)
				return out
			}
		case *catch:
			out.statements = append(out.statements, fn.lower(s.body.statements, handler{into: s.into, keeps: s.keeps}).statements...)
		case *branch:
			if s.condition == always || s.condition == never {
				taken := map[string]*block{always: s.then, never: s.otherwise}[s.condition]
				return blockOf(append(out.statements, fn.lower(slices.Concat(taken.statements, rest), h).statements...)...)
			}
			out.statements = append(out.statements,
				&branch{attempt: s.attempt, condition: s.condition, then: fn.lower(s.then.statements, h), otherwise: fn.lower(s.otherwise.statements, h)})
		case *loop:
			out.statements = append(out.statements, fn.lowerLoop(s, h))
		default:
			out.statements = append(out.statements, s)
		}
		if out.leaves() {
			break
		}
	}
	return out
}

func hidesGuard(s statement) bool {
	return len(s.blocks()) > 0 && blockOf(s).fallible()
}

// lowerApart lowers s, whose guards cannot skip rest by themselves, with an error variable of its own.
func (fn *function) lowerApart(s statement, rest []statement, h handler) []statement {
	own := handler{into: fn.local("failure"), keeps: keepLast}
	lowered := []statement{&define{name: own.into, goType: "error"}}
	if l, isLoop := s.(*loop); isLoop {
		own.stops = true
		lowered = append(lowered, fn.lowerLoop(l, own))
	} else {
		lowered = append(lowered, fn.lower([]statement{s}, own).statements...)
	}
	rethrow := &guard{condition: own.into + " != nil", err: own.into, origin: caughtError}
	return append(lowered, fn.lower(slices.Concat([]statement{rethrow}, rest), h).statements...)
}

// lowerLoop also sorts the keys of a map if their order could show in the result or in the error.
func (fn *function) lowerLoop(l *loop, h handler) *loop {
	body := fn.lower(l.body.statements, h)
	if l.sortedKeys == "" || !l.ordered && l.body.failsAlike() {
		return &loop{key: l.key, item: l.item, over: l.over, body: body}
	}
	body.statements = slices.Insert(body.statements, 0, statement(&define{name: l.item, code: primary(l.over) + "[" + l.key + "]"}))
	return &loop{item: l.key, over: l.sortedKeys, body: body}
}
