package upstream

import (
	"io/fs"
	"os"
	"path/filepath"

	"sigs.k8s.io/controller-tools/pkg/applyconfiguration"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// ApplyConfiguration is the applyconfiguration generator, made to write
// through the context. The names that it opens are absolute paths.
type ApplyConfiguration applyconfiguration.Generator

// CheckFilter implements genall.NeedsTypeChecking.
func (ApplyConfiguration) CheckFilter() loader.NodeFilter {
	return applyconfiguration.Generator{}.CheckFilter()
}

// RegisterMarkers implements genall.Generator.
func (ApplyConfiguration) RegisterMarkers(into *markers.Registry) error {
	return applyconfiguration.Generator{}.RegisterMarkers(into)
}

// Help implements genall.HasHelp.
func (ApplyConfiguration) Help() *markers.DefinitionHelp {
	return applyconfiguration.Generator{}.Help()
}

// Generate implements genall.Generator.
func (g ApplyConfiguration) Generate(ctx *genall.GenerationContext) error {
	// The original ends the process if it cannot read the header.
	if g.HeaderFile != "" {
		if _, err := ctx.ReadFile(g.HeaderFile); err != nil {
			return err
		}
	}
	// Otherwise the headers would name this binary instead of controller-gen.
	g.OmitToolVersion = new(true)

	mirror, err := os.MkdirTemp("", "crdwright-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(mirror)

	// The original writes to paths relative to each root's Dir, and uses Dir
	// for nothing else.
	volume := ""
	for _, root := range ctx.Roots {
		dir := root.Dir
		defer func() { root.Dir = dir }()
		volume = filepath.VolumeName(dir)
		root.Dir = filepath.Join(mirror, dir[len(volume):])
	}
	if err := applyconfiguration.Generator(g).Generate(ctx); err != nil {
		return err
	}

	return filepath.WalkDir(mirror, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return WriteFile(ctx, nil, volume+path[len(mirror):], content)
	})
}
