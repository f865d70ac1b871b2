package gofile

import (
	"fmt"
	"sync"

	"github.com/crdwright/crdwright/internal/support"
)

type supportRef struct{ pkg, name string }

// A supportDecl is one top-level declaration of a support package, cut into
// pieces around the names that differ in a generated file.
type supportDecl struct {
	pieces []piece
	// method is the name of a method, and empty for any other declaration.
	method  string
	methods []*supportDecl
	// selects are the method names that the declaration may need.
	selects []string
	// file and offset give the order of the source.
	file   string
	offset int
}

// A piece is text followed by at most one of a reference and an import's name.
type piece struct {
	text                   string
	ref                    supportRef
	importPath, importName string
}

// supportPackages parses each package when it is first used.
var supportPackages = sync.OnceValue(func() map[string]func() (map[string]*supportDecl, error) {
	packages := map[string]func() (map[string]*supportDecl, error){}
	dirs, _ := support.Sources.ReadDir(".") // The root of an embed.FS always opens.
	for _, dir := range dirs {
		packages[dir.Name()] = sync.OnceValues(func() (map[string]*supportDecl, error) {
			return parseSupport(dir.Name())
		})
	}
	return packages
})

func isSupportPackage(name string) bool {
	return supportPackages()[name] != nil
}

func lookupSupport(ref supportRef) (*supportDecl, error) {
	if !isSupportPackage(ref.pkg) {
		return nil, fmt.Errorf("no support package or well-known import is called %s", ref.pkg)
	}
	decls, err := supportPackages()[ref.pkg]()
	if err == nil && decls[ref.name] == nil {
		err = fmt.Errorf("support package %s does not declare %s", ref.pkg, ref.name)
	}
	return decls[ref.name], err
}

func (f *File) supportName(ref supportRef) string {
	if name, known := f.supportNames[ref]; known {
		return name
	}
	source, err := lookupSupport(ref)
	if err != nil {
		if f.err == nil {
			f.err = err
		}
		return ref.name
	}
	name := f.freeName(Name(f.prefixes.Support, ref.name))
	f.supportNames[ref], f.byName[name] = name, f.supportDeclaration(source)
	return name
}

func (f *File) supportDeclaration(source *supportDecl) *declaration {
	if f.supportDecls[source] == nil {
		f.supportDecls[source] = &declaration{support: source}
	}
	return f.supportDecls[source]
}
