// Package markerlint reports the markers that controller-tools ignores, and
// moves its complaints about a marker to that marker.
package markerlint

import (
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/diagnostic"
)

// The codes of the warnings.
const (
	UnknownMarker   = "unknown-marker"
	MisplacedMarker = "misplaced-marker"
)

// Linter reads the marker comments of the packages of one run.
type Linter struct {
	roots    []*loader.Package
	known    *markers.Registry
	names    []string
	comments map[*loader.Package][]comment
}

// New returns a Linter for roots. known holds the markers of every generator,
// selected or not.
func New(roots []*loader.Package, known *markers.Registry) *Linter {
	l := &Linter{roots: roots, known: known, comments: map[*loader.Package][]comment{}}
	for _, definition := range known.AllDefinitions() {
		l.names = append(l.names, definition.Name)
	}
	slices.Sort(l.names)
	l.names = slices.Compact(l.names)
	return l
}

func (l *Linter) commentsOf(pkg *loader.Package) []comment {
	comments, ok := l.comments[pkg]
	if !ok {
		var err error
		if comments, err = markerComments(pkg); err != nil {
			pkg.AddError(err)
		}
		l.comments[pkg] = comments
	}
	return comments
}

// Check warns of each misspelt or misplaced marker in the roots, and in the
// user's other packages whose types they use.
func (l *Linter) Check(diagnostics *diagnostic.List) {
	for _, pkg := range withEditableImports(l.roots) {
		for _, c := range l.commentsOf(pkg) {
			if code, problem := l.problem(c); problem != "" {
				diagnostics.Warnf(pkg.Fset.Position(c.Pos()), code, "%s", problem)
			}
		}
		for _, file := range pkg.Syntax {
			for _, group := range file.Comments {
				for _, line := range group.List {
					l.checkProse(pkg.Fset, line, diagnostics)
				}
			}
		}
	}
}

func (l *Linter) problem(c comment) (code, problem string) {
	definitions := l.definitions(c.marker())
	if len(definitions) == 0 {
		return UnknownMarker, l.misspelling(c.marker())
	}
	name := definitions[0].Name
	if !isChecked(name) {
		return "", ""
	}
	if c.servesPackage && definitions[0].Target == markers.DescribesPackage {
		return "", ""
	}
	here := l.known.Lookup(c.marker(), c.target())
	switch {
	case c.owner == nil, here == nil && c.target() == markers.DescribesPackage:
		return MisplacedMarker, "+" + name + " is ignored where it stands: " + placement(definitions)
	case here == nil:
		return MisplacedMarker, "+" + name + " is ignored on a " + c.target().String() + ": " + placement(definitions)
	case describesCRD(here) && isPlainStruct(c.owner):
		return MisplacedMarker, "+" + name + " is ignored on " + c.owner.(*ast.TypeSpec).Name.Name +
			", which is not a kind: put it on the type that embeds TypeMeta and ObjectMeta"
	}
	return "", ""
}

// checkProse finds markers that controller-tools takes for ordinary comment text.
func (l *Linter) checkProse(fset *token.FileSet, c *ast.Comment, diagnostics *diagnostic.List) {
	if text, ok := strings.CutPrefix(c.Text, "//"); ok {
		if text = strings.TrimSpace(text); isChecked(text) {
			if name, ok := l.wellFormed("+" + text); ok {
				diagnostics.Warnf(fset.Position(c.Pos()), UnknownMarker, "a marker without its plus sign is ignored: write +%s", name)
			}
		}
		// Reflowing a comment joins its marker to the last sentence.
		if i := strings.Index(c.Text, ". +"); i >= 0 && !strings.HasPrefix(text, "+") && strings.ContainsRune(c.Text[i:], '=') {
			plus := i + len(". ")
			if name, ok := l.wellFormed(c.Text[plus:]); ok && isChecked(name) {
				diagnostics.Warnf(fset.Position(c.Pos()+token.Pos(plus)), MisplacedMarker, "+%s is ignored after other text: put it on a line of its own", name)
			}
		}
		return
	}
	pos := fset.Position(c.Pos())
	for line := range strings.Lines(strings.TrimSuffix(c.Text[len("/*"):], "*/")) {
		if name, ok := l.wellFormed(strings.TrimSpace(line)); ok && isChecked(name) {
			diagnostics.Warnf(pos, MisplacedMarker, "+%s is ignored in a /* */ comment: write it in a // comment", name)
		}
		pos.Line, pos.Column = pos.Line+1, 1
	}
}

func (l *Linter) wellFormed(marker string) (name string, ok bool) {
	if !strings.HasPrefix(marker, "+") {
		return "", false
	}
	for _, definition := range l.definitions(marker) {
		if _, err := definition.Parse(marker); err == nil {
			return definition.Name, true
		}
	}
	return "", false
}

// definitions returns the definitions of marker, that for packages first.
func (l *Linter) definitions(marker string) []*markers.Definition {
	var found []*markers.Definition
	for _, target := range []markers.TargetType{markers.DescribesPackage, markers.DescribesType, markers.DescribesField} {
		if definition := l.known.Lookup(marker, target); definition != nil {
			found = append(found, definition)
		}
	}
	return found
}

func placement(definitions []*markers.Definition) string {
	var owners []string
	for _, definition := range definitions {
		if definition.Target != markers.DescribesPackage {
			owners = append(owners, "a "+definition.Target.String())
		}
	}
	if len(owners) == 0 {
		return "it describes the package, so put it outside any declaration, with a blank line after its comment"
	}
	return "put it on a line of its own in the comment right above " + strings.Join(owners, " or ")
}

func describesCRD(definition *markers.Definition) bool {
	return definition.Output.Implements(reflect.TypeFor[crd.SpecMarker]()) || definition.Output.Implements(reflect.TypeFor[crd.Marker]())
}

// isPlainStruct reports whether node declares a struct with no ObjectMeta. A
// type defined from another may be a version of a kind, so it is not one.
func isPlainStruct(node ast.Node) bool {
	spec, ok := node.(*ast.TypeSpec)
	if !ok {
		return false
	}
	structType, ok := spec.Type.(*ast.StructType)
	return ok && !slices.ContainsFunc(structType.Fields.List, func(field *ast.Field) bool {
		name, ok := field.Type.(*ast.Ident)
		if selector, qualified := field.Type.(*ast.SelectorExpr); qualified {
			name, ok = selector.Sel, true
		}
		return ok && name.Name == "ObjectMeta"
	})
}
