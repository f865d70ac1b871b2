package gofile

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// TestTextStaysText puts awkward text in a comment and a literal. The file must
// keep its one declaration, and the literal its value.
func TestTextStaysText(t *testing.T) {
	pieces := []string{"\n", "\r", "*/", "/*", "//", "`", `"`, `\`, "\x00", "\ufeff", "\xff", "\u2028", "go:embed x", "+build x", "- ", "%s", "@fmt.X", "\t", " ", "func f() {}"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		f := New(Package{Name: "p"}, Prefixes{})
		if err := f.Export("X", f.Sprintf("// X is\n%sconst X = %s", Verbatim(text.String()), Quote(text.String()))); err != nil {
			t.Fatal(err)
		}
		source, err := f.Bytes("")
		if err != nil {
			t.Fatalf("%q: %v", &text, err)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
		if err != nil || len(file.Decls) != 1 {
			t.Fatalf("%q gives %v:\n%s", &text, err, source)
		}
		literal := file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0].(*ast.BasicLit)
		if got, _ := strconv.Unquote(literal.Value); got != text.String() {
			t.Fatalf("%q became %q", &text, got)
		}
	}
}

func TestName(t *testing.T) {
	for want, words := range map[string][]string{
		"validateHTTPRoute": {"validate", "HTTPRoute"},
		"oldXForwardedFor":  {"old", "x-forwarded.for"},
		"ruleÜber2":         {"", "rule", "über2"},
	} {
		if got := Name(words...); got != want {
			t.Errorf("Name(%q) = %s, want %s", words, got, want)
		}
	}
}
