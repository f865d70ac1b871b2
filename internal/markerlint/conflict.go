package markerlint

import (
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
	for _, pkg := range append([]*loader.Package{pkg}, l.roots...) {
		if pkg.TypesInfo != nil {
			explained = slices.Concat(explained, l.contradictingMarkers(pkg, d, match[1], match[2]), conflictingFields(pkg, d, match[1:]))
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

// conflictingFields finds fields that inlining gives one JSON name.
func conflictingFields(pkg *loader.Package, d diagnostic.Diagnostic, conflicting []string) []diagnostic.Diagnostic {
	var explained []diagnostic.Diagnostic
	loader.EachType(pkg, func(_ *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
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
