// Package regexgo compiles a pattern to a Go function that answers as
// regexp.MatchString does, in one pass and without allocating.
package regexgo

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/support/dfa"
)

// Matcher declares in f a func(s string) bool that reports whether s holds a
// match of pattern, and returns its name. A pattern's automaton is declared only once.
func Matcher(f *gofile.File, pattern, nameHint string) (funcName string, err error) {
	a, err := compile(pattern)
	if err != nil {
		return "", err
	}
	var result string
	switch {
	case a == nil:
		result = askRegexp(f, pattern, nameHint)
	case a.asciiOnly:
		result = f.Sprintf("%s || @dfa.BeyondASCII(s) && %s", askAutomaton(f, a, nameHint), askRegexp(f, pattern, nameHint))
	default:
		result = askAutomaton(f, a, nameHint)
	}
	comment := "// " + gofile.Self + " reports whether s matches\n" + gofile.Verbatim(visible(pattern))
	code := fmt.Sprintf("%sfunc %s(s string) bool {\nreturn %s\n}\n", comment, gofile.Self, result)
	return f.DeclareApart(gofile.Name("match", nameHint), code), nil
}

// visible quotes a pattern that a comment would show without some of its spaces.
func visible(pattern string) string {
	if pattern == "" || strings.TrimSpace(pattern) != pattern || strings.Contains(pattern, "\n") {
		return strconv.Quote(pattern)
	}
	return pattern
}

func askRegexp(f *gofile.File, pattern, nameHint string) string {
	code := f.Sprintf("var %s = @sync.OnceValue(func() *@regexp.Regexp {\nreturn @regexp.MustCompile(%s)\n})\n", gofile.Self, gofile.Quote(pattern))
	return f.Declare(gofile.Name("regexp", nameHint), code) + "().MatchString(s)"
}

func askAutomaton(f *gofile.File, a *automaton, nameHint string) string {
	constructor := f.Sprintf("@dfa.NewPacked")
	if len(a.states) > dfa.MaxPackedStates {
		constructor = f.Sprintf("@dfa.NewTable")
	}
	body := f.Body()
	body.Linef("var %s = %s([]@dfa.State{", gofile.Self, constructor)
	for n, state := range a.states {
		body.Linef("%d: {%s},", n, stateFields(f, state))
	}
	body.Add("})")
	return f.Declare(gofile.Name("automaton", nameHint), body.String()) + ".Match(s)"
}

func stateFields(f *gofile.File, state dfa.State) string {
	var moves, fields []string
	for _, move := range state.Moves {
		moves = append(moves, fmt.Sprintf("{On: %s, To: %d}", quoteBytes(move.On), move.To))
	}
	if moves != nil {
		fields = append(fields, f.Sprintf("Moves: []@dfa.Move{%s}", strings.Join(moves, ", ")))
	}
	if state.Accepts {
		fields = append(fields, "Accepts: true")
	}
	return strings.Join(fields, ", ")
}

func quoteBytes(set string) string {
	if utf8.ValidString(set) {
		return gofile.Quote(set)
	}
	return strconv.QuoteToASCII(set)
}
