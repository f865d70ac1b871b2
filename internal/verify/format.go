package verify

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"
)

// formatVerbs has the types that format prints exactly as string() does. For
// a double that is %s: %f would round it and group its digits.
var formatVerbs = map[types.Kind]string{
	types.IntKind: "%d", types.UintKind: "%d", types.DoubleKind: "%s", types.BoolKind: "%s", types.StringKind: "%s",
	types.BytesKind: "%s", types.TimestampKind: "%s", types.DurationKind: "%s",
}

// withFormat rewrites each concatenation of strings in expression as one call
// of format, whose estimated cost does not depend on the length of its
// arguments. It reports false if there is nothing to rewrite.
func withFormat(env *cel.Env, expression string) (string, bool) {
	env, err := env.Extend(cel.EnableMacroCallTracking())
	if err != nil {
		return "", false
	}
	compiled, issues := env.Compile(expression)
	if issues.Err() != nil {
		return "", false
	}
	tree := compiled.NativeRep()
	r := &formatRewriter{tree: tree, build: ast.NewExprFactory(), nextID: ast.MaxID(tree)}
	r.rewrite(tree.Expr())
	if !r.changed {
		return "", false
	}
	text, err := parser.Unparse(tree.Expr(), tree.SourceInfo(), parser.WrapOnColumn(math.MaxInt))
	return withSingleQuotes(text), err == nil
}

type formatRewriter struct {
	tree    *ast.AST
	build   ast.ExprFactory
	nextID  int64
	changed bool
}

func (r *formatRewriter) rewrite(e ast.Expr) {
	if call, ok := r.tree.SourceInfo().GetMacroCall(e.ID()); ok {
		e = call // It is the call that is printed, not its expansion.
	}
	if r.isConcatenation(e) {
		r.replace(e)
	}
	switch e.Kind() {
	case ast.CallKind:
		if e.AsCall().IsMemberFunction() {
			r.rewrite(e.AsCall().Target())
		}
		for _, arg := range e.AsCall().Args() {
			r.rewrite(arg)
		}
	case ast.ListKind:
		for _, item := range e.AsList().Elements() {
			r.rewrite(item)
		}
	}
}

func (r *formatRewriter) replace(concatenation ast.Expr) {
	var template strings.Builder
	var args []ast.Expr
	for _, part := range r.parts(concatenation) {
		if text, ok := part.AsLiteral().(types.String); ok {
			template.WriteString(strings.ReplaceAll(string(text), "%", "%%"))
			continue
		}
		verb := "%s"
		if call := part.AsCall(); call.FunctionName() == overloads.TypeConvertString && len(call.Args()) == 1 {
			if direct, ok := formatVerbs[r.tree.GetType(call.Args()[0].ID()).Kind()]; ok {
				part, verb = call.Args()[0], direct
			}
		}
		template.WriteString(verb)
		args = append(args, part)
	}
	if len(args) == 0 {
		return
	}
	concatenation.SetKindCase(r.build.NewMemberCall(r.newID(), "format",
		r.build.NewLiteral(r.newID(), types.String(template.String())), r.build.NewList(r.newID(), args, nil)))
	r.changed = true
}

func (r *formatRewriter) parts(e ast.Expr) []ast.Expr {
	if !r.isConcatenation(e) {
		return []ast.Expr{e}
	}
	operands := e.AsCall().Args()
	return append(r.parts(operands[0]), r.parts(operands[1])...)
}

// isConcatenation leaves out dynamic operands, which + refuses at run time
// unless they are strings, and format would print.
func (r *formatRewriter) isConcatenation(e ast.Expr) bool {
	call := e.AsCall()
	return call.FunctionName() == operators.Add &&
		r.tree.GetType(call.Args()[0].ID()).Kind() == types.StringKind &&
		r.tree.GetType(call.Args()[1].ID()).Kind() == types.StringKind
}

func (r *formatRewriter) newID() int64 {
	r.nextID++
	return r.nextID
}

var doubleQuoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// withSingleQuotes spares the marker its escapes where a literal allows it.
func withSingleQuotes(expression string) string {
	return doubleQuoted.ReplaceAllStringFunc(expression, func(literal string) string {
		// In a doc comment, gofmt turns two single quotes into a curly one.
		if literal == `""` || strings.ContainsAny(literal, `'\`) {
			return literal
		}
		return "'" + literal[1:len(literal)-1] + "'"
	})
}

// markerString quotes text as the value of a marker's argument.
func markerString(text string) string {
	if strings.ContainsAny(text, `"\`) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
