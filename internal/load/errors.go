package load

import (
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crdwright/crdwright/internal/diagnostic"
)

// Explainer improves on an error that one of controller-tools' generators recorded.
type Explainer func(*loader.Package, diagnostic.Diagnostic) []diagnostic.Diagnostic

// ReportErrors adds the errors that controller-tools has recorded so far on
// roots and their imports. Type errors are left to Check, as most of them only
// show that the loader's type information is partial.
func ReportErrors(roots []*loader.Package, explain Explainer, diagnostics *diagnostic.List) {
	for _, pkg := range reachable(roots) {
		if onlyGenerated(pkg) {
			continue
		}
		for _, err := range pkg.Errors {
			switch d := toDiagnostic(pkg, err); err.Kind {
			case packages.TypeError:
			case packages.ListError, packages.ParseError:
				diagnostics.Add(d)
			case packages.UnknownError:
				for _, d := range explain(pkg, d) {
					if d.Pos.Filename == "" {
						d.Message = pkg.ID + ": " + d.Message
					}
					diagnostics.Add(d)
				}
			}
		}
	}
}

func toDiagnostic(pkg *loader.Package, err packages.Error) diagnostic.Diagnostic {
	d := diagnostic.Diagnostic{Pos: parsePosition(err.Pos), Severity: diagnostic.Error, Message: strings.TrimSpace(err.Msg)}
	d.Pos.Filename = absolute(pkg, d.Pos.Filename)
	return d
}

// absolute resolves the file names of the go command, which are relative to
// a working directory that the loader does not tell.
func absolute(pkg *loader.Package, name string) string {
	for _, file := range pkg.GoFiles {
		if !filepath.IsAbs(name) && filepath.Base(file) == filepath.Base(name) {
			return file
		}
	}
	return name
}

var positionPattern = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

// parsePosition undoes token.Position.String.
func parsePosition(text string) token.Position {
	match := positionPattern.FindStringSubmatch(text)
	if match == nil {
		return token.Position{}
	}
	line, _ := strconv.Atoi(match[2])
	column, _ := strconv.Atoi(match[3])
	return token.Position{Filename: match[1], Line: line, Column: column}
}
