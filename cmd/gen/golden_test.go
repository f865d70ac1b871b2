package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/crdwright/crdwright/internal/testmodule"
)

// TestGolden runs each directory of testdata/golden as a module. Its file
// "args" holds gen's arguments. Its directory "want" holds the files that gen
// writes, and stdout.txt and stderr.txt if it prints or fails. Generated Go
// must pass go vet, and the tests in the directory if it has any.
func TestGolden(t *testing.T) {
	cases, err := filepath.Glob(filepath.Join(testmodule.Root(), "testdata", "golden", "*", "args"))
	if err != nil || len(cases) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, argsFile := range cases {
		dir := filepath.Dir(argsFile)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			testGoldenCase(t, dir)
		})
	}
}

func testGoldenCase(t *testing.T, dir string) {
	work := t.TempDir()
	check(t, os.CopyFS(work, os.DirFS(dir)))
	check(t, os.RemoveAll(filepath.Join(work, "want")))
	check(t, testmodule.Write(work))
	input := readTree(t, work)

	var stdout, stderr strings.Builder
	gen := exec.CommandContext(t.Context(), "gen", strings.Fields(input["args"])...)
	gen.Dir, gen.Stdout, gen.Stderr = work, &stdout, &stderr
	status, err := exitStatus(gen.Run())
	check(t, err)
	if status != 0 {
		fmt.Fprintf(&stderr, "exit status %d\n", status)
	}

	got := readTree(t, work)
	got["stdout.txt"], got["stderr.txt"] = stdout.String(), stderr.String()
	maps.DeleteFunc(got, func(name, content string) bool { return input[name] == content })

	wantDir := filepath.Join(dir, "want")
	if *update {
		check(t, os.RemoveAll(wantDir))
		for name, content := range got {
			writeFile(t, filepath.Join(wantDir, name), content)
		}
	}
	want := readTree(t, wantDir)
	both := maps.Clone(want)
	maps.Copy(both, got)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if diff := udiff.Unified("want/"+name, "got/"+name, want[name], got[name]); diff != "" {
			t.Errorf("output differs (-update accepts it):\n%s", diff)
		}
	}

	if hasFile(got, ".go") {
		runIn(t, work, "go", "vet", "./...")
	}
	if hasFile(input, "_test.go") {
		runIn(t, work, "go", "test", "./...")
	}
}

func hasFile(tree map[string]string, suffix string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(tree)), func(name string) bool { return strings.HasSuffix(name, suffix) })
}

func runIn(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	tree, err := testmodule.ReadTree(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		check(t, err)
	}
	return tree
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(content), 0o644))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
