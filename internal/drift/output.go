// Package drift holds a run's output in memory, compares it with the disk,
// and writes or shows the difference.
package drift

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

// Output is all that the generators of one run have written.
type Output struct {
	mu     sync.Mutex
	files  map[string]*bytes.Buffer
	stdout bytes.Buffer
}

// Capture returns a rule that keeps in o what rule would write.
func (o *Output) Capture(rule genall.OutputRule) genall.OutputRule {
	return capture{o, rule}
}

// Stdout returns what was written to standard output.
func (o *Output) Stdout() []byte { return o.stdout.Bytes() }

// Paths returns the absolute paths of the files that were written, sorted.
func (o *Output) Paths() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Sorted(maps.Keys(o.files))
}

// File returns what was written to an absolute path.
func (o *Output) File(path string) (content []byte, written bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if file, ok := o.files[path]; ok {
		return file.Bytes(), true
	}
	return nil, false
}

type capture struct {
	output *Output
	rule   genall.OutputRule
}

func (c capture) Open(pkg *loader.Package, name string) (io.WriteCloser, error) {
	switch c.rule {
	case genall.OutputToStdout:
		return nopCloser{&c.output.stdout}, nil
	case genall.OutputToNothing:
		return nopCloser{io.Discard}, nil
	}
	dir, ok := Directory(c.rule, pkg)
	if !ok {
		return nil, fmt.Errorf("%s has no directory to be written to; add an output rule such as output:dir=DIR", name)
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}

	c.output.mu.Lock()
	defer c.output.mu.Unlock()
	if c.output.files == nil {
		c.output.files = map[string]*bytes.Buffer{}
	}
	file := &bytes.Buffer{}
	c.output.files[name] = file
	return nopCloser{file}, nil
}

// Directory returns the absolute directory where rule puts the code for pkg,
// or, if pkg is nil, manifests. It reports false if rule writes no files.
func Directory(rule genall.OutputRule, pkg *loader.Package) (string, bool) {
	var dir genall.OutputToDirectory
	switch rule := rule.(type) {
	case capture:
		return Directory(rule.rule, pkg)
	case genall.OutputToDirectory:
		dir = rule
	case genall.OutputArtifacts:
		switch {
		case pkg == nil:
			dir = rule.Config
		case rule.Code != "":
			dir = rule.Code
		default:
			return pkg.Dir, pkg.Dir != ""
		}
	default:
		return "", false
	}
	abs, err := filepath.Abs(string(dir))
	return abs, err == nil
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
