// Package testmodule gives tests a Go module to put API types in.
package testmodule

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Path is the import path of the modules that Write makes.
const Path = "example.com/m"

// Root returns the top directory of the repository.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Write makes dir a module, unless it is one. The module has crdwright's
// requirements, so it needs no download, but cannot import crdwright.
func Write(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
		return nil
	}
	mod, modErr := os.ReadFile(filepath.Join(Root(), "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(Root(), "go.sum"))
	if err := errors.Join(modErr, sumErr); err != nil {
		return err
	}
	mod = bytes.Replace(mod, []byte("github.com/crdwright/crdwright"), []byte(Path), 1)
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "go.mod"), mod, 0o644),
		os.WriteFile(filepath.Join(dir, "go.sum"), sum, 0o644),
	)
}

// ReadTree returns the contents of the files below dir, by relative name.
func ReadTree(dir string) (map[string]string, error) {
	tree := map[string]string{}
	files := os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		tree[name] = string(content)
		return err
	})
	return tree, err
}
