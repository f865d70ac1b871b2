// Package config generates loaders that read config files as strictly as the
// API server reads a custom resource.
package config

import (
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/generators/crd"
	"github.com/crdwright/crdwright/internal/checkgo"
	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/emit"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// Generator writes zz_generated.config.go for each package that has a +config:file type.
type Generator struct {
	// HeaderFile and Year are as for the object generator.
	HeaderFile string `marker:",optional"`
	Year       string `marker:",optional"`
	// Package names another package to generate into.
	Package string `marker:",optional"`
}

// CheckFilter implements genall.NeedsTypeChecking.
func (Generator) CheckFilter() loader.NodeFilter {
	return crd.Generator{}.CheckFilter()
}

// RegisterMarkers implements genall.Generator.
func (Generator) RegisterMarkers(into *markers.Registry) error {
	return crd.Generator{}.RegisterMarkers(into)
}

// Help implements genall.HasHelp.
func (Generator) Help() *markers.DefinitionHelp {
	return &markers.DefinitionHelp{
		DetailedHelp: markers.DetailedHelp{Summary: "generates a strict loader, with defaults and validation, for each +config:file type."},
		FieldHelp:    emit.FieldHelp(),
	}
}

// Generate implements genall.Generator.
func (g Generator) Generate(ctx *genall.GenerationContext) error {
	return emit.Job{
		Generator:  "config",
		HeaderFile: g.HeaderFile,
		Year:       g.Year,
		Package:    g.Package,
		Prefixes:   gofile.Prefixes{Support: "config", Private: "config"},
		Kinds:      func(m *model.Model) []*model.Kind { return m.Configs },
		Start: func(file *gofile.File, diagnostics *diagnostic.List) func(*model.Kind) error {
			return writer{file: file, checks: checkgo.New(file, diagnostics), diagnostics: diagnostics}.add
		},
	}.Run(ctx)
}
