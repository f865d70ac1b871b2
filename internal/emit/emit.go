// Package emit runs a generator that writes one Go file for each package of types.
package emit

import (
	"errors"
	"fmt"
	"go/token"
	"slices"

	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/drift"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/load"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/parallel"
	"github.com/crdwright/crdwright/internal/run"
	"github.com/crdwright/crdwright/internal/upstream"
)

// Job is one generator with its options.
type Job struct {
	// Generator is its name on the command line.
	Generator        string
	HeaderFile, Year string
	// Package, if set, names the package to write to in place of the types' own.
	Package  string
	Prefixes gofile.Prefixes

	// Kinds selects the types to generate for.
	Kinds func(*model.Model) []*model.Kind
	// Start begins a file, and returns the function that adds one kind to it, as
	// the file's package sees it. That may fail with errors from File.Export.
	Start func(*gofile.File, *diagnostic.List) func(*model.Kind) error
}

// FieldHelp describes the options that every Job has.
func FieldHelp() map[string]ctmarkers.DetailedHelp {
	return map[string]ctmarkers.DetailedHelp{
		"HeaderFile": {Summary: "specifies the header text (e.g. license) to prepend to generated files."},
		"Year":       {Summary: `specifies the year to substitute for " YEAR" in the header file.`},
		"Package": {
			Summary: "names another package to generate into, for types in someone else's module.",
			Details: "It takes one path, and an output rule that names the package's directory.",
		},
	}
}

// Run writes the files. A package with nothing to export gets none.
func (j Job) Run(ctx *genall.GenerationContext) error {
	switch {
	case j.Package != "" && !token.IsIdentifier(j.Package):
		return fmt.Errorf("package=%s is not a Go package name; give the name here, and the directory as output:%s:dir=DIR", j.Package, j.Generator)
	case j.Package != "" && len(ctx.Roots) > 1:
		return fmt.Errorf("package=%s takes the types of one package, but paths= names %d; run gen once for each, with a directory of its own", j.Package, len(ctx.Roots))
	}
	header, err := upstream.Header(ctx, j.HeaderFile, j.Year)
	if err != nil {
		return err
	}
	return run.With(ctx, func(r *run.Run) error {
		m := r.Model()
		if m == nil {
			return nil
		}
		all := j.Kinds(m)
		outcomes := parallel.Map(ctx.Roots, func(root *loader.Package) (o outcome) {
			if kinds := slices.DeleteFunc(slices.Clone(all), func(k *model.Kind) bool { return k.Package != root }); len(kinds) > 0 {
				// With a list of its own, a package's outcome does not depend on the others' pace.
				var diagnostics diagnostic.List
				o.source, o.err = j.source(ctx, kinds, header, &diagnostics)
				r.Diagnostics.Add(diagnostics.Sorted()...)
			}
			return o
		})
		for i, o := range outcomes {
			if err := j.write(ctx, ctx.Roots[i], o); err != nil {
				return err
			}
		}
		return nil
	})
}

// outcome is the file of one package, which may have none.
type outcome struct {
	source []byte
	err    error
}

func (j Job) source(ctx *genall.GenerationContext, kinds []*model.Kind, header string, diagnostics *diagnostic.List) ([]byte, error) {
	pkg, err := j.target(ctx, kinds[0].Package)
	if err != nil {
		return nil, err
	}
	file := gofile.New(pkg, j.Prefixes)
	add := j.Start(file, diagnostics)
	for _, kind := range kinds {
		warnOfDefaults(kind, diagnostics)
		report(add(kind.In(model.View{From: pkg.Path})), kind, diagnostics)
	}
	if file.Empty() || diagnostics.HasErrors() {
		return nil, nil
	}
	source, err := file.Bytes(header)
	if _, clashes := errors.AsType[*gofile.ClashError](err); clashes {
		report(err, kinds[0], diagnostics)
		return nil, nil
	}
	return source, err
}

func (j Job) write(ctx *genall.GenerationContext, root *loader.Package, o outcome) error {
	if o.source == nil {
		return o.err
	}
	return upstream.WriteFile(ctx, root, load.GeneratedFiles[j.Generator], o.source)
}

// target returns the package that the file joins.
func (j Job) target(ctx *genall.GenerationContext, root *loader.Package) (gofile.Package, error) {
	dir, _ := drift.Directory(ctx.OutputRule, root)
	switch {
	case dir == root.Dir && isForeign(root):
		return gofile.Package{}, fmt.Errorf("%s is in another module, which cannot be written to; use %s:package=NAME and output:%[2]s:dir=DIR", root.PkgPath, j.Generator)
	case j.Package == "" || dir == root.Dir && j.Package == root.Name:
		return gofile.Package{Name: root.Name, Path: root.PkgPath, Names: declaredNames(root.Dir, root.Name)}, nil
	case dir == root.Dir:
		return gofile.Package{}, fmt.Errorf("package=%s needs a directory of its own; add output:%s:dir=DIR", j.Package, j.Generator)
	}
	return gofile.Package{Name: j.Package, Path: importPath(dir), Names: declaredNames(dir, j.Package)}, nil
}

func warnOfDefaults(kind *model.Kind, diagnostics *diagnostic.List) {
	for n := range kind.Root.All() {
		if err := n.UnreadableDefault(); err != nil {
			diagnostics.Warnf(n.MarkerPos("kubebuilder:default", "default"), "unreadable-default",
				"the Go type cannot decode this default (%v), so no Go client can read an object that gets it, and generated code cannot apply it; change the default", err)
		}
	}
}

// isForeign reports whether pkg lies in the module cache.
func isForeign(pkg *loader.Package) bool {
	return pkg.Module != nil && !pkg.Module.Main && (pkg.Module.Replace == nil || pkg.Module.Replace.Version != "")
}

// report places each clash at the user's declaration, and all else at the kind.
func report(err error, kind *model.Kind, diagnostics *diagnostic.List) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			report(err, kind, diagnostics)
		}
		return
	}
	if clash, ok := errors.AsType[*gofile.ClashError](err); ok && clash.Pos.IsValid() {
		diagnostics.Errorf(clash.Pos, "%v", err)
	} else if err != nil {
		diagnostics.Errorf(kind.Pos(), "%v", err)
	}
}
