package markerlint

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// comment is a marker comment and what controller-tools attaches it to.
type comment struct {
	*ast.Comment
	// owner is the file, type or field that gets it, or nil if nothing does.
	owner ast.Node
	// servesPackage says that a package marker in this place is read.
	servesPackage bool
}

// Pos is that of the plus sign.
func (c comment) Pos() token.Pos {
	return c.Slash + token.Pos(strings.IndexByte(c.Text, '+'))
}

func (c comment) marker() string {
	return strings.TrimSpace(c.Text[len("//"):])
}

func (c comment) target() markers.TargetType {
	switch c.owner.(type) {
	case *ast.Field:
		return markers.DescribesField
	case *ast.TypeSpec:
		return markers.DescribesType
	}
	return markers.DescribesPackage
}

const (
	anyProbe     = "any"
	packageProbe = "package"
)

// markerComments returns the marker comments of pkg in source order. The rules
// that attach a comment to a node are intricate and private, so the collector
// itself is asked: it reads the files with numbered probes in place of the markers.
func markerComments(pkg *loader.Package) ([]comment, error) {
	pkg.NeedSyntax()
	var comments []comment
	probed := &loader.Package{Package: &packages.Package{Syntax: []*ast.File{}}}
	for _, file := range pkg.Syntax {
		copied := *file
		copied.Comments = nil
		for _, group := range file.Comments {
			probes := &ast.CommentGroup{List: []*ast.Comment{{Slash: group.Pos(), Text: "//"}}}
			for _, line := range group.List {
				if c := (comment{Comment: line}); strings.HasPrefix(line.Text, "//") && strings.HasPrefix(c.marker(), "+") {
					for _, probe := range []string{anyProbe, packageProbe} {
						probes.List = append(probes.List, &ast.Comment{Slash: line.Slash, Text: fmt.Sprintf("//+%s=%d", probe, len(comments))})
					}
					comments = append(comments, c)
				}
			}
			copied.Comments = append(copied.Comments, probes)
		}
		probed.Syntax = append(probed.Syntax, &copied)
	}

	registry := &markers.Registry{}
	if err := markers.RegisterAll(registry,
		markers.Must(markers.MakeDefinition(anyProbe, markers.DescribesPackage, 0)),
		markers.Must(markers.MakeDefinition(anyProbe, markers.DescribesType, 0)),
		markers.Must(markers.MakeDefinition(anyProbe, markers.DescribesField, 0)),
		markers.Must(markers.MakeDefinition(packageProbe, markers.DescribesPackage, 0)),
	); err != nil {
		return nil, err
	}
	attached, err := (&markers.Collector{Registry: registry}).MarkersInPackage(probed)
	for node, probes := range attached {
		for _, index := range probes[anyProbe] {
			comments[index.(int)].owner = node
		}
		for _, index := range probes[packageProbe] {
			comments[index.(int)].servesPackage = true
		}
	}
	return comments, err
}
