package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/crdwright/crdwright/internal/cli"
	"github.com/crdwright/crdwright/internal/testmodule"
)

var typesDir = filepath.Join(testmodule.Root(), "testdata", "types")

// report is a diagnostic, printed or wanted. In a wanted text, " ... " stands for any text.
type report struct {
	file           string
	line           int
	severity, text string
}

// TestTypeCases runs the packages in cases.tsv. Each has at most one fault,
// which is on the line after WANT-NEXT.
func TestTypeCases(t *testing.T) {
	for row := range strings.Lines(readText(t, filepath.Join(typesDir, "cases.tsv"))) {
		columns := strings.Split(strings.TrimSpace(row), "\t")
		t.Run(columns[0], func(t *testing.T) {
			t.Parallel()
			var want []report
			file := filepath.Join(typesDir, columns[0], "types.go")
			if before, _, _ := strings.Cut(readText(t, file), "// WANT-NEXT"); columns[1] != "ok" {
				want = append(want, report{file, strings.Count(before, "\n") + 2, columns[1], columns[2]})
			}
			checkReports(t, filepath.Dir(file), want)
		})
	}
}

var wantComment = regexp.MustCompile(`^\s*// WANT (error|warning): (.*)`)

// TestManyFaults runs the packages in many, which must get all of their
// diagnostics in one run. Each WANT comment is for the next line that is not one.
func TestManyFaults(t *testing.T) {
	dirs, err := filepath.Glob(filepath.Join(typesDir, "many", "*"))
	if err != nil || len(dirs) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			checkWantComments(t, dir)
		})
	}
}

// TestFaultsInWindowsFiles wants the same diagnostics with a BOM and CRLF.
func TestFaultsInWindowsFiles(t *testing.T) {
	t.Parallel()
	module := t.TempDir()
	if err := testmodule.Write(module); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"comments", "habits"} {
		source := readText(t, filepath.Join(typesDir, "many", name, "types.go"))
		dir := filepath.Join(module, name)
		if err := os.CopyFS(dir, fstest.MapFS{"types.go": {Data: []byte("\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n"))}}); err != nil {
			t.Fatal(err)
		}
		checkWantComments(t, dir)
	}
}

func checkWantComments(t *testing.T, dir string) {
	t.Helper()
	var want []report
	err := filepath.WalkDir(dir, func(file string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		subject := 0
		for i, line := range slices.Backward(strings.Split(readText(t, file), "\n")) {
			if match := wantComment.FindStringSubmatch(strings.TrimSpace(line)); match != nil {
				want = append(want, report{file, subject, match[1], match[2]})
			} else {
				subject = i + 1
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	checkReports(t, dir+"/...", want)
}

var reportStart = regexp.MustCompile(`^(?:(\S+):(\d+):\d+: )?(error|warning): `)

func checkReports(t *testing.T, paths string, want []report) {
	t.Helper()
	out := t.TempDir()
	var stderr strings.Builder
	status := cli.Main([]string{"crd", "paths=" + paths, "output:dir=" + out}, nil, io.Discard, &stderr)

	fails := slices.ContainsFunc(want, func(r report) bool { return r.severity == "error" })
	if written, _ := os.ReadDir(out); fails != (status == 1) || fails != (len(written) == 0) {
		t.Errorf("exit status is %d with %d files written; want failure: %t", status, len(written), fails)
	}
	var got []report
	for line := range strings.Lines(stderr.String()) {
		if match := reportStart.FindStringSubmatch(line); match != nil {
			number, _ := strconv.Atoi(match[2])
			got = append(got, report{file: match[1], line: number, severity: match[3]})
		} else if len(got) == 0 {
			t.Fatalf("not a diagnostic: %s", line)
		}
		got[len(got)-1].text += line
	}
	t.Logf("%s", &stderr)
	for _, w := range want {
		text := regexp.MustCompile("(?s)" + strings.ReplaceAll(regexp.QuoteMeta(w.text), ` \.\.\. `, ".*"))
		i := slices.IndexFunc(got, func(g report) bool {
			return g.file == w.file && g.line == w.line && g.severity == w.severity && text.MatchString(g.text)
		})
		if i < 0 {
			t.Errorf("missing at %s:%d: %s: %s", w.file, w.line, w.severity, w.text)
			continue
		}
		got = slices.Delete(got, i, i+1)
	}
	for _, g := range got {
		t.Errorf("unwanted: %s", g.text)
	}
}

func readText(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
