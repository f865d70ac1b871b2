// Package expansion generates Go functions that expand $(NAME) in the fields
// marked +expand:env, and check the results.
package expansion

import (
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/generators/crd"
	"github.com/crdwright/crdwright/internal/checkgo"
	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/emit"
	"github.com/crdwright/crdwright/internal/expand"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// Generator writes zz_generated.expansion.go for each package in which a kind has an expand marker.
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
		DetailedHelp: markers.DetailedHelp{Summary: "generates Go functions that expand $(NAME) in the fields marked +expand:env, and check the results."},
		FieldHelp:    emit.FieldHelp(),
	}
}

// Generate implements genall.Generator.
func (g Generator) Generate(ctx *genall.GenerationContext) error {
	return emit.Job{
		Generator:  "expansion",
		HeaderFile: g.HeaderFile,
		Year:       g.Year,
		Package:    g.Package,
		Prefixes:   gofile.Prefixes{Support: "expansion", Private: "expand"},
		Kinds:      (*model.Model).Kinds,
		Start: func(file *gofile.File, diagnostics *diagnostic.List) func(*model.Kind) error {
			writer := expand.NewWriter(file, checkgo.New(file, diagnostics), diagnostics)
			return func(kind *model.Kind) error {
				exported, err := writer.Kind(kind)
				if exported {
					checkDeepCopy(ctx.Collector, kind, diagnostics)
				}
				return err
			}
		},
	}.Run(ctx)
}
