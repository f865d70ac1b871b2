package regexgo

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/support/dfa"
	"github.com/crdwright/crdwright/internal/testmodule"
)

const hostname = `^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`

var (
	atoms = []string{
		"a", "b", "k", "s", "-", `\.`, `\n`, " ", "é", "世", `\x{FFFD}`, `\x80`, ".", "(?s:.)", "[a-c]", "[^a]", "[^é]", "[,-.]", "[*-]", "[,-]",
		`\d`, `\w`, `\W`, `\s`, `\S`, `\pL`, `\PL`, `[\x00-\x7f]`, `[^\x00-\x7f]`, `[^\x00-\x{10FFFF}]`, "[[:upper:]]",
		"^", "$", `\A`, `\z`, `\b`, `\B`, "(?m:^)", "(?m:$)", "",
	}
	groups = []string{
		"(%s)", "(?i:%s)", "(?U:%s)", "(?:%s)*", "(?:%s)+", "(?:%s)?", "(?:%s)*?", "(?:%s){2}", "(?:%s){1,3}", "(?:%s){2,}", "^(?:%s)$",
	}
	pieces = []string{
		"a", "a", "b", "c", "A", "k", "K", "s", "0", "_", "-", ",", ".", "*", " ", "\n", "\x00", "\x7f",
		"é", "É", "世", "\u0080", "\u212a", "ſ", "\ufffd", "😀", "\xff", "\xc3", "\xe4\xb8", "\xed\xa0\x80",
	}
)

func randomPattern(rng *rand.Rand, depth int) string {
	switch choice := rng.IntN(7); {
	case depth == 0 || choice == 0:
		return atoms[rng.IntN(len(atoms))]
	case choice <= 3:
		return randomPattern(rng, depth-1) + randomPattern(rng, depth-1)
	case choice == 4:
		return "(?:" + randomPattern(rng, depth-1) + "|" + randomPattern(rng, depth-1) + ")"
	}
	return fmt.Sprintf(groups[rng.IntN(len(groups))], randomPattern(rng, depth-1))
}

// randomText draws on few pieces, so that they repeat.
func randomText(rng *rand.Rand) string {
	alphabet := make([]string, 1+rng.IntN(3))
	for i := range alphabet {
		alphabet[i] = pieces[rng.IntN(len(pieces))]
	}
	var text strings.Builder
	for range rng.IntN(6) {
		text.WriteString(alphabet[rng.IntN(len(alphabet))])
	}
	return text.String()
}

// compare runs the automaton in each form that it fits, and returns the number of matches.
func compare(t *testing.T, a *automaton, pattern string, texts []string) (matches int) {
	t.Helper()
	table := dfa.NewTable(a.states)
	forms := []func(string) bool{table.Match}
	if len(a.states) <= dfa.MaxPackedStates {
		packed := dfa.NewPacked(a.states)
		forms = append(forms, packed.Match)
	}
	reference := regexp.MustCompile(pattern)
	for _, text := range texts {
		want := reference.MatchString(text) && (!a.asciiOnly || !dfa.BeyondASCII(text))
		for _, match := range forms {
			if match(text) != want {
				t.Fatalf("%q on %q: got %t, want %t", pattern, text, !want, want)
			}
		}
		if want {
			matches++
		}
	}
	return matches
}

func TestAutomataAgreeWithRegexp(t *testing.T) {
	const patterns, textsEach = 3000, 200
	rng := rand.New(rand.NewPCG(1, 2))
	compiled, matches := 0, 0
	for range patterns {
		pattern := randomPattern(rng, 1+rng.IntN(4))
		if rng.IntN(2) == 0 {
			pattern = "^" + pattern + "$"
		}
		a, err := compile(pattern)
		if err != nil {
			t.Fatal(err)
		}
		if a == nil {
			continue
		}
		texts := make([]string, textsEach)
		for i := range texts {
			texts[i] = randomText(rng)
		}
		compiled++
		matches += compare(t, a, pattern, texts)
	}
	if compiled < patterns*9/10 || matches < patterns*textsEach/10 {
		t.Errorf("only %d patterns had an automaton, and only %d texts matched", compiled, matches)
	}
}

