package cellib

import (
	"fmt"
	"regexp"
	"sync"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// LazyRegexp compiles a pattern that is known to be valid when it is first used.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// FindMatch returns the first match in s of a pattern that is known only at run time.
func FindMatch(s, pattern string) (string, error) {
	matches, err := FindMatches(s, pattern, 1)
	if len(matches) == 0 {
		return "", err
	}
	return matches[0], nil
}

// FindMatches returns up to limit matches, or all for a negative limit.
func FindMatches(s, pattern string, limit int64) ([]string, error) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("Illegal regex: %w", err) //nolint:staticcheck // The server's text.
	}
	return compiled.FindAllString(s, int(limit)), nil
}

// MatchValues is matches() on boxed values, with a pattern known only at run time.
func MatchValues(a, b cel.Value) (bool, error) {
	s, ok := a.(string)
	if !ok {
		return false, cel.Unsupported("matches", a)
	}
	pattern, err := operandAs[string](b)
	if err != nil {
		return false, err
	}
	return regexp.MatchString(pattern, s)
}

// SearchValue applies a constant pattern to a boxed value. The server then takes
// whatever it stores as a string, which includes types and optional strings.
func SearchValue[R any](search func(string) R, v cel.Value) (result R, err error) {
	switch v := v.(type) {
	case string:
		return search(v), nil
	case cel.Type:
		return search(string(v)), nil
	case cel.Optional:
		return SearchValue(search, v.Value)
	}
	return result, cel.ErrNoOverload
}

// SearchAllValues is findAll() with a constant pattern on boxed values.
func SearchAllValues(pattern *regexp.Regexp, v, limit cel.Value) ([]string, error) {
	if optional, ok := limit.(cel.Optional); ok {
		return SearchAllValues(pattern, v, optional.Value)
	}
	n, err := operandAs[int64](limit)
	if err != nil {
		return nil, err
	}
	return SearchValue(func(s string) []string { return pattern.FindAllString(s, int(n)) }, v)
}

// FindValues is find() on boxed values, with a pattern known only at run time.
func FindValues(v, pattern cel.Value) (string, error) {
	if !cel.Is[string](v) || !cel.Is[string](pattern) {
		return "", cel.NoOverloadFor("find", v, pattern)
	}
	return FindMatch(v.(string), pattern.(string))
}

// FindAllValues is findAll() on a boxed string, pattern and optional limit.
func FindAllValues(args ...cel.Value) ([]string, error) {
	limit, hasLimit := args[len(args)-1].(int64)
	if len(args) == 2 {
		limit, hasLimit = -1, true
	}
	if !cel.Is[string](args[0]) || !cel.Is[string](args[1]) || !hasLimit {
		return nil, cel.NoOverloadFor("findAll", args...)
	}
	return FindMatches(args[0].(string), args[1].(string), limit)
}
