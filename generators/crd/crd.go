// Package crd generates CustomResourceDefinitions: the bytes that
// controller-gen writes, once the API server's own checks have accepted them.
package crd

import (
	"errors"

	"golang.org/x/sync/errgroup"
	ctcrd "sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/run"
	"github.com/crdwright/crdwright/internal/upstream"
	"github.com/crdwright/crdwright/markers"
)

// Generator writes a YAML file for each kind. All fields but Verify are those
// of controller-tools' generator, which an options struct cannot embed.
type Generator struct {
	IgnoreUnexportedFields                              *bool    `marker:",optional"`
	AllowDangerousTypes                                 *bool    `marker:",optional"`
	MaxDescLen                                          *int     `marker:",optional"`
	CRDVersions                                         []string `marker:"crdVersions,optional"`
	GenerateEmbeddedObjectMeta                          *bool    `marker:",optional"`
	HeaderFile                                          string   `marker:",optional"`
	Year                                                string   `marker:",optional"`
	DeprecatedV1beta1CompatibilityPreserveUnknownFields *bool    `marker:",optional"`
	OmitToolVersion                                     *bool    `marker:",optional"`

	// Verify set to false turns the server's refusals into warnings.
	Verify *bool `marker:",optional"`
}

// CheckFilter implements genall.NeedsTypeChecking.
func (Generator) CheckFilter() loader.NodeFilter {
	return ctcrd.Generator{}.CheckFilter()
}

// RegisterMarkers implements genall.Generator.
func (Generator) RegisterMarkers(into *ctmarkers.Registry) error {
	return errors.Join(ctcrd.Generator{}.RegisterMarkers(into), markers.Register(into))
}

// Help implements genall.HasHelp.
func (Generator) Help() *ctmarkers.DefinitionHelp {
	help := ctcrd.Generator{}.Help()
	help.Summary = "generates CustomResourceDefinition objects, and checks them as the API server would."
	help.FieldHelp["Verify"] = upstream.VerifyHelp
	return help
}

// Generate implements genall.Generator.
func (g Generator) Generate(ctx *genall.GenerationContext) error {
	return run.With(ctx, func(r *run.Run) error {
		r.Options.UseCRD(run.CRDOptions(g))
		m := r.Unverified()
		if m == nil {
			return nil
		}
		// The YAML is prepared while the server's checks run.
		var files []file
		var rendering errgroup.Group
		if len(m.CRDs) > 0 {
			rendering.Go(func() (err error) {
				files, err = g.render(ctx, m.CRDs)
				return err
			})
		}
		accepted := r.Model() != nil
		if err := rendering.Wait(); err != nil || !accepted {
			return err
		}
		for _, file := range files {
			if err := upstream.WriteFile(ctx, nil, file.name, file.content); err != nil {
				return err
			}
		}
		return nil
	})
}