func FuzzAutomaton(f *testing.F) {
	f.Add(hostname, "*.example.com")
	f.Add(`(?im)\bk.$`, "a\n\u212aé")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if a, _ := compile(pattern); a != nil {
			compare(t, a, pattern, []string{text})
		}
	})
}

func TestForms(t *testing.T) {
	for _, test := range []struct {
		pattern   string
		states    int // 0 for a pattern left to regexp
		asciiOnly bool
	}{
		{hostname, 5, false},
		{`^[^/]+/.*$`, 3, false},
		{`^[a-z]{1,63}$`, 64, false},
		{`^.{2}$`, 3, true},
		{`^\pL+$`, 2, true},
		{`(?i)^k$`, 2, true},
		{`^[a-z]{300}$`, 0, false},
		{`a[ab]{20}$`, 0, false},
	} {
		a, err := compile(test.pattern)
		if err != nil {
			t.Fatal(err)
		}
		if a == nil {
			a = &automaton{}
		}
		if len(a.states) != test.states || a.asciiOnly != test.asciiOnly {
			t.Errorf("%s has %d states and asciiOnly %t, want %d and %t", test.pattern, len(a.states), a.asciiOnly, test.states, test.asciiOnly)
		}
	}
}

func TestBadPattern(t *testing.T) {
	if _, err := Matcher(gofile.New(gofile.Package{Name: "p"}, gofile.Prefixes{}), "(", "Name"); err == nil {
		t.Error("no error for an unclosed group")
	}
}

func TestGeneratedMatchers(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	patterns := []string{hostname, `^[a-z]{1,63}$`, `a[ab]{20}$`, "", " a ", "a\n*/`\"\\\\", "\x00|\ufeff", "- a", "@dfa.State %s"}
	for range 100 {
		patterns = append(patterns, randomPattern(rng, 3))
	}
	f := gofile.New(gofile.Package{Name: "main"}, gofile.Prefixes{Support: "support"})
	body := f.Body()
	body.Add("func main() {\ntexts := []string{")
	for range 500 {
		body.Linef("%q,", randomText(rng))
	}
	body.Add("\"*.a.b\", \"abbbbbbbbbbbbbbbbbbbb\"}\nfor pattern, match := range map[*regexp.Regexp]func(string) bool{")
	for _, pattern := range patterns {
		name, err := Matcher(f, pattern, "Text")
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := Matcher(f, pattern, "Text"); again != name {
			t.Errorf("%q is declared as both %s and %s", pattern, name, again)
		}
		body.Linef("@regexp.MustCompile(%q): %s,", pattern, name)
	}
	body.Linef(`} {
		for _, text := range texts {
			if match(text) != pattern.MatchString(text) {
				@fmt.Printf("%%q disagrees on %%q\n", pattern, text)
			}
		}
	}
	@fmt.Print("done")
	}`)
	if err := f.Export("main", body.String()); err != nil {
		t.Fatal(err)
	}
	source, err := f.Bytes("")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := testmodule.Write(dir); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "main.go"), source, 0o644); err != nil {
		t.Fatal(err)
	}
	run := exec.Command("go", "run", ".")
	run.Dir = dir
	if output, err := run.CombinedOutput(); err != nil || string(output) != "done" {
		t.Errorf("%v\n%s", err, output)
	}
}

func BenchmarkHostname(b *testing.B) {
	a, err := compile(hostname)
	if err != nil {
		b.Fatal(err)
	}
	const text = "shop.eu-west.example.com"
	packed, table := dfa.NewPacked(a.states), dfa.NewTable(a.states)
	for _, form := range []struct {
		name  string
		match func(string) bool
	}{{"packed", packed.Match}, {"table", table.Match}, {"regexp", regexp.MustCompile(hostname).MatchString}} {
		b.Run(form.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				form.match(text)
			}
		})
	}
}
