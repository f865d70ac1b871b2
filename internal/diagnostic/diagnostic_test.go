package diagnostic

import (
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAnnotationEscapes(t *testing.T) {
	d := Diagnostic{
		Pos:      token.Position{Filename: "a,b:c.go", Line: 3, Column: 7},
		Severity: Warning,
		Code:     "code",
		Message:  "100%\n::error::x\r",
	}
	want := "::warning file=a%2Cb%3Ac.go,line=3,col=7::100%25 [code]%0A::error::x%0D"
	if got := d.Annotation(); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestUnsilenced(t *testing.T) {
	source := strings.Split(`// +crdwright:nowarn=code

// T has its markers apart from its doc comment.
type T struct {
	A int
	// +misspelt
	//+crdwright:nowarn="other,code"
	B int
	// +crdwright:nowarn=code-of-another
	C int
}`, "\n")
	for name, lineBreak := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "types.go")
			if err := os.WriteFile(file, []byte("\uFEFF"+strings.Join(source, lineBreak)), 0o644); err != nil {
				t.Fatal(err)
			}
			var list List
			for line := range source {
				list.Warnf(token.Position{Filename: file, Line: line + 1}, "code", "warning")
			}
			list.Errorf(token.Position{Filename: file, Line: 1}, "an error cannot be silenced")

			var lines []int
			for _, d := range Unsilenced(list.Sorted()) {
				lines = append(lines, d.Pos.Line)
			}
			if want := []int{1, 5, 9, 10, 11}; !slices.Equal(lines, want) {
				t.Errorf("lines left are %v, want %v", lines, want)
			}
		})
	}
}
