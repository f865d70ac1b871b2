package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// stdinName is how standard input appears in problems.
const stdinName = "<stdin>"

// Input names the files to read.
type Input struct {
	// Paths are files, directories, and "-" for Stdin.
	Paths []string
	// Exclude holds globs. One that matches the end of a path skips that file or directory.
	Exclude []string
	Stdin   io.Reader
}

// document is the unparsed text of one document in a file.
type document struct {
	file string
	raw  yamlread.RawDocument
}

// check finds mistakes in the arguments before anything is printed.
func (in Input) check() error {
	for _, glob := range in.Exclude {
		if _, err := path.Match(filepath.ToSlash(glob), ""); err != nil {
			return fmt.Errorf("--exclude %q: %w", glob, err)
		}
	}
	for _, name := range in.Paths {
		if _, err := os.Stat(name); err != nil && name != "-" {
			return fmt.Errorf("cannot read %s: %w", name, errors.Unwrap(err))
		}
	}
	return nil
}

// each calls visit for every document, in order, and counts the files.
func (in Input) each(visit func(document) error) (files int, err error) {
	if err := in.check(); err != nil {
		return 0, err
	}
	readFile := func(name string) error {
		files++
		if name == "-" {
			return split(stdinName, in.Stdin, visit)
		}
		f, err := os.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		return split(name, f, visit)
	}
	for _, name := range in.Paths {
		if info, statErr := os.Stat(name); name != "-" && statErr == nil && info.IsDir() {
			err = in.walk(name, readFile)
		} else if name == "-" || !in.excludes(name) {
			err = readFile(name)
		}
		if err != nil {
			return files, err
		}
	}
	return files, nil
}

func (in Input) walk(dir string, readFile func(name string) error) error {
	// With the separator, a link to a directory is entered too.
	root := filepath.Clean(dir) + string(filepath.Separator)
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == root:
			return err
		case entry.IsDir() && in.excludes(name):
			return filepath.SkipDir
		case entry.IsDir() || !isManifestName(entry.Name()) || in.excludes(name):
			return nil
		}
		return readFile(name)
	})
}

func isManifestName(name string) bool {
	extension := filepath.Ext(name)
	return slices.Contains([]string{".yaml", ".yml", ".json"}, extension) && strings.TrimSuffix(name, extension) != "kustomization"
}

func (in Input) excludes(name string) bool {
	for _, glob := range in.Exclude {
		// Any depth of directories before a match is implied.
		glob = strings.TrimPrefix(path.Clean(filepath.ToSlash(glob)), "**/")
		for tail, more := filepath.ToSlash(filepath.Clean(name)), true; more; _, tail, more = strings.Cut(tail, "/") {
			if matched, _ := path.Match(glob, tail); matched {
				return true
			}
		}
	}
	return false
}

func split(name string, r io.Reader, visit func(document) error) error {
	// kubectl turns bytes into text with the same call.
	splitter := yamlread.NewSplitter(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	for {
		raw, err := splitter.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
		if err := visit(document{file: name, raw: raw}); err != nil {
			return err
		}
	}
}
