package drift

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Apply makes the changes. All new content is written beside its target
// before the first file is replaced, so a failure to write changes nothing,
// and a reader never sees part of a file.
func Apply(changes []Change) error {
	var s staging
	for _, change := range changes {
		if change.State == Stale {
			continue
		}
		if err := s.add(change); err != nil {
			s.discard()
			return fmt.Errorf("cannot write %s: %w", change.Path, err)
		}
	}
	for _, file := range s.files {
		if err := os.Rename(file.temporary, file.target); err != nil {
			s.discard()
			return err
		}
	}
	for _, change := range changes {
		if change.State == Stale {
			if err := os.Remove(change.Path); err != nil {
				return err
			}
		}
	}
	return nil
}

type stagedFile struct{ temporary, target string }

type staging struct {
	files   []stagedFile
	newDirs []string
}

func (s *staging) add(change Change) error {
	target := change.Path
	// Write through a symbolic link instead of replacing it.
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if err := s.makeDir(filepath.Dir(target)); err != nil {
		return err
	}
	// The leading dot hides the file from a go command that runs meanwhile.
	temporary := filepath.Join(filepath.Dir(target), ".gen-"+rand.Text())
	s.files = append(s.files, stagedFile{temporary, target})
	if err := os.WriteFile(temporary, change.new, 0o666); err != nil {
		return errors.Unwrap(err)
	}
	if info, err := os.Stat(target); err == nil {
		return os.Chmod(temporary, info.Mode().Perm())
	}
	return nil
}

// makeDir is os.MkdirAll, but remembers what it made.
func (s *staging) makeDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := s.makeDir(filepath.Dir(dir)); err != nil {
		return err
	}
	s.newDirs = append(s.newDirs, dir)
	return os.MkdirAll(dir, os.ModePerm)
}

// discard tidies up after a failure, which is the error worth reporting.
func (s *staging) discard() {
	for _, file := range s.files {
		_ = os.Remove(file.temporary)
	}
	for _, dir := range slices.Backward(s.newDirs) {
		_ = os.Remove(dir)
	}
}
