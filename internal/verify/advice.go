package verify

import (
	"cmp"
	"go/types"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/support/suggest"
)

// advisor finds remedies for the faults of an expression that does not compile.
type advisor struct {
	env  *cel.Env
	self *model.Node
	text string
	// parts is empty if the text does not parse.
	parts map[int64]ast.NavigableExpr
}

func newAdvisor(env *cel.Env, self *model.Node, text string) advisor {
	a := advisor{env: env, self: self, text: text, parts: map[int64]ast.NavigableExpr{}}
	if parsed, issues := env.Parse(text); issues.Err() == nil {
		for _, part := range ast.MatchDescendants(ast.NavigateAST(parsed.NativeRep()), ast.AllMatcher()) {
			a.parts[part.ID()] = part
		}
	}
	return a
}

var (
	undefinedField = regexp.MustCompile(`^undefined field '(.*)'`)
	undeclaredName = regexp.MustCompile(`^undeclared reference to '([^']*)'`)
)

// syntaxRemedies are for habits from other languages.
var syntaxRemedies = []struct {
	habit  *regexp.Regexp
	remedy string
}{
	{regexp.MustCompile(`[^=!<>]=[^=~]|===`), "compare with =="},
	{regexp.MustCompile(`\s(and|or)\s|\bnot\s|[^&]&[^&]|[^|]\|[^|]`), "the logical operators are &&, || and !"},
	{regexp.MustCompile(`[“”‘’]`), "use straight quotes, also where gofmt has replaced '' in a doc comment: write \"\" there"},
	{regexp.MustCompile(`\\`), `a backslash in a string must be doubled, unless the string is raw: r'\d'`},
}

var stringLiteral = regexp.MustCompile(`'[^']*'|"[^"]*"`)

