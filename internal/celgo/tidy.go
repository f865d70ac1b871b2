package celgo

import (
	"maps"
	"slices"
)

// The passes here rewrite lowered code to what a person would have written.

// tidy straightens the control flow of b.
func (b *block) tidy() {
	b.skipCopy()
	var out []statement
	for _, s := range b.statements {
		for _, inner := range s.blocks() {
			inner.tidy()
		}
		out = append(out, s)
		if s, ok := s.(*branch); ok {
			out = append(out, s.straighten()...)
		}
	}
	b.statements = out
	b.shortenEnd()
	b.sinkFailures()
}

// skipCopy rewrites a block that chooses a value only to copy it to an outer
// variable. That makes an else-if chain of a chain of ?: operators.
func (b *block) skipCopy() {
	n := len(b.statements)
	if n < 3 {
		return
	}
	inner, isDefine := b.statements[n-3].(*define)
	test, isBranch := b.statements[n-2].(*branch)
	last, isAssign := b.statements[n-1].(*assign)
	if !isDefine || !isBranch || !isAssign || last.name != inner.into || last.code != inner.name ||
		blockOf(test).reads()[inner.name] || inner.code != "" && !test.isPlain() {
		return
	}
	if inner.code != "" {
		test.otherwise = blockOf(&assign{name: inner.name, code: inner.code})
	}
	for s := range blockOf(test).all() {
		switch s := s.(type) {
		case *assign:
			s.name = substituted(s.name, map[string]string{inner.name: last.name})
		case *define:
			s.into = substituted(s.into, map[string]string{inner.name: last.name})
		}
	}
	b.statements = append(b.statements[:n-3], test)
}

// straighten puts the exit of s first, and returns the statements that then need no else.
func (s *branch) straighten() (after []statement) {
	if s.then.empty() || s.call == "" && s.otherwise.leaves() && (!s.then.leaves() || len(s.otherwise.statements) < len(s.then.statements)) {
		s.condition, s.then, s.otherwise = not(s.condition), s.otherwise, s.then
	}
	if s.then.leaves() {
		after, s.otherwise = s.otherwise.statements, &block{}
	}
	if len(s.then.statements) == 1 && s.isPlain() {
		if inner, ok := s.then.statements[0].(*branch); ok && inner.isPlain() {
			if both := facts(nil).simplify(and(s.condition, inner.condition)); both != never && both != always {
				s.condition, s.then = both, inner.then
			}
		}
	}
	return after
}

func (s *branch) isPlain() bool { return s.call == "" && s.otherwise.empty() }

// shortenEnd makes one return of a last test and the two returns that it chooses from.
func (b *block) shortenEnd() {
	n := len(b.statements)
	if n < 2 {
		return
	}
	test, isTest := b.statements[n-2].(*branch)
	last, returns := b.statements[n-1].(*leave)
	if !isTest || !returns || !test.isPlain() || len(test.then.statements) != 1 || last.code != always && last.code != never {
		return
	}
	switch exit, ok := test.then.statements[0].(*leave); {
	case !ok:
	case exit.code == not(last.code):
		b.statements = append(b.statements[:n-2], &leave{code: is(test.condition, last.code == never)})
	case last.code == never && test.condition == exit.failure+" != nil":
		b.statements = append(b.statements[:n-2], exit)
	}
}

// sinkFailures declares each error variable just before the first statement that needs it.
func (b *block) sinkFailures() {
	for i, s := range slices.Backward(b.statements) {
		if d, ok := s.(*define); ok && d.goType == "error" {
			for ; i+1 < len(b.statements) && blockOf(b.statements[i+1]).mentions(d.name) == 0; i++ {
				b.statements[i], b.statements[i+1] = b.statements[i+1], d
			}
		}
	}
}

// mentions counts the reads of a variable and the assignments to it.
func (b *block) mentions(name string) (n int) {
	for s := range b.all() {
		n += mentions(s, name)
	}
	return n
}

func mentions(s statement, name string) (n int) {
	if s, ok := s.(*assign); ok && s.name == name {
		n++
	}
	for _, code := range expressionsOf(s) {
		for l := range identifiers(*code) {
			if l.text == name {
				n++
			}
		}
	}
	return n
}

// held has, for each error variable, the one error that it may hold so far, or anyError.
type held map[string]string

const anyError = "any"

func (h held) add(name, err string) {
	if earlier, ok := h[name]; ok && earlier != err {
		err = anyError
	}
	h[name] = err
}

func (h held) note(s *assign) {
	if s.caught != nil && s.caught.origin == fixedError {
		h.add(s.name, s.caught.err)
	} else {
		h.add(s.name, anyError)
	}
}

// assignPlainly drops the choice between two errors where there is no other.
func (b *block) assignPlainly(h held) {
	for _, s := range b.statements {
		switch s := s.(type) {
		case *define:
			delete(h, s.name)
		case *assign:
			if earlier, ok := h[s.name]; s.caught != nil && (!ok || earlier == s.caught.err) {
				s.code = s.caught.err
			}
			h.note(s)
		case *branch:
			other := maps.Clone(h)
			s.then.assignPlainly(h)
			s.otherwise.assignPlainly(other)
			for name, err := range other {
				h.add(name, err)
			}
		case *loop:
			for inner := range s.body.all() {
				if assignment, ok := inner.(*assign); ok {
					h.note(assignment)
				}
			}
			s.body.assignPlainly(h)
		}
	}
}
