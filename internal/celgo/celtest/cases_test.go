package celtest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/types"

	"github.com/crdwright/crdwright/internal/celgo"
)

var (
	onlyExpression = flag.String("expr", "", "run this text in place of the case files")
	onlyFiles      = flag.String("cases", "*", "run only the case files whose name matches")
)

const (
	casesSeed    = 1
	casesUpdates = 96
)

// loadCases reads testdata/cases/*.cel.
func loadCases(t *testing.T) []*expression {
	if *onlyExpression != "" {
		return compileCases(t, parseCases(t, "-expr", *onlyExpression))
	}
	paths, err := filepath.Glob("testdata/cases/" + *onlyFiles + ".cel")
	must(t, err)
	var cases []*expression
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		cases = append(cases, parseCases(t, filepath.Base(path), string(text))...)
	}
	return compileCases(t, cases)
}

// parseCases reads one expression from each line and the indented lines below it.
// A line that starts with # is a comment. One such as "@ spec.item optionalOldSelf
// noalloc" gives the place of the rules below it, which is spec at first, and options.
func parseCases(t *testing.T, name, text string) (cases []*expression) {
	place, allocationFree := newSite(t, "spec", false), false
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		source, origin := lines[i], fmt.Sprintf("%s:%d", name, i+1)
		for ; i+1 < len(lines) && strings.HasPrefix(lines[i+1], "\t"); i++ {
			source += "\n" + lines[i+1]
		}
		switch words := strings.Fields(source); {
		case len(words) == 0 || words[0] == "#":
		case words[0] == "@":
			place, allocationFree = newSite(t, words[1], slices.Contains(words, "optionalOldSelf")), slices.Contains(words, "noalloc")
		default:
			e, err := place.newExpression(source, origin)
			if err != nil {
				t.Errorf("%s: %v", origin, err)
				continue
			}
			e.allocationFree = allocationFree
			cases = append(cases, e)
		}
	}
	return cases
}

func compileCases(t *testing.T, cases []*expression) []*expression {
	compileOnServer(t, cases)
	return slices.DeleteFunc(cases, func(e *expression) bool {
		if e.refusal() != nil {
			t.Errorf("%s: %v", e.origin, e.refusal())
		}
		return e.refusal() != nil
	})
}

func TestCases(t *testing.T) {
	t.Parallel()
	b := newBatch(t, loadCases(t), casesSeed, casesUpdates)
	for _, e := range b.expressions {
		if len(b.outcomes[e]) == 0 {
			t.Errorf("%s: the server never evaluated %s", e.origin, e.source)
		}
	}
	t.Run("typed", func(t *testing.T) { b.compare(t, false) })
	t.Run("decoded", func(t *testing.T) { b.compare(t, true) })
	if *onlyExpression == "" && *onlyFiles == "*" {
		t.Run("overloads", func(t *testing.T) { testEveryOverload(t, b) })
	}
	var counts tally
	counts.add(b)
	counts.log(t)
}

// testEveryOverload demands of each overload that the server declares a translation,
// and a case in which it is the only candidate and that gave a value. One that takes a
// type of which no rule can get a value needs a case that tries it on a dyn instead.
func testEveryOverload(t *testing.T, b *batch) {
	tried, succeeded := map[string]bool{}, map[string]bool{}
	for _, e := range b.expressions {
		gaveValue := slices.ContainsFunc(b.outcomes[e], func(outcome string) bool { return !isError(outcome) })
		for _, reference := range e.checked.NativeRep().ReferenceMap() {
			for _, id := range reference.OverloadIDs {
				tried[id] = true
				succeeded[id] = succeeded[id] || gaveValue && len(reference.OverloadIDs) == 1
			}
		}
	}
	callable, declared := callableOverloads(), 0
	for _, function := range baseEnvs.StoredExpressionsEnv().Functions() {
		for _, overload := range function.OverloadDecls() {
			if function.IsDeclarationDisabled() {
				continue
			}
			declared++
			switch id := overload.ID(); {
			case !callable[id]:
				if !tried[id] {
					t.Errorf("no case tries %s (%s) on a dyn", function.Name(), id)
				}
			case !celgo.Translated(id):
				t.Errorf("%s (%s) has no translation", function.Name(), id)
			case !succeeded[id]:
				t.Errorf("no case gets a value from %s (%s)", function.Name(), id)
			}
		}
	}
	t.Logf("the server declares %d overloads", declared)
}

// callableOverloads finds the overloads for which a rule can have arguments. A rule's only
// variables hold data, so a value of a library's type has to come from another call.
func callableOverloads() map[string]bool {
	var all []*decls.OverloadDecl
	for _, function := range baseEnvs.StoredExpressionsEnv().Functions() {
		all = append(all, function.OverloadDecls()...)
	}
	callable, obtainable := map[string]bool{}, map[string]bool{}
	for known := -1; known < len(callable); {
		known = len(callable)
		for _, overload := range all {
			if !slices.ContainsFunc(overload.ArgTypes(), func(arg *types.Type) bool { return isLibraryType(arg) && !obtainable[arg.TypeName()] }) {
				callable[overload.ID()], obtainable[overload.ResultType().TypeName()] = true, true
			}
		}
	}
	return callable
}

func isLibraryType(typ *types.Type) bool {
	return typ.Kind() == types.StructKind || typ.Kind() == types.OpaqueKind
}
