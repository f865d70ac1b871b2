package celgo

import (
	"fmt"

	"github.com/google/cel-go/common/ast"

	"github.com/crdwright/crdwright/internal/gofile"
)

// A function is one Go function being written. Compiling an expression adds
// statements to the current block, and returns a value that may use them.
type function struct {
	*Compiler
	checked *ast.AST
	label   string

	body, current *block
	// bases has the word that each variable is named after, and reserved that of each parameter.
	bases, reserved map[string]string
	aliases         []alias
	// indexHint names the indexes of loops.
	indexHint string
	// nonNil has the pointers to structs that no test has to precede.
	nonNil map[string]bool
	// err is the name of the variable that takes the error of a call.
	err string

	globals map[string]func() value
	scope   *variable
	// untranslatable is the first construct that has no translation.
	untranslatable error
}

// A variable of CEL is read anew at each use, because a stored item that does
// not fit its schema only fails the expressions that touch it.
type variable struct {
	name  string
	read  func() value
	outer *variable
}

func (c *Compiler) newFunction(label string) *function {
	fn := &function{Compiler: c, label: label, indexHint: "i", body: &block{}, bases: map[string]string{}, reserved: map[string]string{}, nonNil: map[string]bool{}}
	fn.current = fn.body
	fn.err = fn.reserve("err")
	return fn
}

func (c *Compiler) sprintf(format string, args ...any) string {
	return c.file.Sprintf(format, args...)
}

// reserve is local for a name that is seen in the whole function.
func (fn *function) reserve(hint string) string {
	name := fn.local(hint)
	fn.reserved[name] = hint
	return name
}

func (fn *function) emit(statements ...statement) {
	fn.current.statements = append(fn.current.statements, statements...)
}

// within makes b the current block while write runs.
func (fn *function) within(b *block, write func()) *block {
	outer := fn.current
	fn.current = b
	write()
	fn.current = outer
	return b
}

// nested returns a new block that write fills, in which condition is known to hold.
func (fn *function) nested(condition string, write func()) *block {
	return fn.within(&block{known: fn.current.known.with(condition)}, write)
}

// when emits what write does under a condition.
func (fn *function) when(condition string, write func()) {
	fn.emitBranch(condition, fn.nested(condition, write), &block{})
}

func (fn *function) emitBranch(condition string, then, otherwise *block) {
	switch condition {
	case always:
		fn.emit(then.statements...)
	case never:
		fn.emit(otherwise.statements...)
	default:
		fn.emit(&branch{condition: condition, then: then, otherwise: otherwise})
	}
}

func (fn *function) assume(condition string) {
	fn.current.known = fn.current.known.with(condition)
}

func (fn *function) simplify(condition string) string {
	return fn.current.known.simplify(condition)
}

// bound runs write with a CEL variable in scope.
func (fn *function) bound(name string, read func() value, write func()) {
	fn.scope = &variable{name, read, fn.scope}
	write()
	fn.scope = fn.scope.outer
}

// require fails with err unless condition holds.
func (fn *function) require(condition, err string, origin origin) {
	if condition = fn.simplify(condition); condition != always {
		fn.emit(&guard{condition: not(condition), err: err, origin: origin})
		fn.assume(condition)
	}
}

// fail is the value of an expression that always fails.
func (fn *function) fail(err string, origin origin) value {
	fn.require(never, err, origin)
	return value{rep: rep{form: boxedForm}, code: "nil", loose: true, failed: true}
}

func (fn *function) failWith(text string) value {
	return fn.fail(fn.sprintf("@errors.New(%s)", gofile.Quote(text)), fixedError)
}

// attempt emits a call whose last result is an error, and returns names for the others.
func (fn *function) attempt(call string, hints ...string) []string {
	names := make([]string, len(hints))
	for i, hint := range hints {
		names[i] = fn.local(hint)
	}
	fn.emit(&guard{attempt: attempt{append([]string{}, names...), call}, condition: fn.err + " != nil", err: fn.err, origin: varyingError})
	return names
}

// tried is the value, held as r, of a call that also returns an error.
func (fn *function) tried(r rep, hint, template string, args ...any) value {
	return r.of(fn.attempt(fn.sprintf(template, args...), hint)[0])
}

// define emits a variable and returns its name.
func (fn *function) define(hint, code string) string {
	name := fn.local(hint)
	fn.emit(&define{name: name, code: code})
	return name
}

// once returns code in a form that is cheap to repeat.
func (fn *function) once(hint, code string) string {
	if isPlace(code) {
		return code
	}
	return fn.define(hint, code)
}

func (fn *function) refuse(format string, args ...any) value {
	if fn.untranslatable == nil {
		fn.untranslatable = fmt.Errorf(format, args...)
	}
	return fn.failWith("")
}

// declare adds the finished function to the file. result is bool or string.
func (fn *function) declare(wanted, doc, parameters, result string) Func {
	body := fn.lower(fn.body.statements, handler{})
	body.assignPlainly(held{})
	fn.resolveAliases(body)
	prune(body)
	body.tidy()
	prune(body)
	fn.rename(body)
	p := printer{err: fn.err}
	for s := range body.all() {
		if exit, ok := s.(*leave); ok && exit.failure != "" {
			p.zero = map[string]string{"bool": "false", "string": `""`}[result]
		}
	}
	if p.zero != "" {
		result = "(" + result + ", error)"
	}
	p.line("// ", gofile.Self, " ", doc, "func ", gofile.Self, "(", parameters, ") ", result, " {")
	p.block(body)
	p.line("}")
	return Func{Name: fn.file.Declare(wanted, p.String()), Fallible: p.zero != ""}
}
