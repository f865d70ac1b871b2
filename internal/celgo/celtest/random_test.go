package celtest

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
)

var (
	firstSeed = flag.Uint64("seed", 1, "seed of the first program of random expressions")
	duration  = flag.Duration("duration", 0, "go on to the next seed until this time has passed")
)

const (
	expressionsPerProgram = 600
	randomUpdates         = 32
)

func TestRandomExpressions(t *testing.T) {
	t.Parallel()
	spec := newSite(t, "spec", false)
	var counts tally
	end := time.Now().Add(*duration)
	for seed := *firstSeed; seed == *firstSeed || time.Now().Before(end) && !t.Failed(); seed++ {
		b := newBatch(t, randomExpressions(t, spec, seed), seed, randomUpdates)
		b.thin()
		// Most rules read typed Go, so most programs do.
		decoded := seed%4 == 0
		if failed := b.compare(t, decoded); len(failed) > 0 {
			b.shrink(t, failed, decoded)
		}
		counts.add(b)
	}
	counts.log(t)
	if counts.bothWays*4 < counts.rules || counts.errors*2 > counts.evaluations {
		t.Error("the expressions are too often constant, or fail too often, to prove much")
	}
}

// thin drops most of the expressions that always fail or always give one value. Building
// an expression costs far more than evaluating it, and those exercise few of their lines.
func (b *batch) thin() {
	dull := 0
	b.expressions = slices.DeleteFunc(b.expressions, func(e *expression) bool {
		outcomes := b.outcomes[e]
		first := slices.IndexFunc(outcomes, func(outcome string) bool { return !isError(outcome) })
		if first >= 0 && slices.ContainsFunc(outcomes, func(outcome string) bool { return outcome != outcomes[first] }) {
			return false
		}
		dull++
		return dull%3 != 0
	})
}

func randomExpressions(t *testing.T, spec *site, seed uint64) (expressions []*expression) {
	g := newGenerator(seed, spec)
	for len(expressions) < expressionsPerProgram {
		var source string
		switch g.random.IntN(3) {
		case 0:
			source = g.expression(g.anyType(), 1+g.random.IntN(4), nil)
		case 1:
			source = g.expression(types.BoolType, 1+g.random.IntN(4), nil)
		default:
			source = g.logic(1+g.random.IntN(4), g.fewFields())
		}
		if e, err := spec.newExpression(source, fmt.Sprint("seed ", seed)); err == nil && !e.mayKeyByAddress() {
			expressions = append(expressions, e)
		}
	}
	compileOnServer(t, expressions)
	return accepted(expressions)
}

// mayKeyByAddress reports whether a map literal can have a key that the server compares
// by its address, such as a list. That is a documented difference.
func (e *expression) mayKeyByAddress() (found bool) {
	checked := e.checked.NativeRep()
	ast.PostOrderVisit(checked.Expr(), ast.NewExprVisitor(func(inner ast.Expr) {
		if inner.Kind() != ast.MapKind {
			return
		}
		for _, entry := range inner.AsMap().Entries() {
			key := checked.GetType(entry.AsMapEntry().Key().ID())
			found = found || key.Kind() == types.DynKind || !slices.ContainsFunc(scalarTypes, key.IsExactType)
		}
	}))
	return found
}

func accepted(expressions []*expression) []*expression {
	return slices.DeleteFunc(expressions, func(e *expression) bool { return e.refusal() != nil })
}
