package cli

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/drift"
)

// report prints the diagnostics that are not silenced, and reports whether
// they fail the run.
func (a *app) report(diagnostics *diagnostic.List) (failed bool) {
	for _, d := range diagnostic.Unsilenced(diagnostics.Sorted()) {
		if d.Severity == diagnostic.Warning && slices.Contains(a.noWarn, d.Code) {
			continue
		}
		if a.fatalWarnings {
			d.Severity = diagnostic.Error
		}
		failed = failed || d.Severity == diagnostic.Error
		a.print(d)
	}
	return failed
}

func (a *app) print(d diagnostic.Diagnostic) {
	shown := d
	shown.Pos.Filename = relativeTo(".", d.Pos.Filename)
	fmt.Fprint(a.stderr, logText(shown.String()+"\n"))
	a.annotate(d)
}

func (a *app) annotate(d diagnostic.Diagnostic) {
	if onGitHub() {
		d.Pos.Filename = filepath.ToSlash(relativeTo(os.Getenv("GITHUB_WORKSPACE"), d.Pos.Filename))
		fmt.Fprintln(a.stderr, d.Annotation())
	}
}

// reportDrift is the end of gen --check.
func (a *app) reportDrift(changes []drift.Change) error {
	changes = slices.DeleteFunc(changes, drift.Change.OnlyYear)
	for _, change := range changes {
		remedy := "run gen without --check and commit the result"
		if change.State == drift.Stale {
			remedy = "it is no longer generated, so delete it"
		}
		if change.OnlyLineEndings() {
			remedy = "it has CRLF line endings; give it eol=lf in .gitattributes"
		} else {
			fmt.Fprint(a.stdout, logText(change.Diff(filepath.ToSlash(relativeTo(".", change.Path)))))
		}
		a.print(diagnostic.Diagnostic{
			Pos:      token.Position{Filename: change.Path},
			Severity: diagnostic.Error,
			Message:  fmt.Sprintf("generated file is %s: %s", change.State, remedy),
		})
	}
	if len(changes) > 0 {
		return exitStatus(1)
	}
	return nil
}

func onGitHub() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

// logText keeps a CI runner from obeying what the user's source says.
func logText(text string) string {
	if onGitHub() {
		return diagnostic.Inert(text)
	}
	return text
}

// relativeTo shortens path if it lies in dir.
func relativeTo(dir, path string) string {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return path
	}
	if rel, err := filepath.Rel(abs, path); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}
