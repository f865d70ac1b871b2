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
	all := reachable(roots)
	for _, pkg := range all {
		if onlyGenerated(pkg) {
			continue
		}
		for _, err := range pkg.Errors {
			switch err.Kind {
			case packages.TypeError:
			case packages.ListError:
				if strings.HasPrefix(err.Msg, "missing go.sum entry") {
					// One cause gives an error for each import of each dependency.
					diagnostics.Errorf(token.Position{}, "go.sum lacks modules that the packages need; run go mod tidy")
					continue
				}
				d := toDiagnostic(err)
				d.Pos.Filename = absolute(d.Pos.Filename, pkg, all)
				diagnostics.Add(d)
			case packages.ParseError:
				diagnostics.Add(toDiagnostic(err))
			case packages.UnknownError:
				for _, d := range explain(pkg, withTypeError(pkg, toDiagnostic(err))) {
					if d.Pos.Filename == "" {
						d.Message = pkg.ID + ": " + d.Message
					}
					diagnostics.Add(d)
				}
			}
		}
	}
}

func toDiagnostic(err packages.Error) diagnostic.Diagnostic {
	return diagnostic.Diagnostic{Pos: parsePosition(err.Pos), Severity: diagnostic.Error, Message: strings.TrimSpace(err.Msg)}
}

// withTypeError says why a type is invalid, where a generator only says that it is.
func withTypeError(pkg *loader.Package, d diagnostic.Diagnostic) diagnostic.Diagnostic {
	if !strings.HasSuffix(d.Message, "invalid type") {
		return d
	}
	for _, err := range pkg.Errors {
		if pos := parsePosition(err.Pos); err.Kind == packages.TypeError && pos.Filename == d.Pos.Filename && pos.Line == d.Pos.Line {
			d.Message = strings.TrimSuffix(d.Message, "invalid type") + err.Msg +
				"; generated files are not loaded, so a struct that holds a generated type needs +kubebuilder:object:generate=false"
			break
		}
	}
	return d
}

// absolute resolves a file name in the go command's error about pkg. The name
// is relative to a directory that the loader chose, and the file is in pkg or
// imports it.
func absolute(name string, pkg *loader.Package, all []*loader.Package) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	suffix := filepath.Join(string(filepath.Separator), name)
	for _, other := range all {
		if other != pkg && other.Imports()[pkg.ID] == nil {
			continue
		}
		for _, file := range other.GoFiles {
			if strings.HasSuffix(file, suffix) {
				return file
			}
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
