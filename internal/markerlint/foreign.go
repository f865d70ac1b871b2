package markerlint

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crdwright/crdwright/internal/diagnostic"
)

const describeField = "describe the field with +" + validationPrefix + "Schemaless and +" + validationPrefix + "Type"

// substitutes are what an API uses in place of a type that has no schema.
var substitutes = map[string]string{
	"time.Time":                              "use metav1.Time",
	"net/url.URL":                            "use a string with +" + validationPrefix + "Format=uri",
	"encoding/json.RawMessage":               "use apiextensionsv1.JSON",
	"k8s.io/apimachinery/pkg/runtime.Object": "use runtime.RawExtension",
}

// foreignType moves an error from within a dependency's type, which the user
// cannot change, to each use of that type.
func (l *Linter) foreignType(pkg *loader.Package, d diagnostic.Diagnostic) []diagnostic.Diagnostic {
	if pkg.Types == nil || IsEditable(pkg) || slices.Contains(l.roots, pkg) ||
		!strings.Contains(d.Message, "without JSON tag") && !strings.Contains(d.Message, "interface type is not supported") {
		return nil
	}
	var faulty types.Object
	loader.EachType(pkg, func(_ *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
		start, end := pkg.Fset.Position(spec.Pos()), pkg.Fset.Position(spec.End())
		if start.Filename == d.Pos.Filename && start.Line <= d.Pos.Line && d.Pos.Line <= end.Line {
			faulty = pkg.Types.Scope().Lookup(spec.Name.Name)
		}
	})
	own := withEditableImports(l.roots)
	var explained []diagnostic.Diagnostic
	for _, user := range own {
		l.eachEncodedName(user, func(name ast.Expr) {
			named, ok := types.Unalias(user.TypesInfo.TypeOf(name)).(*types.Named)
			if !ok || slices.ContainsFunc(own, func(p *loader.Package) bool { return p.Types == named.Obj().Pkg() }) ||
				!encodes(named, faulty, map[types.Type]bool{}) {
				return
			}
			cause := "has fields without JSON tags"
			if strings.Contains(d.Message, "interface type") {
				cause = "is or holds an interface"
			}
			if named.Obj() != faulty {
				cause = "holds " + pkg.Name + "." + faulty.Name() + ", which " + cause
			}
			explained = append(explained, at(user, name, d, types.ExprString(name)+" has no schema, since it "+cause+"; "+
				cmp.Or(substitutes[named.String()], "use a type of your own, or "+describeField)))
		})
	}
	return explained
}

// encodes reports whether the schema of typ is built from that of part.
func encodes(typ types.Type, part types.Object, seen map[types.Type]bool) bool {
	if named, ok := types.Unalias(typ).(*types.Named); ok && named.Obj() == part {
		return true
	}
	if seen[typ] {
		return false
	}
	seen[typ] = true
	switch underlying := typ.Underlying().(type) {
	case interface{ Elem() types.Type }:
		return encodes(underlying.Elem(), part, seen)
	case *types.Struct:
		for i := range underlying.NumFields() {
			if tag, ok := reflect.StructTag(underlying.Tag(i)).Lookup("json"); ok && tag != "-" && encodes(underlying.Field(i).Type(), part, seen) {
				return true
			}
		}
	}
	return false
}
