// Package load reads the user's Go packages through controller-tools' loader
// and reports what is wrong with them.
package load

import (
	"errors"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

// Roots loads the packages that paths name. It fails if a path names none.
// Faults inside the packages are left for ReportErrors.
func Roots(paths, buildTags []string) ([]*loader.Package, error) {
	for _, path := range paths {
		if err := checkDirectory(path); err != nil {
			return nil, err
		}
	}
	roots, err := loadWith(paths, buildTags, nil)
	if err != nil {
		return nil, err
	}
	if overlay := hideGenerated(roots); len(overlay) > 0 {
		if roots, err = loadWith(paths, buildTags, overlay); err != nil {
			return nil, err
		}
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		if !slices.ContainsFunc(roots, func(root *loader.Package) bool { return matches(path, root) }) {
			return nil, noPackage(path)
		}
	}
	return roots, nil
}

// A PathError says why a path names no package.
type PathError struct {
	path, reason string
	// better, if set, is a path to end the reason with.
	better string
}

func (e *PathError) Error() string { return e.For("paths=") }

// For words the error for a command on which option comes before each path.
func (e *PathError) For(option string) string {
	text := option + e.path + ": " + e.reason
	if e.better != "" {
		text += " " + option + e.better
	}
	return text
}

func noPackage(path string) error {
	if meantAsDirectory(path) {
		return &PathError{path, "no Go package found; it is read as an import path, so for the directory write", "./" + path}
	}
	return &PathError{path, "no Go package found; name the directory or the import path of your API types, such as", "./api/..."}
}

// meantAsDirectory reports whether an import path is also a directory's name.
func meantAsDirectory(path string) bool {
	if dir, _ := Directory(path); dir != "" {
		return false
	}
	info, err := os.Stat(strings.TrimSuffix(path, "..."))
	return err == nil && info.IsDir()
}

func loadWith(paths, buildTags []string, overlay map[string][]byte) ([]*loader.Package, error) {
	config := &packages.Config{
		Fset:       token.NewFileSet(),
		Mode:       packages.NeedModule,
		BuildFlags: []string{"-tags=" + strings.Join(buildTags, ",")},
		Overlay:    overlay,
	}
	roots, err := loader.LoadRootsWithConfig(config, paths...)
	for _, pkg := range reachable(roots) {
		// The loader sets this only in packages that it type-checks.
		pkg.Fset = config.Fset
	}
	return roots, err
}

// Directory returns the absolute directory that path names, and whether path
// takes in those below it. The directory is "" for an import path.
func Directory(path string) (dir string, recursive bool) {
	if !filepath.IsAbs(path) && !strings.HasPrefix(path, ".") {
		return "", false
	}
	dir, err := filepath.Abs(path)
	if err != nil {
		return "", false
	}
	if filepath.Base(dir) == "..." {
		return filepath.Dir(dir), true
	}
	return dir, false
}

// checkDirectory forestalls the loader, which only says that it cannot start
// the go command there.
func checkDirectory(path string) error {
	dir, _ := Directory(path)
	if dir == "" {
		return nil
	}
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return &PathError{path: path, reason: "no Go package found, as the directory does not exist"}
	case err != nil:
		return &PathError{path: path, reason: err.Error()}
	case !info.IsDir():
		return &PathError{path: path, reason: "this is a file; name the directory of its package"}
	}
	return nil
}

// matches reports whether root may have come from path.
func matches(path string, root *loader.Package) bool {
	dir, recursive := Directory(path)
	if dir == "" {
		if prefix, _, wildcard := strings.Cut(path, "..."); wildcard {
			return strings.HasPrefix(root.PkgPath+"/", prefix)
		}
		// Unless the user forgot a ./, the go command's own error is the better one.
		return !meantAsDirectory(path) || root.PkgPath == path && root.Dir != ""
	}
	if root.Dir == "" {
		// The package is too broken to have a place, and its errors say why.
		return len(root.Errors) > 0 && !strings.HasPrefix(root.Errors[0].Msg, "no Go files")
	}
	rel, err := filepath.Rel(realPath(dir), realPath(root.Dir))
	return err == nil && len(root.GoFiles)+len(root.IgnoredFiles) > 0 && (rel == "." || recursive && filepath.IsLocal(rel))
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// reachable returns roots and all that they import, each once.
func reachable(roots []*loader.Package) []*loader.Package {
	all := slices.Clone(roots)
	seen := map[*loader.Package]bool{}
	for _, root := range roots {
		seen[root] = true
	}
	for i := 0; i < len(all); i++ {
		for _, imported := range all[i].Imports() {
			if !seen[imported] {
				seen[imported] = true
				all = append(all, imported)
			}
		}
	}
	return all
}
