package checkgo

import (
	"slices"
	"strings"

	"github.com/crdwright/crdwright/internal/access"
)

// A test is one way in which a value can fail.
type test struct {
	fails access.Condition
	// report is the code that records the failure.
	report string
	// alone, if set, is a statement that says both more plainly.
	alone string
	// otherwise is only made if this test passes.
	otherwise *test
}

// A verdict is all the tests of one value.
type verdict []test

// firstOf chains tests of which the server reports only the first to fail.
func firstOf(tests ...test) verdict {
	if len(tests) == 0 {
		return nil
	}
	for i := range tests[1:] {
		tests[i].otherwise = &tests[i+1]
	}
	return verdict{tests[0]}
}

// passes returns the condition that no test fails.
func (v verdict) passes() access.Condition {
	passes := access.Always
	for i := range v {
		for t := &v[i]; t != nil; t = t.otherwise {
			passes = passes.And(t.fails.Not())
		}
	}
	return passes
}

// isConstant reports whether the outcome does not depend on the value.
func (v verdict) isConstant() bool {
	return !slices.ContainsFunc(v, func(t test) bool { return !t.fails.IsAlways() && !t.fails.IsNever() })
}

// code returns the statements that make the tests where known holds.
func (v verdict) code(known access.Condition) string {
	var code strings.Builder
	for i := range v {
		code.WriteString(v[i].code(known))
	}
	return code.String()
}

func (t *test) code(known access.Condition) string {
	switch {
	case t == nil:
		return ""
	case t.fails.Not().Given(known).IsAlways():
		return t.otherwise.code(known)
	case t.alone != "" && t.otherwise == nil:
		return t.alone
	}
	return access.Choose(t.fails.Given(known), t.report, t.otherwise.code(known))
}

// compare returns the condition `left operator right`, for operands that are not NaN.
func compare(left, operator, right string) access.Condition {
	opposite := map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}[operator]
	return access.Test(left+" "+operator+" "+right, left+" "+opposite+" "+right)
}
