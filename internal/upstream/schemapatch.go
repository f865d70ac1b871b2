package upstream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"
	"sigs.k8s.io/controller-tools/pkg/schemapatcher"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/internal/expand"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/run"
	"github.com/crdwright/crdwright/internal/verify"
	"github.com/crdwright/crdwright/markers"
)

// SchemaPatch is the schemapatch generator, made to verify what it has patched
// and to write in the order of file names.
type SchemaPatch struct {
	ManifestsPath              string `marker:"manifests"`
	MaxDescLen                 *int   `marker:",optional"`
	GenerateEmbeddedObjectMeta *bool  `marker:",optional"`

	// Verify set to false turns the server's refusals into warnings.
	Verify *bool `marker:",optional"`
}

// CheckFilter implements genall.NeedsTypeChecking.
func (SchemaPatch) CheckFilter() loader.NodeFilter { return schemapatcher.Generator{}.CheckFilter() }

// RegisterMarkers implements genall.Generator.
func (SchemaPatch) RegisterMarkers(into *ctmarkers.Registry) error {
	return errors.Join(schemapatcher.Generator{}.RegisterMarkers(into), markers.Register(into))
}

// Help implements genall.HasHelp.
func (SchemaPatch) Help() *ctmarkers.DefinitionHelp {
	help := schemapatcher.Generator{}.Help()
	help.FieldHelp["Verify"] = VerifyHelp
	return help
}

// Generate implements genall.Generator.
func (g SchemaPatch) Generate(ctx *genall.GenerationContext) error {
	return run.With(ctx, func(r *run.Run) error {
		files := memory{}
		captured := *ctx
		captured.OutputRule = files
		original := schemapatcher.Generator{
			ManifestsPath:              g.ManifestsPath,
			MaxDescLen:                 g.MaxDescLen,
			GenerateEmbeddedObjectMeta: g.GenerateEmbeddedObjectMeta,
		}
		if err := original.Generate(&captured); err != nil {
			return err
		}

		var patched []*apiextensionsv1.CustomResourceDefinition
		for _, name := range slices.Sorted(maps.Keys(files)) {
			definition := &apiextensionsv1.CustomResourceDefinition{}
			if err := yaml.Unmarshal(files[name].Bytes(), definition); err != nil {
				return fmt.Errorf("%s is not a valid CRD: %w", name, err)
			}
			patched = append(patched, definition)
			if err := WriteFile(ctx, nil, name, files[name].Bytes()); err != nil {
				return err
			}
		}
		if len(patched) > 0 {
			g.verify(r, patched)
		}
		return nil
	})
}

func (g SchemaPatch) verify(r *run.Run, patched []*apiextensionsv1.CustomResourceDefinition) {
	m := model.Build(&r.Context, model.Options{
		GenerateEmbeddedObjectMeta: g.GenerateEmbeddedObjectMeta != nil && *g.GenerateEmbeddedObjectMeta,
		Manifests:                  patched,
	})
	m.Configs = nil
	r.CollectErrors()
	expand.RefuseAll(m, r.Diagnostics)

	options := r.Options.Verify
	if g.Verify != nil {
		options.Lenient = !*g.Verify
	}
	verify.Model(m, options, r.Diagnostics)
}

// memory is an output rule that keeps files by name.
type memory map[string]*memoryFile

type memoryFile struct{ bytes.Buffer }

func (*memoryFile) Close() error { return nil }

func (m memory) Open(_ *loader.Package, name string) (io.WriteCloser, error) {
	m[name] = &memoryFile{}
	return m[name], nil
}
