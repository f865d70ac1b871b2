package manifest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const casesDir = "../../testdata/manifests"

func kilnValidator(t testing.TB) *Validator {
	t.Helper()
	var v Validator
	if err := v.Catalog.AddFiles(Input{Paths: []string{filepath.Join(casesDir, "crd.yaml")}}); err != nil {
		t.Fatal(err)
	}
	return &v
}

func validateText(t testing.TB, v *Validator, text []byte) (problems []Problem, summary Summary) {
	t.Helper()
	summary, err := v.Validate(Input{Paths: []string{"-"}, Stdin: bytes.NewReader(text)}, func(p Problem) error {
		problems = append(problems, p)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return problems, summary
}

func readCase(t testing.TB, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(casesDir, name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// The columns of cases.tsv are the file, its verdict, the line of a problem and
// text in that problem. "-" is anything. The last two are model-labelled.
func TestCases(t *testing.T) {
	v := kilnValidator(t)
	for row := range strings.Lines(string(readCase(t, "cases.tsv"))) {
		columns := strings.Split(strings.TrimSpace(row), "\t")
		name, verdict, line, fragment := columns[0], columns[1], columns[2], columns[3]
		t.Run(name, func(t *testing.T) {
			text := readCase(t, name)
			problems, summary := validateText(t, v, text)
			if verdict == "valid" && (len(problems) > 0 || summary.Valid == 0) {
				t.Errorf("want valid, got %v and %v", summary, problems)
			}
			if verdict == "invalid" && (summary.Invalid == 0 || !slices.ContainsFunc(problems, func(p Problem) bool {
				return (line == "-" || line == strconv.Itoa(p.Line)) && strings.Contains(p.String(), fragment)
			})) {
				t.Errorf("want %q on line %s, got %v and %v", fragment, line, summary, problems)
			}
			for form, saved := range otherForms(t, text) {
				again, _ := validateText(t, v, saved)
				if diff := cmp.Diff(problems, again); diff != "" {
					t.Errorf("%s changes the result:\n%s", form, diff)
				}
			}
		})
	}
}

// otherForms returns text as other editors would save it.
func otherForms(t *testing.T, text []byte) map[string][]byte {
	clean := strings.ReplaceAll(strings.TrimPrefix(string(text), "\ufeff"), "\r\n", "\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	return map[string][]byte{
		"a BOM":            []byte("\ufeff" + clean),
		"CRLF":             []byte(strings.ReplaceAll(clean, "\n", "\r\n")),
		"UTF-16":           []byte(wide),
		"no final newline": []byte(strings.TrimSuffix(clean, "\n")),
	}
}

func TestProblemsComeInInputOrder(t *testing.T) {
	const documents = 500
	var text []byte
	for i := range documents {
		// Uneven work lets later documents finish first.
		text = fmt.Appendf(text, "---\n{apiVersion: pottery.example.com/v1, kind: Kiln, metadata: {name: k%d}, spec: {glaze: ash, mode: -1, tags: [%s]}}\n",
			i, strings.Repeat("a,", i%7*20))
	}
	problems, _ := validateText(t, kilnValidator(t), text)
	if len(problems) != documents {
		t.Fatalf("got %d problems", len(problems))
	}
	for i, p := range problems {
		if p.Name != fmt.Sprint("k", i) || p.Line != 2*i+2 {
			t.Fatalf("problem %d is %+v", i, p)
		}
	}
}

func TestRequestSizeLimit(t *testing.T) {
	v := kilnValidator(t)
	for size, want := range map[int]int{3<<20 - 200: 0, 3 << 20: 1} {
		text := `{"apiVersion": "pottery.example.com/v1", "kind": "Kiln", "metadata": {"name": "a"}, "spec": {"glaze": "ash", "note": "` +
			strings.Repeat("x", size) + `"}}`
		if problems, _ := validateText(t, v, []byte(text)); len(problems) != want {
			t.Errorf("a note of %d bytes gives %v", size, problems)
		}
	}
}

// FuzzValidate checks that no input panics, and that counts and problems agree.
func FuzzValidate(f *testing.F) {
	for _, name := range []string{"kiln-list-bad-item.yaml", "kiln-merge-override.yaml", "kiln-bad-label.yaml", "kiln-json-stream.json", "deployment-nulls.yaml"} {
		f.Add(readCase(f, name))
	}
	v := kilnValidator(f)
	f.Fuzz(func(t *testing.T, text []byte) {
		problems, summary := validateText(t, v, text)
		if (len(problems) > 0) != (summary.Invalid > 0) {
			t.Fatalf("%v, but %v", summary, problems)
		}
		for _, p := range problems {
			if p.Line < 1 || p.Column < 1 || p.File != stdinName || strings.Contains(p.String(), "\n") {
				t.Fatalf("malformed problem %+v", p)
			}
		}
	})
}
