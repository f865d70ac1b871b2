package celtest

import (
	"fmt"
	"strings"
	"testing"
)

// TestOperatorsOnAnyPair gives each operator each pair of kinds of value, both as boxed
// values and, for a sample of the pairs, in the Go types that the compiler knows.
func TestOperatorsOnAnyPair(t *testing.T) {
	t.Parallel()
	if *duration == 0 {
		t.Skip("this belongs to the long run: give -duration")
	}
	spec, kinds := newSite(t, "spec", false), len(valuesOfEachKind)
	all := fmt.Sprintf("[dyn(%s)]", strings.Join(valuesOfEachKind, "), dyn("))
	var boxed, typed []*expression
	add := func(to *[]*expression, template, a, b string) {
		source := fmt.Sprintf("dyn("+template+")", a, b)
		e, err := spec.newExpression(source, template)
		must(t, err)
		*to = append(*to, e)
	}
	templates := []string{
		"%s == %s", "%s != %s", "%s < %s", "%s >= %s", "%s + %s", "%s - %s", "%s * %s", "%s / %s", "%s %% %s",
		"%s in %s", "%s[%s]", "%s[?%s]", "%s && %s", "[%s] == [%s]", "%s in [%s]", "optional.of(%s) == optional.of(%s)",
	}
	for i, template := range templates {
		add(&boxed, template, fmt.Sprintf("%s[self.turn / %d]", all, kinds), fmt.Sprintf("%s[self.turn %% %d]", all, kinds))
		for pair := (int(*firstSeed) + i) % len(templates); pair < kinds*kinds; pair += len(templates) + 3 {
			add(&typed, template, "dyn("+valuesOfEachKind[pair/kinds]+")", "dyn("+valuesOfEachKind[pair%kinds]+")")
		}
	}
	newBatch(t, compileCases(t, boxed), casesSeed, kinds*kinds).compare(t, false)
	compileOnServer(t, typed)
	newBatch(t, accepted(typed), casesSeed, 4).compare(t, false)
}
