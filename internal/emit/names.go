package emit

import (
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/load"
)

// declaredNames returns the top-level names of a package. It reads the directory
// and not the loaded files, as tests and files with other build tags count too.
func declaredNames(dir, packageName string) map[string]token.Position {
	names, fset := map[string]token.Position{}, token.NewFileSet()
	ours := slices.Collect(maps.Values(load.GeneratedFiles))
	entries, _ := os.ReadDir(dir) // A new package has no directory yet.
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" || slices.Contains(ours, entry.Name()) {
			continue
		}
		// What does not parse is the compiler's to report.
		file, _ := parser.ParseFile(fset, filepath.Join(dir, entry.Name()), nil, parser.SkipObjectResolution)
		if file == nil || file.Name.Name != packageName {
			continue
		}
		for _, decl := range file.Decls {
			for _, name := range gofile.DeclaredNames(decl) {
				names[name.Name] = fset.Position(name.Pos())
			}
		}
	}
	return names
}

// importPath returns the import path of a directory, which need not exist, or ""
// if it is in no module.
func importPath(dir string) string {
	if !filepath.IsAbs(dir) {
		return ""
	}
	if goMod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
		return modfile.ModulePath(goMod)
	}
	if parent := filepath.Dir(dir); parent != dir {
		if above := importPath(parent); above != "" {
			return path.Join(above, filepath.Base(dir))
		}
	}
	return ""
}
