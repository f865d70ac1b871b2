// Package celgo compiles the CEL rules of a schema to Go functions that give
// the results and error texts of the API server's interpreter.
//
// What the compiler knows about a value is how it is held in Go (a rep), not
// the type that CEL's checker gave it: the checker lets null items and dyn
// through. Values whose rep is known are plain Go; the rest are boxed.
package celgo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// Compiler declares the functions of rules in one file. It is not safe for concurrent use.
type Compiler struct {
	file    *gofile.File
	reader  *access.Reader
	checker checker

	rules      map[ruleKey]*Rule
	equalities map[int]Func
	schemas    map[schemaKey]string
}

type ruleKey struct {
	shape           int
	rule, message   string
	optionalOldSelf bool
}

// Rule is a compiled validation rule.
type Rule struct {
	// Check returns a bool. Message returns a string, and has no Name if the
	// rule has no messageExpression.
	Check, Message Func
	// UsesOldSelf says that this is a transition rule.
	UsesOldSelf bool
}

// Func is a generated function of (self T), T being the node's ParamType.
type Func struct {
	Name string
	// Fallible says that there is a second result: an error with the interpreter's text.
	Fallible bool
	// TakesOld says that the parameters are (self, oldSelf T, hasOld bool).
	TakesOld bool
}

// New returns a compiler that writes to file.
func New(file *gofile.File, reader *access.Reader) *Compiler {
	return &Compiler{
		file:       file,
		reader:     reader,
		checker:    newChecker(),
		rules:      map[ruleKey]*Rule{},
		equalities: map[int]Func{},
		schemas:    map[schemaKey]string{},
	}
}

// Rule compiles a rule of node, once for all nodes of its shape.
func (c *Compiler) Rule(node *model.Node, rule apiextensionsv1.ValidationRule) (*Rule, error) {
	key := ruleKey{node.Shape(), rule.Rule, rule.MessageExpression, hasOptionalOldSelf(rule)}
	if compiled := c.rules[key]; compiled != nil {
		return compiled, nil
	}
	compiled := &Rule{}
	var err error
	if compiled.Check, err = c.check(node, rule); err != nil {
		return nil, err
	}
	compiled.UsesOldSelf = compiled.Check.TakesOld
	if rule.MessageExpression != "" {
		if compiled.Message, err = c.message(node, rule); err != nil {
			return nil, fmt.Errorf("messageExpression: %w", err)
		}
	}
	c.rules[key] = compiled
	return compiled, nil
}

func hasOptionalOldSelf(rule apiextensionsv1.ValidationRule) bool {
	return rule.OptionalOldSelf != nil && *rule.OptionalOldSelf
}

func (c *Compiler) checkedRule(node *model.Node, rule apiextensionsv1.ValidationRule) (*ast.AST, error) {
	source := rule.Rule
	if strings.TrimSpace(source) == "" {
		source = "true"
	}
	return c.checker.check(node, source, hasOptionalOldSelf(rule), boolRep.typ)
}

func (c *Compiler) check(node *model.Node, rule apiextensionsv1.ValidationRule) (Func, error) {
	checked, err := c.checkedRule(node, rule)
	if err != nil {
		return Func{}, err
	}
	fn := c.newEntry(node, checked)
	if hasOptionalOldSelf(rule) {
		old := optionalOf(fn.hasOld, fn.globals[oldSelfName])
		fn.globals[oldSelfName] = func() value { return old }
	}
	fn.reportPanics(checked.Expr())
	fn.conclude(fn.verdict(checked.Expr()))
	return fn.finish("rule", "evaluates this rule:\n"+quoted(rule.Rule), "bool")
}

func (c *Compiler) message(node *model.Node, rule apiextensionsv1.ValidationRule) (Func, error) {
	checked, err := c.checker.check(node, rule.MessageExpression, hasOptionalOldSelf(rule), stringRep.typ)
	if err != nil {
		return Func{}, err
	}
	// A message sees the old value unwrapped, even with optionalOldSelf, and
	// only if the node has a transition rule.
	fn := c.newEntry(node, checked)
	readOld := fn.globals[oldSelfName]
	fn.globals[oldSelfName] = func() value {
		isBound := and(truth(c.hasTransitionRule(node, rule)), fn.hasOld)
		fn.require(isBound, fn.sprintf("@cel.ErrNoOldSelf"), fixedError)
		return readOld()
	}
	fn.reportPanics(checked.Expr())
	text := fn.expect(fn.compile(checked.Expr()), stringRep)
	fn.emit(&leave{code: text.code})
	return fn.finish("message", "evaluates this messageExpression:\n"+quoted(rule.MessageExpression), "string")
}

func (c *Compiler) hasTransitionRule(node *model.Node, own apiextensionsv1.ValidationRule) bool {
	return slices.ContainsFunc(append(slices.Clip(node.Schema.XValidations), own), func(rule apiextensionsv1.ValidationRule) bool {
		checked, err := c.checkedRule(node, rule)
		return err == nil && mentionsOldSelf(checked)
	})
}

// An entry is the function of a rule or a messageExpression.
type entry struct {
	*function
	node                  *model.Node
	self, oldSelf, hasOld string
}

func (c *Compiler) newEntry(node *model.Node, checked *ast.AST) *entry {
	fn := c.newFunction(node.Label())
	e := &entry{function: fn, node: node, self: fn.reserve(selfName), oldSelf: fn.reserve(oldSelfName), hasOld: fn.reserve("hasOld")}
	fn.checked = checked
	fn.globals = map[string]func() value{selfName: fn.parameter(e.self, node), oldSelfName: fn.parameter(e.oldSelf, node)}
	fn.nonNil[e.self] = true
	if mentionsAny(checked, "i", "j", "k") {
		fn.indexHint = "index"
	}
	return e
}

func (e *entry) finish(prefix, doc, result string) (Func, error) {
	if e.untranslatable != nil {
		return Func{}, e.untranslatable
	}
	takesOld := mentionsOldSelf(e.checked)
	parameters := e.self + " " + e.reader.ParamType(e.node)
	if takesOld {
		parameters = fmt.Sprintf("%s, %s %s, %s bool", e.self, e.oldSelf, e.reader.ParamType(e.node), e.hasOld)
	}
	declared := e.declare(gofile.Name(prefix, e.label), doc, parameters, result)
	declared.TakesOld = takesOld
	return declared, nil
}
