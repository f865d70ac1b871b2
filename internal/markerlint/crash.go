package markerlint

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crdwright/crdwright/internal/diagnostic"
)

// ExplainCrash is deferred around the building of schemas. controller-tools
// panics on some Go types; where they are in use, they are reported instead.
func (l *Linter) ExplainCrash(diagnostics *diagnostic.List) {
	cause := recover()
	if cause == nil {
		return
	}
	explained := false
	for _, pkg := range withEditableImports(l.roots) {
		l.eachEncodedName(pkg, func(name ast.Expr) {
			if problem := crashProblem(pkg, name); problem != "" {
				diagnostics.Errorf(pkg.Fset.Position(name.Pos()), "%s", problem)
				explained = true
			}
		})
	}
	if !explained {
		panic(cause)
	}
}

func crashProblem(pkg *loader.Package, name ast.Expr) string {
	typ := pkg.TypesInfo.TypeOf(name)
	if typ == types.Typ[types.UnsafePointer] {
		return "a pointer to memory has no schema; tag the field `json:\"-\"`"
	}
	ident, isLocal := name.(*ast.Ident)
	if !isLocal {
		return ""
	}
	if alias, ok := typ.(*types.Alias); ok {
		typ = alias.Rhs()
	}
	declared, ok := typ.(interface{ Obj() *types.TypeName })
	if !ok {
		return ""
	}
	target := declared.Obj()
	if target.Pkg() == nil {
		return ident.Name + " is an interface, which has no schema; use a string or apiextensionsv1.JSON, or tag the field `json:\"-\"`"
	}
	if _, isScalar := typ.Underlying().(*types.Basic); isScalar && pkg.Types.Scope().Lookup(target.Name()) == nil {
		return fmt.Sprintf("controller-tools cannot follow %s to a scalar type in another package; write %s.%s here", ident.Name, target.Pkg().Name(), target.Name())
	}
	return ""
}

// eachEncodedName visits the names of types, plain or qualified, from which
// controller-tools would build a schema.
func (l *Linter) eachEncodedName(pkg *loader.Package, visit func(name ast.Expr)) {
	if pkg.TypesInfo == nil {
		return
	}
	var schemaless []ast.Node
	for _, c := range l.commentsOf(pkg) {
		if strings.HasPrefix(c.marker(), "+"+validationPrefix+"Schemaless") {
			schemaless = append(schemaless, c.owner)
		}
	}
	var walk func(ast.Expr)
	walk = func(expr ast.Expr) {
		switch expr := expr.(type) {
		case *ast.Ident, *ast.SelectorExpr:
			visit(expr)
		case *ast.StarExpr:
			walk(expr.X)
		case *ast.ArrayType:
			walk(expr.Elt)
		case *ast.MapType:
			walk(expr.Value)
		case *ast.StructType:
			for _, field := range expr.Fields.List {
				if tag, ok := loader.ParseAstTag(field.Tag).Lookup("json"); ok && tag != "-" && !slices.Contains(schemaless, ast.Node(field)) {
					walk(field.Type)
				}
			}
		}
	}
	loader.EachType(pkg, func(_ *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
		if !spec.Assign.IsValid() {
			walk(spec.Type)
		}
	})
}
