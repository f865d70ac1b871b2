package celgo

import (
	"regexp"
	"strconv"

	"github.com/google/cel-go/common/types"
)

var regexOverloads = map[string]overload{
	"matches":        matchesOverload,
	"matches_string": matchesOverload,

	"string_find_string":         {code: "@cellib.FindMatch(%s, %s)", fallible: true, special: findConstant, dynamic: findBoxed},
	"string_find_all_string":     {code: "@cellib.FindMatches(%s, %s, -1)", fallible: true, special: findAllConstant, dynamic: findAllBoxed},
	"string_find_all_string_int": {code: "@cellib.FindMatches(%s, %s, %s)", fallible: true, special: findAllConstant, dynamic: findAllBoxed},
}

var matchesOverload = overload{code: "@regexp.MatchString(%[2]s, %[1]s)", fallible: true, special: matchConstant, dynamic: matchBoxed}

// constantMatcher declares a matcher if the second argument is a valid constant pattern.
func constantMatcher(c call) (name string, ok bool) {
	pattern, ok := constantString(c, 1)
	if !ok {
		return "", false
	}
	return c.matcher(pattern)
}

// constantRegexp is constantMatcher for the functions that need to know where a match is.
func constantRegexp(c call) (code string, ok bool) {
	pattern, ok := constantString(c, 1)
	if _, err := regexp.Compile(pattern); !ok || err != nil {
		return "", false
	}
	return c.declare("pattern", "@cellib.LazyRegexp(%s)", strconv.Quote(pattern)) + "()", true
}

func matchConstant(c call) (value, bool) {
	matcher, ok := constantMatcher(c)
	if !ok {
		return value{}, false
	}
	text, _, _ := c.scalar(0)
	return c.result(types.BoolType, "%s(%s)", matcher, text), true
}

func matchBoxed(c call) value {
	if matcher, ok := constantMatcher(c); ok {
		return c.try(types.BoolType, "@cellib.SearchValue(%s, %s)", matcher, c.boxed(0))
	}
	return onBoxed(types.BoolType, "@cellib.MatchValues(%s, %s)")(c)
}

func findConstant(c call) (value, bool) {
	pattern, ok := constantRegexp(c)
	if !ok {
		return value{}, false
	}
	text, _, _ := c.scalar(0)
	return c.result(types.StringType, "%s.FindString(%s)", pattern, text), true
}

func findBoxed(c call) value {
	if pattern, ok := constantRegexp(c); ok {
		return c.try(types.StringType, "@cellib.SearchValue(%s.FindString, %s)", pattern, c.boxed(0))
	}
	return onBoxed(types.StringType, "@cellib.FindValues(%s, %s)")(c)
}

func findAllConstant(c call) (value, bool) {
	pattern, ok := constantRegexp(c)
	if !ok {
		return value{}, false
	}
	text, _, _ := c.scalar(0)
	if c.arity() == 2 {
		return c.result(listOfStrings, "%s.FindAllString(%s, -1)", pattern, text), true
	}
	limit, _, _ := c.scalar(2)
	return c.result(listOfStrings, "%s.FindAllString(%s, int(%s))", pattern, text, limit), true
}

func findAllBoxed(c call) value {
	pattern, isConstant := constantRegexp(c)
	switch hasLimit := c.arity() == 3; {
	case isConstant && hasLimit:
		return c.try(listOfStrings, "@cellib.SearchAllValues(%s, %s, %s)", pattern, c.boxed(0), c.boxed(2))
	case isConstant:
		return c.try(listOfStrings, "@cellib.SearchAllValues(%s, %s, int64(-1))", pattern, c.boxed(0))
	case hasLimit:
		return onBoxed(listOfStrings, "@cellib.FindAllValues(%s, %s, %s)")(c)
	}
	return onBoxed(listOfStrings, "@cellib.FindAllValues(%s, %s)")(c)
}
