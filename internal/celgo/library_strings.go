package celgo

import (
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"

	"github.com/crdwright/crdwright/internal/support/cellib"
)

var stringOverloads = map[string]overload{
	"contains_string":    stringTest("@strings.Contains"),
	"starts_with_string": stringTest("@strings.HasPrefix"),
	"ends_with_string":   stringTest("@strings.HasSuffix"),

	"string_char_at_int":               {code: "@cellib.CharAt(%s, %s)", fallible: true},
	"string_index_of_string":           {code: "@cellib.StringIndex(%s, %s)"},
	"string_index_of_string_int":       {code: "@cellib.StringIndexFrom(%s, %s, %s)", fallible: true},
	"string_last_index_of_string":      {code: "@cellib.StringLastIndex(%s, %s)"},
	"string_last_index_of_string_int":  {code: "@cellib.StringLastIndexFrom(%s, %s, %s)", fallible: true},
	"string_substring_int":             {code: "@cellib.SubstringFrom(%s, %s)", fallible: true},
	"string_substring_int_int":         {code: "@cellib.Substring(%s, %s, %s)", fallible: true},
	"string_lower_ascii":               {code: "@cellib.LowerASCII(%s)"},
	"string_upper_ascii":               {code: "@cellib.UpperASCII(%s)"},
	"string_trim":                      {code: "@strings.TrimSpace(%s)"},
	"string_replace_string_string":     {code: "@strings.ReplaceAll(%s, %s, %s)"},
	"string_replace_string_string_int": {code: "@strings.Replace(%s, %s, %s, int(%s))"},
	"string_split_string":              {code: "@cellib.Split(%s, %s)"},
	"string_split_string_int":          {code: "@cellib.SplitN(%s, %s, %s)"},
	"strings_quote":                    {code: "@cellib.QuoteString(%s)"},

	"list_join":        {code: `@cellib.JoinItems(%s, "")`, fallible: true, special: joinSlice},
	"list_join_string": {code: "@cellib.JoinItems(%s, %s)", fallible: true, special: joinSlice},
	"string_format":    {code: "@cellib.Interpolate(%s, %s)", fallible: true, special: formatAsSprintf},
}

func stringTest(function string) overload {
	return overload{
		code:    function + "(%s, %s)",
		dynamic: onBoxed(types.BoolType, "@cellib.TestStrings("+function+", %s, %s)"),
	}
}

func joinSlice(c call) (value, bool) {
	parts, elem, ok := c.slice(0, false)
	if !ok || elem.Kind() != types.StringKind {
		return value{}, false
	}
	separator := `""`
	if c.arity() == 2 {
		separator, _, _ = c.scalar(1)
	}
	return c.result(types.StringType, "@cellib.JoinStrings(%s, %s)", parts, separator), true
}

// formatAsSprintf writes format() as a Go programmer would, if the template is a
// constant and no clause can fail.
func formatAsSprintf(c call) (value, bool) {
	template, isConstant := constantString(c, 0)
	items, isLiteral := c.items(1)
	if !isConstant || !isLiteral {
		return value{}, false
	}
	var goTemplate, goArgs string
	var codes []any
	for {
		literal, rest := cellib.CutLiteral(template)
		goTemplate += strings.ReplaceAll(literal, "%", "%%")
		if rest == "" {
			break
		}
		clause, rest, err := cellib.CutClause(rest)
		if err != nil || len(codes) == items.arity() {
			return value{}, false
		}
		code, typ, isScalar := typedScalar(items, len(codes))
		if !isScalar {
			return value{}, false
		}
		verb, arg := sprintfClause(clause, typ.Kind())
		if verb == "" {
			return value{}, false
		}
		goTemplate, goArgs = goTemplate+verb, goArgs+", "+arg
		codes, template = append(codes, code), rest
	}
	if len(codes) == 0 || len(codes) < items.arity() {
		return value{}, false
	}
	return c.result(types.StringType, "@fmt.Sprintf(%s"+goArgs+")", append([]any{strconv.Quote(goTemplate)}, codes...)...), true
}

// sprintfClause returns Go's verb for a clause, and a template for its argument.
// The verb is empty if the clause can fail on that kind of value.
func sprintfClause(clause cellib.Clause, kind types.Kind) (verb, arg string) {
	takes := func(verbs string) bool { return strings.IndexByte(verbs, clause.Verb) >= 0 }
	isInteger := kind == types.IntKind || kind == types.UintKind
	switch {
	case isInteger && takes("dboxX"), kind == types.StringKind && takes("sxX"), kind == types.BytesKind && takes("xX"):
		return "%" + string(clause.Verb), "%s"
	case kind == types.DoubleKind && takes("f"):
		return "%s", "@cellib.FormatFixed(%s, " + strconv.Itoa(clause.Precision) + ")"
	case kind == types.DoubleKind && takes("e"):
		return "%s", "@cellib.FormatScientific(%s, " + strconv.Itoa(clause.Precision) + ")"
	case !takes("s"):
		return "", ""
	case isInteger:
		return "%d", "%s"
	case kind == types.BoolKind:
		return "%t", "%s"
	case kind == types.DoubleKind:
		return "%g", "%s"
	case kind == types.DurationKind:
		return "%s", "@cel.DurationToString(%s)"
	case kind == types.TimestampKind:
		return "%s", "(%s).Format(@time.RFC3339Nano)"
	}
	return "", ""
}
