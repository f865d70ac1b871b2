package celtest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/parser"
)

// shrink runs the parts of expressions that have failed, so that the shortest which fail are shown too.
func (b *batch) shrink(t *testing.T, failed []*expression, decoded bool) {
	var parts []*expression
	for _, e := range failed {
		parts = append(parts, e.parts(t)...)
	}
	slices.SortStableFunc(parts, func(a, b *expression) int { return cmp.Compare(len(a.source), len(b.source)) })
	compileOnServer(t, parts)
	newBatch(t, accepted(parts), b.seed, len(b.updates)).compare(t, decoded)
}

// parts lists the expressions inside e that use no variable of a macro around them.
func (e *expression) parts(t *testing.T) (parts []*expression) {
	env, err := e.site.env.Extend(cel.EnableMacroCallTracking())
	must(t, err)
	parsed, issues := env.Parse(e.source)
	must(t, issues.Err())
	whole := parsed.NativeRep()
	ast.PostOrderVisit(whole.Expr(), ast.NewExprVisitor(func(inner ast.Expr) {
		source, err := parser.Unparse(inner, whole.SourceInfo(), parser.WrapOnOperators())
		if err != nil || inner.ID() == whole.Expr().ID() || inner.Kind() == ast.IdentKind {
			return
		}
		if part, err := e.site.newExpression(source, "part of "+e.origin); err == nil {
			parts = append(parts, part)
		}
	}))
	return parts
}
