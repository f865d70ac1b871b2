package markerlint

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
)

// borrowedPath matches a path in the module cache or in a vendor directory.
var borrowedPath = regexp.MustCompile(`@v\d+\.\d+\.\d+[^/]*/|/vendor/`)

// IsEditable reports whether pkg is the user's to change: it is neither
// downloaded, nor vendored, nor in the standard library.
func IsEditable(pkg *loader.Package) bool {
	if len(pkg.GoFiles) == 0 {
		return false
	}
	dir := filepath.ToSlash(filepath.Dir(pkg.GoFiles[0]))
	first, _, _ := strings.Cut(pkg.PkgPath, "/")
	isStandard := !strings.Contains(first, ".") && strings.HasSuffix(dir, "/src/"+pkg.PkgPath)
	return !isStandard && !borrowedPath.MatchString(dir+"/")
}

// withEditableImports adds to roots the editable packages that were
// type-checked for them, which are those that their types refer to.
func withEditableImports(roots []*loader.Package) []*loader.Package {
	all := slices.Clone(roots)
	for i := 0; i < len(all); i++ {
		for _, imported := range all[i].Imports() {
			if imported.TypesInfo != nil && !slices.Contains(all, imported) && IsEditable(imported) {
				all = append(all, imported)
			}
		}
	}
	return all
}
