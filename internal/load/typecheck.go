package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crdwright/crdwright/internal/diagnostic"
)

// Parse parses roots, all at once.
func Parse(roots []*loader.Package) {
	var wg sync.WaitGroup
	for _, root := range roots {
		wg.Go(root.NeedSyntax)
	}
	wg.Wait()
}

// Check type-checks the roots as far as the generators need, and reports API
// types that do not compile. It returns the packages that it had to check.
func Check(ctx *genall.GenerationContext, diagnostics *diagnostic.List) []*loader.Package {
	for _, root := range ctx.Roots {
		ctx.Checker.Check(root)
	}
	checked := slices.DeleteFunc(reachable(ctx.Roots), func(pkg *loader.Package) bool { return pkg.TypesInfo == nil })
	reportTypeErrors(ctx.Roots, checked, diagnostics)
	return checked
}

// certainFault matches the type errors that a missing generated method cannot
// cause, as it can "does not satisfy".
var certainFault = regexp.MustCompile(`^(undefined: |invalid recursive type|invalid map key type|invalid array length)|redeclared|is not a type|not exported by package`)

// reportTypeErrors reports the type errors in the encoded parts of API types.
// Elsewhere an error may be due to an import that was not followed or to
// generated code that was left out, so it is the compiler's to report.
func reportTypeErrors(roots, checked []*loader.Package, diagnostics *diagnostic.List) {
	api := findAPITypes(roots, checked)
	for _, pkg := range checked {
		for _, err := range pkg.Errors {
			if err.Kind == packages.TypeError && certainFault.MatchString(err.Msg) && api.holds(parsePosition(err.Pos)) {
				d := toDiagnostic(err)
				d.Message = "the API types do not compile: " + d.Message
				diagnostics.Add(d)
			}
		}
	}
}

type typeDecl struct {
	pkg  *loader.Package
	spec *ast.TypeSpec
}

type typeName struct {
	pkg  *types.Package
	name string
}

// apiTypes are the kinds in the roots and the types that their JSON reaches.
type apiTypes struct {
	// unvisited has several declarations for a name that is redeclared.
	unvisited map[typeName][]typeDecl
	// positions are where the parts of the visited declarations begin.
	positions map[token.Pos]bool
	files     map[string][]*token.File
}

func findAPITypes(roots, checked []*loader.Package) *apiTypes {
	api := &apiTypes{unvisited: map[typeName][]typeDecl{}, positions: map[token.Pos]bool{}, files: map[string][]*token.File{}}
	var kinds []typeName
	for _, pkg := range checked {
		for _, syntax := range pkg.Syntax {
			file := pkg.Fset.File(syntax.Pos())
			api.files[file.Name()] = append(api.files[file.Name()], file)
		}
		isRoot := slices.Contains(roots, pkg)
		loader.EachType(pkg, func(_ *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
			name := typeName{pkg.Types, spec.Name.Name}
			api.unvisited[name] = append(api.unvisited[name], typeDecl{pkg, spec})
			if isRoot && embedsTypeMeta(spec) {
				kinds = append(kinds, name)
			}
		})
	}
	for _, kind := range kinds {
		api.visit(kind)
	}
	return api
}

func embedsTypeMeta(spec *ast.TypeSpec) bool {
	structType, ok := spec.Type.(*ast.StructType)
	return ok && slices.ContainsFunc(structType.Fields.List, func(field *ast.Field) bool {
		selector, ok := field.Type.(*ast.SelectorExpr)
		return ok && field.Names == nil && selector.Sel.Name == "TypeMeta"
	})
}

func (api *apiTypes) visit(name typeName) {
	decls := api.unvisited[name]
	delete(api.unvisited, name)
	for _, decl := range decls {
		ast.Inspect(decl.spec, func(node ast.Node) bool {
			switch node := node.(type) {
			case nil, *ast.InterfaceType, *ast.FuncType, *ast.CommentGroup:
				return false
			case *ast.Field:
				if tag, ok := loader.ParseAstTag(node.Tag).Lookup("json"); !ok || tag == "-" {
					return false
				}
			case *ast.Ident:
				if used, ok := decl.pkg.TypesInfo.Uses[node].(*types.TypeName); ok {
					api.visit(typeName{used.Pkg(), used.Name()})
				}
			}
			api.positions[node.Pos()] = true
			return true
		})
	}
}

func (api *apiTypes) holds(pos token.Position) bool {
	return slices.ContainsFunc(api.files[pos.Filename], func(file *token.File) bool {
		return pos.Line <= file.LineCount() && api.positions[file.LineStart(pos.Line)+token.Pos(pos.Column-1)]
	})
}
