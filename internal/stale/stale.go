// Package stale finds the files that an earlier run generated and this one
// does not. No list of past output is kept, so a file counts only if its
// content shows its origin and no other command line can be its source.
package stale

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crdwright/crdwright/internal/drift"
)

// Finder looks for the stale files of one generator.
type Finder struct {
	// Paths are the patterns that named Roots.
	Paths []string
	Roots []*loader.Package
	// Rule is the generator's output rule.
	Rule genall.OutputRule
	// Output is what the whole run has produced.
	Output *drift.Output
}

// leftover returns the content of a file that exists but was not produced.
func (f Finder) leftover(path string) (content []byte, ok bool) {
	if _, produced := f.Output.File(path); produced {
		return nil, false
	}
	content, err := os.ReadFile(path)
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), err == nil
}

// outsideRoots reports whether the project has a Go file that this run did not
// load, that mentions word, and that satisfies test. Another command line may
// generate from it.
func (f Finder) outsideRoots(word string, test func(*ast.File) bool) bool {
	loaded := map[string]bool{}
	cwd, _ := os.Getwd()
	trees := []string{cwd}
	for _, root := range f.Roots {
		for _, file := range root.GoFiles {
			loaded[file] = true
		}
		if root.Module != nil && !slices.Contains(trees, root.Module.Dir) {
			trees = append(trees, root.Module.Dir)
		}
	}

	found := false
	for _, tree := range trees {
		walkGoFiles(tree, func(path string) {
			if found || loaded[path] || strings.HasSuffix(path, "_test.go") {
				return
			}
			if source, err := os.ReadFile(path); err == nil && bytes.Contains(source, []byte(word)) {
				// What can be parsed of a broken file is evidence enough.
				file, _ := parser.ParseFile(token.NewFileSet(), path, source, parser.ParseComments|parser.SkipObjectResolution)
				found = test(file)
			}
		})
	}
	return found
}

// walkGoFiles visits the Go files below dir, but for those in directories that
// the go command ignores or that cannot be read.
func walkGoFiles(dir string, visit func(path string)) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
		case entry.IsDir() && (entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._")):
			return fs.SkipDir
		case !entry.IsDir() && filepath.Ext(path) == ".go":
			visit(filepath.Join(dir, path))
		}
		return nil
	})
}
