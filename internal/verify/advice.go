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

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/support/suggest"
)

// advisor finds remedies for the faults of an expression that does not compile.
type advisor struct {
	env  *cel.Env
	self *model.Node
	text string
	// message says that the text is a messageExpression.
	message bool
	// parts is empty if the text does not parse.
	parts map[int64]ast.NavigableExpr
}

func newAdvisor(env *cel.Env, e expression) advisor {
	a := advisor{env: env, self: e.node, text: e.text(), message: e.message, parts: map[int64]ast.NavigableExpr{}}
	if parsed, issues := env.Parse(a.text); issues.Err() == nil {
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

// faultRemedies go by the words of CEL's complaint. The first that matches counts.
var faultRemedies = []struct {
	fault  *regexp.Regexp
	remedy string
}{
	{regexp.MustCompile(`^Syntax error: (missing .* at|mismatched input) '<EOF>'`), "the expression ends too early: close its brackets, and keep the marker on one line"},
	{regexp.MustCompile(`has\(\) macro`), "has() takes a field, as in has(self.name); test for a key with 'key' in self.labels"},
	{regexp.MustCompile(`optional_type|optional\(`), "unwrap an optional with value() or orValue(); optionalOldSelf makes oldSelf one"},
	{regexp.MustCompile(`overload for '(hasValue|value|orValue|or)'`), "this is no optional: select a field as in self.?name, or add optionalOldSelf=true to make oldSelf one"},
	{regexp.MustCompile(`overload for 'format'`), "format takes a list, as in 'got %d'.format([self.count])"},
	{regexp.MustCompile(`overload for '_[=!]=_'.*\bnull\b`), "a field that is not set is absent, not null: test it with has(self.name)"},
	{regexp.MustCompile(`overload for 'contains' applied to '(list|map)`), "test for a member with in, as in 'a' in self.names"},
	{regexp.MustCompile(`overload for '_\?_:_'`), "the condition must be a bool, and both branches of one type"},
	{regexp.MustCompile(`no matching overload`), "CEL converts nothing by itself: use int(), double(), string(), duration() or quantity()"},
	{regexp.MustCompile(`^index \d+ out of range|^too many arguments supplied`), "format needs one list item for each % verb; write %% for a percent sign"},
	{regexp.MustCompile(`^expected type '.*' but found`), "the members of a list or map literal must be of one type; wrap each in dyn() to mix them"},
	{regexp.MustCompile(`^invalid duration argument`), "the units are h, m, s, ms, us and ns, as in duration('1h30m')"},
	{regexp.MustCompile(`^invalid timestamp argument`), "write RFC 3339, as in timestamp('2030-01-01T00:00:00Z')"},
	{regexp.MustCompile(`^invalid matches argument`), "the syntax is RE2's, which has no lookaround and no backreferences"},
}

const metadataRemedy = "rules see only name and generateName of metadata"

var stringLiteral = regexp.MustCompile(`'[^']*'|"[^"]*"`)

func (a advisor) remedy(fault *cel.Error) string {
	if remedy := cmp.Or(a.unescapedName(), a.remedyFromContext(fault)); remedy != "" {
		return remedy
	}
	for _, known := range faultRemedies {
		if known.fault.MatchString(fault.Message) {
			return known.remedy
		}
	}
	return ""
}

// remedyFromContext is for the faults whose remedy depends on the schema or the text.
func (a advisor) remedyFromContext(fault *cel.Error) string {
	if match := undefinedField.FindStringSubmatch(fault.Message); match != nil {
		owner := a.operandOf(fault)
		// The schema of an embedded resource need not list its metadata.
		if owner == nil && strings.Contains(a.text, ".metadata."+match[1]) {
			return metadataRemedy
		}
		return a.undefinedField(owner, match[1])
	}
	if match := undeclaredName.FindStringSubmatch(fault.Message); match != nil {
		return a.undeclaredName(a.parts[fault.ExprID], match[1])
	}
	switch {
	case strings.HasPrefix(fault.Message, "Syntax error"):
		return a.syntaxRemedy()
	case strings.Contains(fault.Message, "does not support field selection"):
		switch owner := a.operandOf(fault); {
		case owner != nil && owner.Schema.Items != nil:
			return goName(owner) + " is a list: use size(), all(), exists() or an index"
		case owner != nil && owner != a.self:
			return owner.Path() + " has no fields"
		}
		return "self is the value that the marker stands on; to read other fields, put the rule on the enclosing struct"
	case a.message && strings.Contains(fault.Message, "overload for '_+_'") && !strings.Contains(fault.Message, "optional"):
		// string() would compile, and then be over the cost budget.
		return "put values into a message with format, as in 'got %d'.format([self.count])"
	}
	return ""
}

func (a advisor) syntaxRemedy() string {
	if a.message && !strings.ContainsAny(a.text, `'"(`) {
		return `write fixed text as message="..."`
	}
	outsideLiterals := stringLiteral.ReplaceAllStringFunc(a.text, func(literal string) string {
		return strings.Repeat(`\`, strings.Count(literal, `\`)) + "''"
	})
	for _, syntax := range syntaxRemedies {
		if syntax.habit.MatchString(outsideLiterals) {
			return syntax.remedy
		}
	}
	return ""
}

// misleadsChecker reports whether the faults after this one may only follow from
// it, as the variables of a misspelt macro do.
func (a advisor) misleadsChecker(fault *cel.Error) bool {
	part := a.parts[fault.ExprID]
	_, isNamespace := a.unknownFunctionIn(part)
	return part == nil || isNamespace || a.unescapedName() != "" || undeclaredName.MatchString(fault.Message) && part.Kind() == ast.CallKind
}

// absentLibraries are cel-go's extensions that the server leaves out.
var absentLibraries = []string{"base64", "cel", "math", "proto", "regex"}

// unknownFunctionIn returns the function that is called on part, if part names such a library.
func (a advisor) unknownFunctionIn(part ast.NavigableExpr) (string, bool) {
	if part == nil || !slices.Contains(absentLibraries, part.AsIdent()) || a.self.Property(part.AsIdent()) != nil {
		return "", false
	}
	call, ok := part.Parent()
	if !ok || !call.AsCall().IsMemberFunction() || call.AsCall().Target().ID() != part.ID() {
		return "", false
	}
	return call.AsCall().FunctionName(), true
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
		// The value has been through a function, so it may be any struct in reach.
		for node := range a.self.All() {
			if meant, ok := meantField(node, name); ok {
				return "did you mean " + celName(meant) + "?"
			}
		}
		return "rules use the JSON names of fields"
	case owner.Name == "metadata" && owner.Parent.IsResource():
		if meant, ok := meantField(owner, name); ok {
			return "did you mean " + meant + "?"
		}
		return metadataRemedy
	case owner.TypeName() == "ObjectMeta" && len(owner.Properties) == 0:
		return "a nested ObjectMeta has no fields in the schema without crd:generateEmbeddedObjectMeta=true"
	case owner.Property(name) != nil:
		return name + " has no type in its schema, so rules cannot see it"
	case owner.Schema.XPreserveUnknownFields != nil && len(owner.Properties) == 0:
		return "the fields of " + goName(owner) + " have no schema, so rules cannot see them"
	}
	if _, near := meantField(owner, name); !near && owner == a.self && owner.Parent != nil && (owner.Parent.Property(name) != nil || name == owner.Name) {
		return "self is the value that the marker stands on; to read " + name + ", put the rule on the enclosing struct"
	}
	if _, near := meantField(owner, name); !near {
		for _, property := range owner.Properties {
			if property.Property(name) != nil && !property.IsResource() {
				return "did you mean " + celName(property.Name) + "." + name + "?"
			}
		}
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
	if function, ok := a.unknownFunctionIn(part); ok {
		return "the server has no function " + name + "." + function
	}
	if a.self.Property(name) != nil {
		return "did you mean self." + name + "?"
	}
	switch name {
	case "nil":
		return "test whether a field is set with has(self.name)"
	case "this", "object":
		return "did you mean self?"
	case "old", "oldObject":
		return "did you mean oldSelf?"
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
