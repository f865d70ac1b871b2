package markerlint

import (
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/support/suggest"
	ownmarkers "github.com/crdwright/crdwright/markers"
)

// Explain takes an error that controller-tools recorded for pkg, moves it to
// the marker that caused it, and adds the remedy. One that it does not know
// comes back as it is.
func (l *Linter) Explain(pkg *loader.Package, d diagnostic.Diagnostic) []diagnostic.Diagnostic {
	for _, explain := range []func(*loader.Package, diagnostic.Diagnostic) []diagnostic.Diagnostic{
		l.badArguments, l.misapplied, l.oneOfField, l.versions, l.typeConflict, l.foreignType, unsupportedType,
	} {
		if explained := explain(pkg, d); len(explained) > 0 {
			return explained
		}
	}
	return []diagnostic.Diagnostic{d}
}

func at(pkg *loader.Package, node loader.Node, d diagnostic.Diagnostic, message string) diagnostic.Diagnostic {
	d.Pos, d.Message = pkg.Fset.Position(node.Pos()), message
	return d
}

func isAt(pkg *loader.Package, node ast.Node, pos token.Position) bool {
	own := pkg.Fset.Position(node.Pos())
	return own.Line == pos.Line && own.Column == pos.Column && own.Filename == pos.Filename
}

// markersAt returns the comments of the field or type that an error points at.
func (l *Linter) markersAt(pkg *loader.Package, pos token.Position) []comment {
	return slices.DeleteFunc(slices.Clone(l.commentsOf(pkg)), func(c comment) bool {
		typeExpr := ownerType(c)
		return typeExpr == nil || !isAt(pkg, c.owner, pos) && !isAt(pkg, typeExpr, pos)
	})
}

func ownerType(c comment) ast.Expr {
	switch owner := c.owner.(type) {
	case *ast.Field:
		return owner.Type
	case *ast.TypeSpec:
		return owner.Type
	}
	return nil
}

var (
	scannerPosition = regexp.MustCompile(` \(at [^()]*\)$`)
	unknownArgument = regexp.MustCompile(`^unknown argument "(\w+)"`)
)

// badArguments explains a marker that does not parse. One slip makes the
// parser complain several times, so each complaint becomes the first.
func (l *Linter) badArguments(pkg *loader.Package, d diagnostic.Diagnostic) []diagnostic.Diagnostic {
	for _, c := range l.commentsOf(pkg) {
		definition := l.known.Lookup(c.marker(), c.target())
		if definition == nil || !isAt(pkg, c.Comment, d.Pos) {
			continue
		}
		_, err := definition.Parse(c.marker())
		if err == nil {
			return nil
		}
		causes := []string{err.Error()}
		if list, ok := err.(loader.ErrList); ok { //nolint:errorlint // Parse returns the list itself.
			causes = nil
			for _, item := range list {
				causes = append(causes, scannerPosition.ReplaceAllString(item.Error(), ""))
			}
		}
		cause := causes[0]
		if strings.HasPrefix(cause, "missing argument") {
			cause = slices.Min(causes) // They come in map order.
		}
		arguments := slices.Sorted(maps.Keys(definition.Fields))
		remedy := "its arguments are " + strings.Join(arguments, ", ") + "; quote a value that holds a comma"
		switch unknown := unknownArgument.FindStringSubmatch(cause); {
		case strings.Contains(cause, "escape"):
			remedy = "put a value that holds backslashes in `backquotes`"
		case definition.Name == ownmarkers.ExpandInto && strings.Contains(c.marker(), ",strict"):
			alone, _, _ := strings.Cut(c.marker(), ",")
			remedy = "into is always strict; write " + alone
		case definition.Empty():
			remedy = "it takes no value"
		case definition.AnonymousField() && definition.Fields[""].Type == markers.AnyType:
			remedy = `write a value as "text", -1, {a,b} or {name:"text",count:-1}`
		case definition.AnonymousField() && definition.Fields[""].Type == markers.SliceType:
			remedy = "write +" + definition.Name + `=a;b, and quote a value that holds punctuation`
		case definition.AnonymousField():
			remedy = "write +" + definition.Name + "=<" + strings.TrimPrefix(definition.Fields[""].TypeString(), "*") + ">"
		case unknown != nil && strings.HasSuffix(definition.Name, ":"+unknown[1]):
			remedy = "a colon comes before the first argument, as in +" + definition.Name + ":ARGUMENT=VALUE; the arguments are " + strings.Join(arguments, ", ")
		case unknown != nil:
			if meant, ok := suggest.Closest(unknown[1], arguments); ok {
				remedy = "did you mean " + meant + "?"
			}
		}
		return []diagnostic.Diagnostic{at(pkg, c, d, "+"+definition.Name+": "+cause+"; "+remedy)}
	}
	return nil
}

