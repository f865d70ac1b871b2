package api

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

func TestChecksAfterExpansion(t *testing.T) {
	values := lookupIn(map[string]string{"A": "aa", "B": "b", "EMPTY": "", "DOT": ".", "SECRET": "S3CRET", "LONG": "abcdefghijklmnopqrstuvwxyz", "IP": "10.0.0.1"})
	play(t, map[string]example{
		"all pass": {
			spec: `name: $(A), mode: a$(B), address: $(IP), wait: 1$(EMPTY)s, set: [$(A), bb], dirExpr: x/$(A), left: $(A), right: $(B)`,
			want: `name: aa, mode: ab, address: 10.0.0.1, wait: 1s, set: [aa, bb], dir: x/aa, left: aa, right: b`,
		},
		"an unknown name": {spec: `name: $(C)`, errs: []string{`spec.name: Invalid value: "$(C)": spec.name in body should match '^[a-z]+$' (after expansion; no variable is defined for $(C))`}},
		"too short":       {spec: `name: $(B)`, errs: []string{`spec.name: Invalid value: "$(B)": spec.name in body should be at least 2 chars long (after expansion)`}},
		"too long":        {spec: `name: $(LONG)`, errs: []string{`spec.name: Too long: may not be more than 16 bytes (expanded from "$(LONG)")`}},
		"enum":            {spec: `mode: $(SECRET)`, errs: []string{`spec.mode: Unsupported value: "$(SECRET)": supported values: "a", "ab" (after expansion)`}},
		"format":          {spec: `address: $(SECRET)`, errs: []string{`spec.address: Invalid value: "$(SECRET)": spec.address in body must be of type ipv4 (after expansion)`}},
		"own rule":        {spec: `path: $(DOT)$(EMPTY)./x`, errs: []string{`spec.path: Invalid value: "$(DOT)$(EMPTY)./x": must not contain '..' (after expansion)`}},
		"a result that looks like a template": {
			spec: `path: $$(A)/..`, errs: []string{`spec.path: Invalid value: "$$(A)/..": must not contain '..' (after expansion)`},
		},
		"in a map":         {spec: `paths: {a.b: $(DOT).}`, errs: []string{`spec.paths[a.b]: Invalid value: "$(DOT).": must not contain '..' (after expansion)`}},
		"into":             {spec: `dirExpr: $(DOT).`, errs: []string{`spec.dirExpr: Invalid value: "$(DOT).": must not contain '..' (after expansion)`}},
		"a literal target": {spec: `dir: ..`, errs: []string{`spec.dir: Invalid value: "..": must not contain '..'`}},
		"into empty": {
			spec: `dirExpr: $(EMPTY)`, errs: []string{`spec.dirExpr: Invalid value: "$(EMPTY)": spec.dir in body should be at least 1 chars long (after expansion)`},
		},
		"empty in place": {
			spec: `vanishing: $(EMPTY)`, errs: []string{`spec.vanishing: Invalid value: "$(EMPTY)": spec.vanishing in body should be at least 2 chars long (after expansion)`},
		},
		"empty but required": {
			spec: `inner: {needed: $(EMPTY), other: x}`, errs: []string{`spec.inner.needed: Required value: (expanded from "$(EMPTY)")`},
		},
		"empty, and a rule needs it": {spec: `left: $(EMPTY), note: hello`, errs: []string{`spec: Invalid value: a note needs left`}},
		"a set":                      {spec: `set: [aa, $(A)]`, errs: []string{`spec.set[1]: Duplicate value: "$(A)": (after expansion)`}},
		"a set of structs":           {spec: `pairs: [{text: $(SECRET)}, {text: $(SECRET)$(EMPTY)}]`, errs: []string{`spec.pairs[1]: Duplicate value`}},
		"a rule on an ancestor": {spec: `left: $(SECRET), right: $(EMPTY)$(SECRET)`, errs: []string{
			`spec.right: Invalid value: "$(EMPTY)$(SECRET)": failed rule: !has(self.left) || !has(self.right) || self.left != self.right (after expansion)`,
		}},
		"a rule that cannot be evaluated": {spec: `port: $(SECRET)`, errs: []string{`spec: Invalid value: error evaluating rule: port must be positive`}},
		"old faults do not stop it": {
			spec: `name: $(A), literal: X, replicas: 13, note: bye, left: a, inner: {needed: x}`,
			want: `name: aa, literal: X, replicas: 13, note: bye, left: a, inner: {needed: x}`,
		},
		"old faults mask nothing": {
			spec: `path: $(DOT)., note: bye, left: a, inner: {needed: x}`,
			errs: []string{`spec.path: Invalid value: "$(DOT).": must not contain '..' (after expansion)`},
		},
		"errors come together": {spec: `dirExpr: $(C), mode: $(A), path: $(DOT).`, errs: []string{
			`spec.dirExpr: Invalid value: "$(C)": no variable is defined for $(C)`,
			`spec.mode: Unsupported value: "$(A)": supported values: "a", "ab" (after expansion)`,
			`spec.path: Invalid value: "$(DOT).": must not contain '..' (after expansion)`,
		}},
	}, func(obj *Checks) (*Checks, field.ErrorList) {
		return ExpandChecks(obj, ChecksExpandOptions{Lookup: values})
	})
}
