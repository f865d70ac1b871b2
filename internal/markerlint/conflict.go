package markerlint

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crdwright/crdwright/internal/diagnostic"
)

var conflictingTypes = regexp.MustCompile(`^conflicting types in allOf branches in schema: (\w+) vs (\w+)`)

// typeConflict places the error, which has no position, about two declarations
// that give one property different types.
func (l *Linter) typeConflict(pkg *loader.Package, d diagnostic.Diagnostic) []diagnostic.Diagnostic {
	match := conflictingTypes.FindStringSubmatch(d.Message)
	if match == nil {
		return nil
	}
	var explained []diagnostic.Diagnostic
	for _, pkg := range append([]*loader.Package{pkg}, withEditableImports(l.roots)...) {
		if pkg.TypesInfo != nil {
			explained = slices.Concat(explained, l.contradictingMarkers(pkg, d, match[1], match[2]), conflictingFields(pkg, d, match[1:]),
				l.retypedContainers(pkg, d, match[1], match[2]))
		}
	}
	return explained
}

// contradictingMarkers finds the Type markers on fields whose named type has another.
func (l *Linter) contradictingMarkers(pkg *loader.Package, d diagnostic.Diagnostic, ofType, ofField string) []diagnostic.Diagnostic {
	var explained []diagnostic.Diagnostic
	for _, c := range l.commentsOf(pkg) {
		if _, onField := c.owner.(*ast.Field); !onField || !strings.HasPrefix(c.marker(), "+"+validationPrefix+"Type") {
			continue
		}
		named, ok := valueType(pkg.TypesInfo.TypeOf(ownerType(c))).(*types.Named)
		if ok && strings.Contains(c.marker(), ofField) && (schemaType(named) == ofType && !marshalsItself(named) || ofType == "string" && marshalsItself(named)) {
			explained = append(explained, at(pkg, c, d, fmt.Sprintf(
				"Type=%s conflicts with the schema of %s, which is %s; put the marker on the type, or add +%sSchemaless to the field",
				ofField, named.Obj().Name(), ofType, validationPrefix)))
		}
	}
	return explained
}

// retypedContainers finds the uses of a named slice or map that is encoded as
// something else. controller-tools gives each use the type of its Go structure.
func (l *Linter) retypedContainers(pkg *loader.Package, d diagnostic.Diagnostic, encoded, structure string) []diagnostic.Diagnostic {
	var explained []diagnostic.Diagnostic
	l.eachEncodedName(pkg, func(name ast.Expr) {
		named, ok := types.Unalias(pkg.TypesInfo.TypeOf(name)).(*types.Named)
		if !ok {
			return
		}
		_, isSlice := named.Underlying().(*types.Slice)
		_, isMap := named.Underlying().(*types.Map)
		isText := schemaType(named) == "string" || types.NewMethodSet(types.NewPointer(named)).Lookup(nil, "MarshalText") != nil
		if (isSlice && structure == "array" || isMap && structure == "object") && (isText && encoded == "string" || l.hasTypeMarker(named, encoded)) {
			explained = append(explained, at(pkg, name, d, fmt.Sprintf(
				"the schema of %s is %s, but controller-tools takes each use of it for an %s; %s", types.ExprString(name), encoded, structure,
				cmp.Or(substitutes[named.String()], "use an unnamed type or a struct, or "+describeField))))
		}
	})
	return explained
}

func (l *Linter) hasTypeMarker(named *types.Named, typ string) bool {
	return slices.ContainsFunc(withEditableImports(l.roots), func(pkg *loader.Package) bool {
		return pkg.Types == named.Obj().Pkg() && slices.ContainsFunc(l.commentsOf(pkg), func(c comment) bool {
			spec, ok := c.owner.(*ast.TypeSpec)
			return ok && spec.Name.Name == named.Obj().Name() && strings.HasPrefix(c.marker(), "+"+validationPrefix+"Type") && strings.Contains(c.marker(), typ)
		})
	})
}

// conflictingFields finds fields that cannot be inlined, or that inlining gives one JSON name.
func conflictingFields(pkg *loader.Package, d diagnostic.Diagnostic, conflicting []string) []diagnostic.Diagnostic {
	var explained []diagnostic.Diagnostic
	loader.EachType(pkg, func(_ *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
		if declared, ok := spec.Type.(*ast.StructType); ok {
			for _, field := range declared.Fields.List {
				tag, tagged := loader.ParseAstTag(field.Tag).Lookup("json")
				name, _, _ := strings.Cut(tag, ",")
				if typ := schemaType(valueType(pkg.TypesInfo.TypeOf(field.Type))); tagged && name == "" && typ != "object" && slices.Contains(conflicting, typ) {
					explained = append(explained, at(pkg, field, d, "a field with no JSON name is inlined, and only a struct can be; name it in its json tag"))
				}
			}
		}
		first := map[string]*types.Var{}
		eachProperty(pkg.TypesInfo.TypeOf(spec.Type), map[*types.Struct]bool{}, func(name string, field *types.Var) {
			outer, taken := first[name]
			if !taken {
				first[name] = field
				return
			}
			a, b := schemaType(valueType(outer.Type())), schemaType(valueType(field.Type()))
			if a != b && slices.Contains(conflicting, a) && slices.Contains(conflicting, b) {
				explained = append(explained, at(pkg, outer, d, fmt.Sprintf(
					"the JSON name %s is also that of the inlined field %s, which is %s, not %s; remove or rename one of them", name, field.Name(), b, a)))
			}
		})
	})
	return explained
}

// eachProperty visits the fields of a struct, and then those that it inlines.
func eachProperty(typ types.Type, seen map[*types.Struct]bool, visit func(name string, field *types.Var)) {
	if typ == nil {
		return
	}
	declared, ok := valueType(typ).Underlying().(*types.Struct)
	if !ok || seen[declared] {
		return
	}
	seen[declared] = true
	var inlined []types.Type
	for i := range declared.NumFields() {
		switch name, _, _ := strings.Cut(reflect.StructTag(declared.Tag(i)).Get("json"), ","); name {
		case "-":
		case "":
			inlined = append(inlined, declared.Field(i).Type())
		default:
			visit(name, declared.Field(i))
		}
	}
	for _, inner := range inlined {
		eachProperty(inner, seen, visit)
	}
}
