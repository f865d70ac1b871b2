package upstream

import (
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/deepcopy"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// Object is the object generator, made to check its header file. The original
// reports a fault there at a line of its own output, with no file name.
type Object deepcopy.Generator

// CheckFilter implements genall.NeedsTypeChecking.
func (Object) CheckFilter() loader.NodeFilter { return deepcopy.Generator{}.CheckFilter() }

// RegisterMarkers implements genall.Generator.
func (Object) RegisterMarkers(into *markers.Registry) error {
	return deepcopy.Generator{}.RegisterMarkers(into)
}

// Help implements genall.HasHelp.
func (Object) Help() *markers.DefinitionHelp { return deepcopy.Generator{}.Help() }

// Generate implements genall.Generator.
func (g Object) Generate(ctx *genall.GenerationContext) error {
	header, err := Header(ctx, g.HeaderFile, g.Year)
	if err != nil {
		return err
	}
	header = strings.TrimPrefix(header, "\ufeff")
	if _, err := parser.ParseFile(token.NewFileSet(), g.HeaderFile, header+"\npackage p", parser.SkipObjectResolution); err != nil {
		return fmt.Errorf("the header file must hold only Go comments: %w", err)
	}
	checked := *ctx
	checked.InputRule = fixedInput(header)
	return deepcopy.Generator(g).Generate(&checked)
}

// fixedInput is an input rule under which every file has the same text.
type fixedInput string

func (text fixedInput) OpenForRead(string) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(string(text))), nil
}
