package foreign

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/expansiontest/odd"
)

func lookup(name string) (string, bool) {
	value, found := map[string]string{"A": "a", "UP": "S3CRET", "EMPTY": "", "K": "Pod", "HUGE": strings.Repeat("x", 1<<20)}[name]
	return value, found
}

// The code in the types' own package and that in this one must give the same answers.
var expanders = map[string]func(*odd.Odd) (*odd.Odd, field.ErrorList){
	"own": func(obj *odd.Odd) (*odd.Odd, field.ErrorList) {
		return odd.ExpandOdd(obj, odd.OddExpandOptions{Lookup: lookup})
	},
	"foreign": func(obj *odd.Odd) (*odd.Odd, field.ErrorList) {
		return ExpandOdd(obj, OddExpandOptions{Lookup: lookup})
	},
}

func decode(t *testing.T, spec string) *odd.Odd {
	var obj odd.Odd
	if err := yaml.UnmarshalStrict([]byte("{metadata: {name: a}, status: {phase: Old}, spec: {"+spec+"}}"), &obj); err != nil {
		t.Fatal(err)
	}
	return &obj
}

func TestOddShapes(t *testing.T) {
	const embedded = "embedded: {apiVersion: v1, kind: Pod, "
	for name, test := range map[string]struct{ spec, want, errs string }{
		"nested": {
			spec: `grid: [[], [{text: $(A)}]], groups: {k: [{text: $(A)}]}, keyed: [{name: $(A), text: $(A)}]`,
			want: `grid: [[], [{text: a}]], groups: {k: [{text: a}]}, keyed: [{name: $(A), text: a}], filled: {text: a}`,
		},
		"nested faults": {
			spec: `grid: [[], [{text: $(UP)}]], groups: {k: [{text: $(UP)}]}`,
			errs: `[spec.grid[1][0].text: Invalid value: "$(UP)": spec.grid[1][0].text in body should match '^[a-z]*$' (after expansion) ` +
				`spec.groups[k][0].text: Invalid value: "$(UP)": spec.groups.k[0].text in body should match '^[a-z]*$' (after expansion)]`,
		},
		"an emptied struct is not its default": {spec: `filled: {text: $(EMPTY)}`},
		"a rule sees the kind and the name":    {spec: `owner: Odd-$(A)`, want: `owner: Odd-a, filled: {text: a}`},
		"and refuses":                          {spec: `owner: $(UP)`, errs: `[<nil>: Invalid value: owner must name the object]`},
		"a struct that becomes zero is checked, and missed": {
			spec: `target: {bucket: $(EMPTY)}, mirror: {bucket: b}`,
			errs: `[spec.target.bucket: Invalid value: "$(EMPTY)": spec.target.bucket in body should be at least 1 chars long (after expansion) ` +
				`spec: Invalid value: a mirror needs a target]`,
		},
		"a result that IsZero omits": {spec: `setting: $(A)`, errs: `[spec.setting: Unsupported value: "$(A)": supported values: "on" (after expansion)]`},
		"into a value wins over valueFrom": {
			spec: `vars: [{name: A, valueExpr: $(A)b, valueFrom: x}]`,
			want: `vars: [{name: A, value: ab, valueFrom: x}], filled: {text: ab}`,
		},
		"and is not shown": {
			spec: `vars: [{name: B, valueExpr: S3CRET}]`,
			errs: `[spec.vars[0].valueExpr: Invalid value: spec.vars[0].value in body should match '^[a-z]+$']`,
		},
		"an odd JSON name": {
			spec: `"%d@a.b[0]": $(UP)`,
			errs: `[spec.%d@a.b[0]: Invalid value: "$(UP)": spec.%d@a.b[0] in body should match '^[a-z]+$' (after expansion)]`,
		},
		"a long result reaches no rule": {
			spec: `quadratic: $(HUGE)`,
			errs: `[spec.quadratic: Too long: may not be more than 16 bytes (expanded from "$(HUGE)")]`,
		},
		"an unexported type": {
			spec: `hidden: {text: $(B), env: [{name: B, value: $(A)b}]}`,
			want: `hidden: {text: ab, env: [{name: B, value: ab}]}, filled: {text: a}`,
		},
		"its checks": {
			spec: `hidden: {text: $(EMPTY)}`,
			errs: `[spec.hidden.text: Invalid value: "$(EMPTY)": spec.hidden.text in body should match '^[a-z]+$' (after expansion)]`,
		},
		"an embedded resource": {
			spec: embedded + `dirExpr: $(A), extra: [$(A)]}`,
			want: embedded + `dir: a, text: a, extra: [$(A)]}, filled: {text: a}`,
		},
		"its rule": {spec: embedded + `dirExpr: $(K)}`, errs: `[spec.embedded: Invalid value: dir must differ from the kind]`},
		"its default": {
			spec: embedded + `text: $(EMPTY)}`,
			errs: `[spec.embedded.text: Invalid value: "$(EMPTY)": spec.embedded.text in body should be at least 1 chars long (after expansion)]`,
		},
	} {
		for where, expand := range expanders {
			t.Run(name+"/"+where, func(t *testing.T) {
				got, errs := expand(decode(t, test.spec))
				if errs != nil || test.errs != "" {
					if fmt.Sprint(errs) != test.errs || got != nil {
						t.Errorf("got %v, want %s", errs, test.errs)
					}
				} else if diff := cmp.Diff(decode(t, test.want), got); diff != "" {
					t.Errorf("result differs (-want +got):\n%s", diff)
				}
			})
		}
	}
}

func TestNoObject(t *testing.T) {
	if got, errs := odd.ExpandTwin(nil, odd.TwinExpandOptions{}); got != nil || len(errs) != 1 {
		t.Errorf("got %v and %v, want one error", got, errs)
	}
}
