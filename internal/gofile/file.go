// Package gofile assembles a generated Go file. It owns the file's imports,
// names and formatting, and writes only what the exported declarations reach.
package gofile

import (
	"fmt"
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// Self stands for a declaration's own name in the code given to Declare. No
// quoted string or comment can hold it.
const Self = "\x00"

// Package is the package that a file joins.
type Package struct {
	Name string
	// Path is empty for a package that is in no module.
	Path string
	// Names are the user's top-level names, with their positions.
	Names map[string]token.Position
}

// Prefixes keep the private names of one generated file apart from those of
// the package's other generated files.
type Prefixes struct {
	// Support goes before the names of support declarations.
	Support string
	// Private goes before the names given to Declare. One file may do without.
	Private string
}

// File is a Go file being generated. It is not safe for concurrent use.
type File struct {
	pkg      Package
	prefixes Prefixes

	exported []*declaration
	byName   map[string]*declaration
	byCode   map[string]*declaration

	supportNames map[supportRef]string
	supportDecls map[*supportDecl]*declaration

	importNames map[string]string // by path
	importPaths map[string]string // by name
	locals      map[string]bool

	// err is the first reference to a support declaration that does not exist.
	err error
}

// A declaration has either code or, until it is reached, a support source.
type declaration struct {
	name    string
	code    string
	support *supportDecl
}

// New returns an empty file of pkg.
func New(pkg Package, prefixes Prefixes) *File {
	return &File{
		pkg:          pkg,
		prefixes:     prefixes,
		byName:       map[string]*declaration{},
		byCode:       map[string]*declaration{},
		supportNames: map[supportRef]string{},
		supportDecls: map[*supportDecl]*declaration{},
		importNames:  map[string]string{},
		importPaths:  map[string]string{},
		locals:       map[string]bool{},
	}
}

// ClashError says that an exported name is already declared.
type ClashError struct {
	Name string
	// Pos is the user's declaration. It is invalid if the name is generated twice.
	Pos token.Position
}

func (e *ClashError) Error() string {
	if !e.Pos.IsValid() {
		return fmt.Sprintf("%s would be generated twice; rename one of the types that it is named after", e.Name)
	}
	if types.Universe.Lookup(e.Name) != nil {
		return fmt.Sprintf("%s hides Go's own, which generated code needs; rename or delete yours, or generate into another package", e.Name)
	}
	return fmt.Sprintf("%s is also the name of a generated declaration; rename yours, or generate into another package", e.Name)
}

// Export adds a declaration whose name is part of the contract with users. It
// returns a *ClashError if the name is taken.
func (f *File) Export(name, code string) error {
	if pos, taken := f.pkg.Names[name]; taken || f.byName[name] != nil {
		return &ClashError{Name: name, Pos: pos}
	}
	decl := &declaration{name: name, code: strings.ReplaceAll(code, Self, name)}
	f.byName[name] = decl
	f.exported = append(f.exported, decl)
	return nil
}

// Empty reports whether nothing was exported.
func (f *File) Empty() bool {
	return len(f.exported) == 0
}

// Declare adds a private declaration and returns its name, which is as close to
// the wanted one as possible. The same code is declared only once.
func (f *File) Declare(wanted, code string) string {
	return f.declare(code, wanted, code)
}

// DeclareApart is Declare for code whose name says which type it serves. Equal
// code is declared again under another wanted name.
func (f *File) DeclareApart(wanted, code string) string {
	return f.declare(wanted+Self+code, wanted, code)
}

func (f *File) declare(key, wanted, code string) string {
	if decl := f.byCode[key]; decl != nil {
		return decl.name
	}
	name := f.freeName(Name(f.prefixes.Private, wanted))
	decl := &declaration{name: name, code: strings.ReplaceAll(code, Self, name)}
	f.byName[name], f.byCode[key] = decl, decl
	return name
}

// Local returns a name for a local variable that hides nothing which generated
// code may need. Keeping locals apart from each other is up to the caller.
func (f *File) Local(wanted string) string {
	name := wanted
	for f.isGlobal(name) || wellKnownPaths[name] != "" {
		name += "Var"
	}
	f.locals[name] = true
	return name
}

// Sprintf is fmt.Sprintf, but in the format `@pkg.Name` refers to a declaration
// of a support package or of a well-known import.
func (f *File) Sprintf(format string, args ...any) string {
	format = f.resolve(format)
	return fmt.Sprintf(format, args...)
}

// Ref returns how this file spells `pkg.Name`, a declaration of a support
// package or of a well-known import.
func (f *File) Ref(qualified string) string {
	pkg, name, _ := strings.Cut(qualified, ".")
	if !isSupportPackage(pkg) && wellKnownPaths[pkg] != "" {
		return f.Import(wellKnownPaths[pkg]) + "." + name
	}
	return f.supportName(supportRef{pkg: pkg, name: name})
}

// Type returns how this file spells t.
func (f *File) Type(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Path() == f.pkg.Path {
			return ""
		}
		return f.importAs(pkg.Path(), pkg.Name())
	})
}

func (f *File) resolve(format string) string {
	before, rest, found := strings.Cut(format, "@")
	if !found {
		return format
	}
	var out strings.Builder
	for found {
		out.WriteString(before)
		end := identifierEnd(rest, 0)
		if end > 0 && end < len(rest) && rest[end] == '.' {
			end = identifierEnd(rest, end+1)
			out.WriteString(f.Ref(rest[:end]))
			rest = rest[end:]
		} else {
			out.WriteByte('@')
		}
		before, rest, found = strings.Cut(rest, "@")
	}
	out.WriteString(before)
	return out.String()
}

func identifierEnd(s string, i int) int {
	for i < len(s) && (s[i] == '_' || '0' <= s[i] && s[i] <= '9' || 'a' <= s[i]|0x20 && s[i]|0x20 <= 'z') {
		i++
	}
	return i
}

func (f *File) isGlobal(name string) bool {
	_, users := f.pkg.Names[name]
	return users || f.byName[name] != nil || f.importPaths[name] != "" ||
		token.IsKeyword(name) || types.Universe.Lookup(name) != nil
}

func (f *File) freeName(wanted string) string {
	separator := ""
	if last := wanted[len(wanted)-1]; '0' <= last && last <= '9' {
		separator = "_"
	}
	name := wanted
	for n := 2; f.isGlobal(name) || f.locals[name]; n++ {
		name = wanted + separator + strconv.Itoa(n)
	}
	return name
}
