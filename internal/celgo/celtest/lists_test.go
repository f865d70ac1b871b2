package celtest

import (
	"strings"
	"testing"

	"github.com/google/cel-go/common/types"
)

// TestEveryList calls the list functions on each list of the fixture, since their
// translation depends on the Go type of the items.
func TestEveryList(t *testing.T) {
	t.Parallel()
	spec := newSite(t, "spec", false)
	var expressions []*expression
	for _, field := range newGenerator(casesSeed, spec).fields {
		if field.typ.Kind() != types.ListKind || strings.Count(field.source, ".") > 1 {
			continue
		}
		for _, template := range []string{
			"[dyn($.isSorted()), dyn($.min()), dyn($.max())]", "$.sum()", "$.join('-')", "$.sort()",
			"[$.indexOf($[1]), $.lastIndexOf($[0]), $.distinct().size()]",
			"$.reverse().slice(0, 1) + $.distinct()",
			"[sets.contains($, [$[0]]), sets.equivalent($, $.slice(1, 2)), sets.intersects([$[1]], $), $.includes($[0])]",
		} {
			// The checker refuses a function that the items do not suit.
			if e, err := spec.newExpression(strings.ReplaceAll(template, "$", field.source), field.source); err == nil {
				expressions = append(expressions, e)
			}
		}
	}
	compileOnServer(t, expressions)
	b := newBatch(t, accepted(expressions), casesSeed, randomUpdates)
	b.compare(t, false)
	var counts tally
	counts.add(b)
	counts.log(t)
	if counts.expressions == 0 || counts.errors*2 > counts.evaluations {
		t.Error("the expressions fail too often to prove much")
	}
}