func (a advisor) remedy(fault *cel.Error) string {
	if remedy := a.unescapedName(); remedy != "" {
		return remedy
	}
	if match := undefinedField.FindStringSubmatch(fault.Message); match != nil {
		return a.undefinedField(a.operandOf(fault), match[1])
	}
	if match := undeclaredName.FindStringSubmatch(fault.Message); match != nil {
		return a.undeclaredName(a.parts[fault.ExprID], match[1])
	}
	switch {
	case strings.HasPrefix(fault.Message, "Syntax error"):
		outsideLiterals := stringLiteral.ReplaceAllStringFunc(a.text, func(literal string) string {
			return strings.Repeat(`\`, strings.Count(literal, `\`)) + "''"
		})
		for _, syntax := range syntaxRemedies {
			if syntax.habit.MatchString(outsideLiterals) {
				return syntax.remedy
			}
		}
	case strings.Contains(fault.Message, "does not support field selection"):
		if owner := a.operandOf(fault); owner != nil && owner.Schema.Items != nil {
			return goName(owner) + " is a list: use all(), exists() or an index"
		}
		return "self is the value that the marker stands on; to read other fields, put the rule on the enclosing struct"
	case strings.Contains(fault.Message, "optional_type") || strings.Contains(fault.Message, "optional("):
		return "unwrap an optional with value() or orValue(); optionalOldSelf makes oldSelf one"
	case strings.Contains(fault.Message, "no matching overload"):
		return "CEL converts nothing by itself: use int(), double(), string(), duration() or quantity()"
	}
	return ""
}

// misleadsChecker reports whether the faults after this one may only follow from
// it, as the variables of a misspelt macro do.
func (a advisor) misleadsChecker(fault *cel.Error) bool {
	part := a.parts[fault.ExprID]
	return part == nil || a.unescapedName() != "" || undeclaredName.MatchString(fault.Message) && part.Kind() == ast.CallKind
}

// unescapedName finds a JSON name that is written as it is, and cannot be.
func (a advisor) unescapedName() string {
	for node := range a.self.All() {
		escaped := celName(node.Name)
		if isKeyword := escaped == "__"+node.Name+"__"; escaped == node.Name || isKeyword && len(a.parts) > 0 {
			continue
		}
		if regexp.MustCompile(`\w\.\??` + regexp.QuoteMeta(node.Name) + `\b`).MatchString(a.text) {
			return "in a rule, " + node.Name + " is written " + escaped
		}
	}
	return ""
}

func (a advisor) undefinedField(owner *model.Node, name string) string {
	switch {
	case owner == nil:
		return "rules use the JSON names of fields"
	case owner.Name == "metadata" && owner.Parent.IsResource():
		return "rules see only name and generateName of metadata"
	case owner.Property(name) != nil:
		return name + " has no type in its schema, so rules cannot see it"
	case owner.Schema.XPreserveUnknownFields != nil && len(owner.Properties) == 0:
		return "the fields of " + goName(owner) + " have no schema, so rules cannot see them"
	}
	if _, near := meantField(owner, name); !near && owner == a.self && owner.Parent != nil && (owner.Parent.Property(name) != nil || name == owner.Name) {
		return "self is the value that the marker stands on; to read " + name + ", put the rule on the enclosing struct"
	}
	return fieldRemedy(owner, name, celName)
}

func (a advisor) undeclaredName(part ast.NavigableExpr, name string) string {
	if part != nil && part.Kind() == ast.CallKind {
		functions := slices.Collect(maps.Keys(a.env.Functions()))
		for _, macro := range a.env.Macros() {
			functions = append(functions, macro.Function())
		}
		if name == "len" || name == "length" {
			return "did you mean size?"
		}
		if meant, ok := suggest.Closest(name, functions); ok {
			return "did you mean " + meant + "?"
		}
		return "the server has no such function, or none with these arguments"
	}
	if a.self.Property(name) != nil {
		return "did you mean self." + name + "?"
	}
	if meant, ok := suggest.Closest(name, []string{"self", "oldSelf", "true", "false", "null"}); ok {
		return "did you mean " + meant + "?"
	}
	return "the variables are self and oldSelf, and a string needs quotes"
}

// isGap reports whether fault names a field that the Go struct has, and that an
// error of controller-tools has left out of the schema.
func (a advisor) isGap(fault *cel.Error) bool {
	match := undefinedField.FindStringSubmatch(fault.Message)
	owner := a.operandOf(fault)
	if match == nil || owner == nil || owner.Type == nil || owner.Identity != nil || owner.Property(match[1]) != nil {
		return false
	}
	declared, ok := owner.Base().Underlying().(*types.Struct)
	for i := 0; ok && i < declared.NumFields(); i++ {
		if name, _, _ := strings.Cut(reflect.StructTag(declared.Tag(i)).Get("json"), ","); name == match[1] {
			return true
		}
	}
	return false
}

// operandOf returns the node from which the faulty expression selects, if it is known.
func (a advisor) operandOf(fault *cel.Error) *model.Node {
	part := a.parts[fault.ExprID]
	if part == nil {
		return nil
	}
	if parent, ok := part.Parent(); ok && part.Kind() == ast.LiteralKind {
		part = parent // The name in x.?name.
	}
	if operands := part.Children(); len(operands) > 0 {
		return a.nodeOf(operands[0])
	}
	return nil
}

// nodeOf returns the node that an expression reads, or nil.
func (a advisor) nodeOf(e ast.NavigableExpr) *model.Node {
	if e.Kind() == ast.IdentKind {
		return a.variable(e)
	}
	operands := e.Children()
	if len(operands) == 0 {
		return nil
	}
	from := a.nodeOf(operands[0])
	if from == nil {
		return nil
	}
	switch function := e.AsCall().FunctionName(); {
	case e.Kind() == ast.SelectKind:
		return member(from, e.AsSelect().FieldName())
	case function == operators.OptSelect:
		name, _ := operands[1].AsLiteral().Value().(string)
		return member(from, name)
	case function == operators.Index, function == operators.OptIndex:
		return from.Elem
	case function == "value", function == "orValue":
		return from
	}
	return nil
}

func member(from *model.Node, name string) *model.Node {
	for _, property := range from.Properties {
		if property.Name == name || celName(property.Name) == name {
			return property
		}
	}
	return from.Elem
}

func (a advisor) variable(ident ast.NavigableExpr) *model.Node {
	inner := ident
	for outer, ok := ident.Parent(); ok; outer, ok = outer.Parent() {
		if loop := outer.AsComprehension(); outer.Kind() == ast.ComprehensionKind && loop.IterRange().ID() != inner.ID() &&
			cmp.Or(loop.IterVar2(), loop.IterVar()) == ident.AsIdent() {
			if over := a.nodeOf(a.parts[loop.IterRange().ID()]); over != nil {
				return over.Elem
			}
			return nil
		}
		inner = outer
	}
	if name := ident.AsIdent(); name == "self" || name == "oldSelf" {
		return a.self
	}
	return nil
}
