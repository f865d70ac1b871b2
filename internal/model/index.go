package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"sync"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// index finds the declarations of Go types and caches what is known about them.
type index struct {
	parser   *crd.Parser
	packages map[*types.Package]*loader.Package

	// mu guards the caches, since generators join and compare trees concurrently.
	mu         sync.Mutex
	typeDecls  map[*types.TypeName]*typeDecl
	fieldDecls map[token.Pos]*Decl
	structs    map[*types.Struct]*encodedStruct
	forms      map[types.Type]Form
	typeKeys   map[types.Type]string
	shapes     map[string]int
}

type typeDecl struct {
	*Decl
	// underlying is the type that the declaration spells out.
	underlying types.Type
}

func newIndex(parser *crd.Parser) *index {
	x := &index{
		parser:     parser,
		packages:   map[*types.Package]*loader.Package{},
		typeDecls:  map[*types.TypeName]*typeDecl{},
		fieldDecls: map[token.Pos]*Decl{},
		structs:    map[*types.Struct]*encodedStruct{},
		forms:      map[types.Type]Form{},
		typeKeys:   map[types.Type]string{},
		shapes:     map[string]int{},
	}
	for pkg := range parser.GroupVersions {
		x.packages[pkg.Types] = pkg
	}
	return x
}

// typeOfVersion finds the type from which controller-tools built a CRD's version.
func (x *index) typeOfVersion(group, version, kind string) crd.TypeIdent {
	var found crd.TypeIdent
	for pkg, groupVersion := range x.parser.GroupVersions {
		ident := crd.TypeIdent{Package: pkg, Name: kind}
		if _, built := x.parser.FlattenedSchemata[ident]; built && groupVersion.Group == group && groupVersion.Version == version &&
			(found.Package == nil || pkg.PkgPath < found.Package.PkgPath) {
			found = ident
		}
	}
	return found
}

// declsOf returns the declarations behind t, from the outside in.
func (x *index) declsOf(t types.Type) []*Decl {
	var decls []*Decl
	for t != nil {
		switch typed := t.(type) {
		case *types.Pointer:
			t = typed.Elem()
		case interface{ Obj() *types.TypeName }:
			decl := x.typeDecl(typed.Obj())
			if decl == nil || len(decls) > maxDeclChain {
				return decls
			}
			decls, t = append(decls, decl.Decl), decl.underlying
		default:
			return decls
		}
	}
	return decls
}

// maxDeclChain ends the walk through a type such as `type P *P`.
const maxDeclChain = 32

func (x *index) typeDecl(name *types.TypeName) *typeDecl {
	if decl, known := x.typeDecls[name]; known {
		return decl
	}
	pkg := x.packages[name.Pkg()]
	info := x.parser.LookupType(pkg, name.Name())
	if info == nil || name.Pkg() == nil {
		x.typeDecls[name] = nil
		return nil
	}
	decl := &typeDecl{
		Decl:       &Decl{Name: info.Name, Pos: pkg.Fset.Position(info.RawSpec.Pos()), Package: pkg, Values: info.Markers},
		underlying: pkg.TypesInfo.TypeOf(info.RawSpec.Type),
	}
	site := commentSite{file: info.RawFile, start: info.RawDecl.Pos(), hasDoc: info.RawDecl.Doc != nil, target: markers.DescribesType}
	if info.RawDecl.Lparen.IsValid() {
		site.start, site.hasDoc = info.RawSpec.Pos(), info.RawSpec.Doc != nil
	}
	decl.findMarkers(x.parser.Collector.Registry, site)
	x.typeDecls[name] = decl
	x.addFieldDecls(pkg, info)
	return decl
}

func (x *index) addFieldDecls(pkg *loader.Package, info *markers.TypeInfo) {
	declared, ok := pkg.TypesInfo.TypeOf(info.RawSpec.Type).(*types.Struct)
	if _, isLiteral := info.RawSpec.Type.(*ast.StructType); !ok || !isLiteral || declared.NumFields() != len(info.Fields) {
		return
	}
	for i, field := range info.Fields {
		variable := declared.Field(i)
		decl := &Decl{Name: variable.Name(), Pos: pkg.Fset.Position(field.RawField.Pos()), Package: pkg, IsField: true, Values: field.Markers}
		decl.findMarkers(x.parser.Collector.Registry, commentSite{
			file:   info.RawFile,
			after:  info.RawSpec.Pos(),
			start:  field.RawField.Pos(),
			hasDoc: field.RawField.Doc != nil,
			target: markers.DescribesField,
		})
		// Positions, unlike variables, are the same in each instance of a generic type.
		x.fieldDecls[variable.Pos()] = decl
	}
}