var oneOfMember = regexp.MustCompile(`^field (\S+) is part of OneOf constraint|OneOf: cannot reference nested fields: ([^,]+)`)

func (l *Linter) oneOfField(pkg *loader.Package, d diagnostic.Diagnostic) []diagnostic.Diagnostic {
	match := oneOfMember.FindStringSubmatch(d.Message)
	if match == nil {
		return nil
	}
	name, remedy := match[1], "make the field optional: add omitempty to its JSON tag, and remove any +required"
	if name == "" {
		name, remedy = match[2], "put the marker on the struct that holds the fields"
	}
	named := regexp.MustCompile(`OneOf:?=.*\b` + regexp.QuoteMeta(name) + `\b`)
	for _, c := range l.markersAt(pkg, d.Pos) {
		if named.MatchString(c.marker()) {
			return []diagnostic.Diagnostic{at(pkg, c, d, d.Message+"; "+remedy)}
		}
	}
	return nil
}

var versionFault = regexp.MustCompile(`^CRD for ((\w+)\S*) (has no storage version|with version)`)

// versions places the errors about the versions of a kind, which have no position.
func (l *Linter) versions(_ *loader.Package, d diagnostic.Diagnostic) []diagnostic.Diagnostic {
	match := versionFault.FindStringSubmatch(d.Message)
	if match == nil {
		return nil
	}
	groupKind, kind := match[1], match[2]
	var explained []diagnostic.Diagnostic
	for _, pkg := range l.roots {
		comments := l.commentsOf(pkg)
		if slices.ContainsFunc(comments, func(c comment) bool {
			group, ok := strings.CutPrefix(c.marker(), "+groupName=")
			return ok && kind+"."+strings.Trim(group, `"`) != groupKind
		}) {
			continue
		}
		loader.EachType(pkg, func(_ *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
			if spec.Name.Name != kind {
				return
			}
			if match[3] == "has no storage version" {
				explained = append(explained, at(pkg, spec, d, d.Message+"; add +kubebuilder:storageversion to one of its versions"))
				return
			}
			for _, c := range comments {
				if c.owner == spec && strings.HasPrefix(c.marker(), "+kubebuilder:unservedversion") {
					explained = append(explained, at(pkg, c, d, "CRD for "+groupKind+" does not serve any version; remove +kubebuilder:unservedversion from one of its versions"))
				}
			}
		})
	}
	if len(explained) == 0 {
		return nil
	}
	return []diagnostic.Diagnostic{slices.MinFunc(explained, func(a, b diagnostic.Diagnostic) int {
		return strings.Compare(a.Pos.Filename, b.Pos.Filename)
	})}
}

// typeRemedies are for Go types that have no schema. The errors point at the type already.
var typeRemedies = []struct {
	cause   *regexp.Regexp
	message string
}{
	{regexp.MustCompile(`^unsupported type \*types\.\w+ for identifier (\w+)$`),
		"$1 is an alias of an unnamed type, which has no schema; declare it as a defined type: `type $1 ...`, without the ="},
	{regexp.MustCompile(`^(unsupported AST kind|not a supported map value type:) \*ast\.Index(List)?Expr$`),
		"an instance of a generic type has no schema; use a plain type, or " + describeField},
	{regexp.MustCompile(`^(unsupported AST kind|not a supported map value type:) .*$`),
		"this type has no schema ($0); use a named type that JSON can hold, or tag the field `json:\"-\"`"},
	{regexp.MustCompile(`^encountered struct field .* without JSON tag .*$`),
		"$0; add a json tag: a name, \",inline\" to embed it, or \"-\" to leave it out"},
	{regexp.MustCompile(`^map keys must be strings .*$`),
		"$0; use string keys, or a list with +listType=map"},
}

func unsupportedType(_ *loader.Package, d diagnostic.Diagnostic) []diagnostic.Diagnostic {
	for _, remedy := range typeRemedies {
		if remedy.cause.MatchString(d.Message) {
			d.Message = remedy.cause.ReplaceAllString(d.Message, remedy.message)
			return []diagnostic.Diagnostic{d}
		}
	}
	return nil
}
