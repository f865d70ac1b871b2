package expand

import (
	"flag"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so it can still choose another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func lookupIn(values map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		value, found := values[name]
		return value, found
	}
}

func expandAlone(template string, lookup func(string) (string, bool)) string {
	run := Begin(lookup)
	defer run.End()
	return run.Root().Field("text").Expand(template, Lenient)
}

var texts = rapid.Custom(func(t *rapid.T) string {
	atoms := rapid.SampledFrom([]string{"$", "$", "(", ")", "$(", "$(A)", "$(B)", "A", "B", "\n", "é", "\xff"})
	return strings.Join(rapid.SliceOfN(atoms, 0, 12).Draw(t, "atoms"), "")
})

func TestExpansionReplacesMatchesOfThePattern(t *testing.T) {
	pattern := regexp.MustCompile(TemplatePattern)
	rapid.Check(t, func(t *rapid.T) {
		template := texts.Draw(t, "template")
		values := rapid.MapOf(rapid.SampledFrom([]string{"A", "B", "", "$(A"}), texts).Draw(t, "values")
		want := pattern.ReplaceAllStringFunc(template, func(match string) string {
			if match == "$$" {
				return "$"
			}
			if value, found := values[match[2:len(match)-1]]; found {
				return value
			}
			return match
		})
		if got := expandAlone(template, lookupIn(values)); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestDoublingDollarsEscapesAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		if got := expandAlone(strings.ReplaceAll(text, "$", "$$"), lookupIn(map[string]string{"A": "a"})); got != text {
			t.Fatalf("got %q", got)
		}
	})
}

// The CRD tells templates by the pattern, so a string on which the two differ
// would be changed unchecked, or refused although it could become valid.
func TestPatternMatchesExactlyWhatCanChange(t *testing.T) {
	pattern := regexp.MustCompile(TemplatePattern)
	var visit func(text string)
	visit = func(text string) {
		changes := false
		for input := (scanner{rest: text}); input.rest != "" && !changes; {
			plain, _ := input.next()
			changes = plain != text
		}
		if matches := pattern.MatchString(text); changes != matches || IsTemplate(text) != matches {
			t.Fatalf("%q: pattern %v, IsTemplate %v, changes %v", text, matches, IsTemplate(text), changes)
		}
		for _, next := range []string{"$", "(", ")", "\n", "\xff"} {
			if len(text) < 7 {
				visit(text + next)
			}
		}
	}
	visit("")
}

func BenchmarkUnclosedReferences(b *testing.B) {
	for name, count := range map[string]int{"1e3": 1e3, "1e5": 1e5} {
		template := "$$" + strings.Repeat("$(", count)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(template)))
			for b.Loop() {
				expandAlone(template, nil)
			}
		})
	}
}
