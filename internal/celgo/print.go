package celgo

import (
	"go/token"
	"slices"
	"strings"
)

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
			p.assign(s)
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

func (p *printer) assign(s *assign) {
	switch operator, operands := outermost(s.code); {
	case operator != token.ADD || len(operands) != 2 || operands[0] != s.name:
		p.line(s.name, " = ", wrapped(s.code))
	case operands[1] == "1":
		p.line(s.name, "++")
	default:
		p.line(s.name, " += ", bare(operands[1]))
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
	header, then, otherwise := wrapped(s.condition), s.then, s.otherwise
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
