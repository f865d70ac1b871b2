package drift

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// State says how a file on disk differs from the generators' output.
type State string

// The states, as they are printed.
const (
	Outdated State = "out of date"
	Missing  State = "missing"
	Stale    State = "stale"
)

// Change is one file that a run has to write or remove.
type Change struct {
	Path     string
	State    State
	old, new []byte
}

// Leftover is a file of an earlier run that this one does not produce.
type Leftover struct {
	Path string
	// Certain is set if the file says that it was generated. Otherwise only
	// its layout shows that, which is too little to delete it on.
	Certain bool
}

// Changes compares o with the disk. The result is sorted by path.
func (o *Output) Changes(leftovers []Leftover) ([]Change, error) {
	var changes []Change
	for path, file := range o.files {
		old, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			changes = append(changes, Change{Path: path, State: Missing, new: file.Bytes()})
		case err != nil:
			return nil, err
		case !bytes.Equal(old, file.Bytes()):
			changes = append(changes, Change{Path: path, State: Outdated, old: old, new: file.Bytes()})
		}
	}
	for _, leftover := range leftovers {
		old, err := os.ReadFile(leftover.Path)
		if err != nil {
			return nil, err
		}
		changes = append(changes, Change{Path: leftover.Path, State: Stale, old: old})
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(changes, func(a, b Change) bool { return a.Path == b.Path }), nil
}

var (
	headerEnd = regexp.MustCompile(`(?m)---\napiVersion: |^package `)
	year      = regexp.MustCompile(`\b(19|2\d)\d\d\b`)
)

// OnlyYear reports whether nothing changes but a year in the file's header.
func (c Change) OnlyYear() bool {
	return c.State == Outdated && bytes.Equal(withoutYear(c.old), withoutYear(c.new))
}

func withoutYear(content []byte) []byte {
	end := headerEnd.FindIndex(content)
	if end == nil {
		return content
	}
	return append(year.ReplaceAll(content[:end[0]], []byte("YEAR")), content[end[0]:]...)
}

// OnlyLineEndings reports whether the file on disk has merely gained CRLF line endings.
func (c Change) OnlyLineEndings() bool {
	return c.State == Outdated && bytes.Equal(bytes.ReplaceAll(c.old, []byte("\r\n"), []byte("\n")), c.new)
}

// Diff returns the change as a unified diff, in which the file is called name.
func (c Change) Diff(name string) string {
	from, to := "a/"+name, "b/"+name
	switch c.State {
	case Missing:
		from = "/dev/null"
	case Stale:
		to = "/dev/null"
	case Outdated:
	}
	return udiff.Unified(from, to, string(c.old), string(c.new))
}
