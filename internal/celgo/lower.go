package celgo

import (
	"go/token"
	"slices"
	"strings"
)

// A handler says what a guard does with its error.
type handler struct {
	// into is the variable that takes the error. With none, the function returns it.
	into  string
	keeps keeping
	// stops says that the guard is in a loop, which it ends.
	stops bool
}

func (fn *function) handle(h handler, err string) *block {
	switch {
	case h.into == "":
		return blockOf(&leave{failure: err})
	case h.stops:
		return blockOf(&assign{name: h.into, code: err}, &stop{})
	case h.keeps == keepLast:
		return blockOf(&assign{name: h.into, code: err})
	case h.keeps == keepLeast:
		return blockOf(&assign{name: h.into, code: fn.sprintf("@cel.LeastError(%s, %s)", h.into, err)})
	}
	return blockOf(&assign{name: h.into, code: fn.sprintf("@cel.FirstError(%s, %s)", h.into, err)})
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
			failed := fn.handle(h, s.err)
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
	rethrow := &guard{condition: own.into + " != nil", err: own.into}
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

// prune removes the variables that nothing reads, which folding leaves behind
// and Go refuses. No two variables of a function share a name.
func prune(body *block) {
	for body.sweep(body.reads()) {
	}
}

func (b *block) reads() map[string]bool {
	read := map[string]bool{}
	note := func(code, except string) {
		selected := false
		for l := range lexemes(code) {
			if l.token == token.IDENT && !selected && l.text != except {
				read[l.text] = true
			}
			selected = l.token == token.PERIOD
		}
	}
	for s := range b.all() {
		switch s := s.(type) {
		case *define:
			note(s.code, "")
		case *assign:
			note(s.code, s.name)
		case *effect:
			note(s.code, "")
		case *leave:
			note(s.code+" "+s.failure, "")
		case *branch:
			note(s.call+" "+s.condition, "")
		case *loop:
			note(s.over, "")
		}
	}
	return read
}

func (b *block) sweep(read map[string]bool) (changed bool) {
	blank := func(name *string) {
		if !read[*name] {
			*name = "_"
		}
	}
	b.statements = slices.DeleteFunc(b.statements, func(s statement) (dead bool) {
		for _, inner := range s.blocks() {
			changed = inner.sweep(read) || changed
		}
		switch s := s.(type) {
		case *define:
			dead = !read[s.name]
		case *assign:
			dead = !read[s.name]
		case *branch:
			for i := range s.results {
				blank(&s.results[i])
			}
			dead = s.then.empty() && s.otherwise.empty() && !s.defines()
		case *loop:
			blank(&s.key)
			blank(&s.item)
			dead = s.body.empty()
		}
		changed = changed || dead
		return dead
	})
	return changed
}

func (a attempt) defines() bool {
	return slices.ContainsFunc(a.results, func(name string) bool { return name != "_" })
}

// A printer writes lowered statements, and leaves the indentation to gofmt.
type printer struct {
	strings.Builder
	// zero is the result that goes with an error, or empty if the function has no errors.
	zero string
	err  string
}

func (p *printer) line(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
	p.WriteByte('\n')
}

func (p *printer) block(b *block) {
	for _, s := range b.statements {
		switch s := s.(type) {
		case *define:
			if s.code == "" {
				p.line("var ", s.name, " ", s.goType)
			} else {
				p.line(s.name, " := ", wrapped(s.code))
			}
		case *assign:
			if s.code == s.name+" + 1" {
				p.line(s.name, "++")
			} else {
				p.line(s.name, " = ", wrapped(s.code))
			}
		case *effect:
			p.line(s.code)
		case *leave:
			p.leave(s)
		case *stop:
			p.line("break")
		case *branch:
			p.branch(s)
		case *loop:
			p.loop(s)
		}
	}
}

func (p *printer) leave(s *leave) {
	switch {
	case s.failure != "":
		p.line("return ", p.zero, ", ", s.failure)
	case p.zero != "":
		p.line("return ", wrapped(s.code), ", nil")
	default:
		p.line("return ", wrapped(s.code))
	}
}

func (p *printer) branch(s *branch) {
	header, then, otherwise := s.condition, s.then, s.otherwise
	if then.empty() {
		header, then, otherwise = not(header), otherwise, then
	}
	header = wrapped(header)
	if s.call != "" {
		call := strings.Join(append(slices.Clip(s.results), p.err), ", ") + " := " + s.call
		if s.defines() {
			p.line(call)
		} else {
			header = call + "; " + header
		}
	}
	p.line("if ", header, " {")
	p.block(then)
	if len(otherwise.statements) == 1 {
		if next, ok := otherwise.statements[0].(*branch); ok && !next.defines() {
			p.WriteString("} else ")
			p.branch(next)
			return
		}
	}
	if !otherwise.empty() {
		p.line("} else {")
		p.block(otherwise)
	}
	p.line("}")
}

func (p *printer) loop(s *loop) {
	switch {
	case s.item != "_":
		p.line("for ", s.key, ", ", s.item, " := range ", s.over, " {")
	case s.key != "_":
		p.line("for ", s.key, " := range ", s.over, " {")
	default:
		p.line("for range ", s.over, " {")
	}
	p.block(s.body)
	p.line("}")
}
