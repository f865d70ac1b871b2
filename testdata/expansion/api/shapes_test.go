package api

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/expansiontest/shared"
)

func lookupIn(values map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		value, found := values[name]
		return value, found
	}
}

func decode[T any](t *testing.T, text string) *T {
	t.Helper()
	obj := new(T)
	if err := yaml.UnmarshalStrict([]byte(text), obj); err != nil {
		t.Fatal(err)
	}
	return obj
}

// An example gives a spec, and either its expansion or the errors.
type example struct {
	spec, want string
	errs       []string
}

func play[T any](t *testing.T, examples map[string]example, expand func(*T) (*T, field.ErrorList)) {
	for name, example := range examples {
		t.Run(name, func(t *testing.T) {
			input := decode[T](t, "spec: {"+example.spec+"}")
			got, errs := expand(input)
			var texts []string
			for _, err := range errs {
				texts = append(texts, err.Error())
			}
			if diff := cmp.Diff(example.errs, texts); diff != "" {
				t.Fatalf("errors differ (-want +got):\n%s", diff)
			}
			var want *T
			if example.errs == nil {
				want = decode[T](t, "spec: {"+example.want+"}")
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("result differs (-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(decode[T](t, "spec: {"+example.spec+"}"), input); diff != "" {
				t.Errorf("the input was changed:\n%s", diff)
			}
		})
	}
}

func expandShapes(obj *Shapes) (*Shapes, field.ErrorList) {
	return ExpandShapes(obj, ShapesExpandOptions{
		Lookup: lookupIn(map[string]string{"A": "a", "EMPTY": "", "UP": "../etc"}),
		ResolveCorev1EnvVar: func(path *field.Path, entry *corev1.EnvVar) (string, bool, error) {
			switch key := entry.ValueFrom.SecretKeyRef.Key; key {
			case "denied":
				return "", false, errors.New("access denied")
			case "absent":
				return "", false, nil
			default:
				return path.String() + "=" + key, true, nil
			}
		},
		ResolveSharedEnvVar: func(_ *field.Path, entry *shared.EnvVar) (string, bool, error) {
			return entry.ValueFrom, true, nil
		},
		ResolveVar: func(_ *field.Path, entry *Var) (string, bool, error) {
			if strings.Contains(entry.ValueFrom.File, "..") {
				panic("asked to read " + entry.ValueFrom.File)
			}
			return "from-" + entry.ValueFrom.File, true, nil
		},
	})
}

func TestShapes(t *testing.T) {
	play(t, map[string]example{
		"nothing set": {},
		"in place": {
			spec: `unmarked: $(A), pointer: $(A), list: [$(A), b, $(B)], pointers: [$$], map: {$(A): $(A)}, nested: {k: [$(A)]}, inlined: $(A)`,
			want: `unmarked: $(A), pointer: a, list: [a, b, $(B)], pointers: [$], map: {$(A): a}, nested: {k: [a]}, inlined: a`,
		},
		"a null item": {spec: `pointers: [$$, null]`, errs: []string{
			`spec.pointers[1]: Invalid value: spec.pointers[1] in body must be of type string: "null"`,
		}},
		"in structs": {
			spec: `steps: [{run: $(A)}], named: {k: {run: $(A)}}, optional: {run: $(A)}, endpoint: {host: $(A).b, scheme: http$(EMPTY)}`,
			want: `steps: [{run: a}], named: {k: {run: a}}, optional: {run: a}, endpoint: {host: a.b, scheme: http}`,
		},
		"checks of another package": {spec: `endpoint: {host: $(UP), scheme: $(A)}`, errs: []string{
			`spec.endpoint.host: Invalid value: "$(UP)": spec.endpoint.host in body should match '^[a-z.]+$' (after expansion)`,
			`spec.endpoint.scheme: Unsupported value: "$(A)": supported values: "http", "https" (after expansion)`,
		}},
		"strict":         {spec: `strict: $(A)$$(B), lenient: $(B)`, want: `strict: a$(B), lenient: $(B)`},
		"strict unknown": {spec: `strict: $(B)`, errs: []string{`spec.strict: Invalid value: "$(B)": no variable is defined for $(B)`}},
		"into": {
			spec: `wordExpr: $(EMPTY), argsExpr: [$(A), b], namespace-expr: {k: $(A)}`,
			want: `word: "", args: [a, b], namespace: {k: a}`,
		},
		"into leaves the target alone": {spec: `word: $(A), args: [$$]`, want: `word: $(A), args: [$$]`},
		"into is strict": {spec: `argsExpr: [a, $(B)], namespace-expr: {k: $(C)}`, errs: []string{
			`spec.argsExpr[1]: Invalid value: "$(B)": no variable is defined for $(B)`,
			`spec.namespace-expr[k]: Invalid value: "$(C)": no variable is defined for $(C)`,
		}},
		"into with both set":   {spec: `word: a, wordExpr: b`, errs: []string{`spec.wordExpr: Forbidden: may not be set together with word`}},
		"into checks its list": {spec: `argsExpr: [a, b, c]`, errs: []string{`spec.argsExpr: Too many: must have at most 2 items`}},
		"defaults":             {spec: `defaults: {}`, want: `defaults: {suffix: -a, tags: [a], count: 1}`},
		"defaults are not shared": {
			spec: `env: [{name: A, value: b}], defaults: {}`,
			want: `env: [{name: A, value: b}], defaults: {suffix: -b, tags: [b], count: 1}`,
		},
		"empty is not its default": {spec: `defaults: {suffix: $(EMPTY)}`, want: `defaults: {tags: [a], count: 1}`},
		"rules see it empty": {
			spec: `defaults: {suffix: $(EMPTY), count: 2}`,
			errs: []string{`spec.defaults: Invalid value: only one may go without a suffix`},
		},
	}, expandShapes)
}

func TestSources(t *testing.T) {
	secret := func(name, key string) string {
		return "{name: " + name + ", valueFrom: {secretKeyRef: {key: " + key + "}}}"
	}
	play(t, map[string]example{
		"earlier entries only, and the last wins": {
			spec: `lenient: $(A) $(B), env: [{name: B, value: $(A)$(C)}, {name: A, value: $(A)1}, {name: C, value: c}, {name: A, value: $(A)2}]`,
			want: `lenient: a12 a$(C), env: [{name: B, value: a$(C)}, {name: A, value: a1}, {name: C, value: c}, {name: A, value: a12}]`,
		},
		"inner scopes win, and end": {
			spec: `env: [{name: A, value: outer}], optional: {run: $(A)},
 steps: [{run: $(A), vars: [{name: A, value: $(A)-inner, expand: true}]}, {run: $(A)}]`,
			want: `env: [{name: A, value: outer}], optional: {run: outer},
 steps: [{run: outer-inner, vars: [{name: A, value: outer-inner, expand: true}]}, {run: outer}]`,
		},
		"two sources in one struct": {
			spec: `optional: {run: $(B), vars: [{name: B, value: b}], overrides: [null, {name: B, value: $(B)-c}]}`,
			want: `optional: {run: b-c, vars: [{name: B, value: b}], overrides: [null, {name: B, value: b-c}]}`,
		},
		"without the flag": {
			spec: `optional: {run: $(B) $(C), vars: [{name: B, value: $(A)$$}, {name: C, value: $(A), expand: false}]}`,
			want: `optional: {run: $(A)$$ $(A), vars: [{name: B, value: $(A)$$}, {name: C, value: $(A), expand: false}]}`,
		},
		"valueFrom is neither expanded nor stored": {
			spec: `lenient: $(B), env: [` + secret("B", "$(A)") + `]`,
			want: `lenient: "spec.env[0]=$(A)", env: [` + secret("B", "$(A)") + `]`,
		},
		"not found": {
			spec: `lenient: $(A)$(B), env: [` + secret("A", "absent") + `, ` + secret("B", "absent") + `]`,
			want: `lenient: a$(B), env: [` + secret("A", "absent") + `, ` + secret("B", "absent") + `]`,
		},
		"value wins over valueFrom": {
			spec: `lenient: x$(B), env: [{name: B, value: $(EMPTY), valueFrom: {secretKeyRef: {key: denied}}}]`,
			want: `lenient: x, env: [` + secret("B", "denied") + `]`,
		},
		"an error is returned at its entry, once": {
			spec: `strict: $(C), endpoint: {host: $(B)}, env: [{name: D}, ` + secret("B", "denied") + `, {name: C, value: $(B)}]`,
			errs: []string{`spec.env[1]: Internal error: access denied`},
		},
		"entries of another package": {
			spec: `endpoint: {host: $(B).$(C)$(D), env: [{name: B, value: $(A)}, {name: C, valueFrom: c}, {name: D}]}`,
			want: `endpoint: {host: a.c, env: [{name: B, value: a}, {name: C, valueFrom: c}, {name: D}]}`,
		},
		"a template in valueFrom": {
			spec: `optional: {run: $(B), vars: [{name: B, valueFrom: {file: $(A)}}]}`,
			want: `optional: {run: from-a, vars: [{name: B, valueFrom: {file: a}}]}`,
		},
		"valueFrom is checked before it is read": {
			spec: `optional: {vars: [{name: B, valueFrom: {file: $(UP)}}]}`,
			errs: []string{`spec.optional.vars[0].valueFrom.file: Invalid value: "$(UP)": spec.optional.vars[0].valueFrom.file in body should match '^[a-z]+$' (after expansion)`},
		},
		"values are checked, and literal ones not shown": {
			spec: `optional: {overrides: [{name: B, value: $(UP)}, {name: C, value: S3CRET}, {name: D, value: $(E)}]}`,
			errs: []string{
				`spec.optional.overrides[2].value: Invalid value: "$(E)": no variable is defined for $(E)`,
				`spec.optional.overrides[0].value: Invalid value: "$(UP)": spec.optional.overrides[0].value in body should match '^[a-z-]*$' (after expansion)`,
				`spec.optional.overrides[1].value: Invalid value: spec.optional.overrides[1].value in body should match '^[a-z-]*$'`,
			},
		},
		"doubling": {
			spec: `env: [` + strings.Repeat(`{name: A, value: $(A)$(A)}, `, 100) + `]`,
			errs: []string{`spec.env[20].value: Invalid value: "$(A)$(A)": the expanded value is over the limit of 1 MiB`},
		},
	}, expandShapes)
}

func TestResolveIsCalledOnceWithACopy(t *testing.T) {
	const text = `{title: $(B), spec: {list: [$(B), $(B)], env: [{name: B, valueFrom: {secretKeyRef: {key: k}}}]}}`
	input, calls := decode[Shapes](t, text), 0
	got, errs := ExpandShapes(input, ShapesExpandOptions{
		ResolveCorev1EnvVar: func(_ *field.Path, entry *corev1.EnvVar) (string, bool, error) {
			calls++
			entry.ValueFrom.SecretKeyRef.Key = "changed"
			return "b", true, nil
		},
	})
	if errs != nil || calls != 1 || got.Title != "$(B)" || got.Spec.List[1] != "b" || !cmp.Equal(input, decode[Shapes](t, text)) {
		t.Errorf("%d calls gave %+v and %v, and left %+v", calls, got, errs, input)
	}
}

func TestNoOptionsMeanNoVariables(t *testing.T) {
	t.Setenv("A", "from the process")
	const spec = `lenient: $(A)$(B), env: [{name: B, valueFrom: {secretKeyRef: {key: k}}}]`
	play(t, map[string]example{"unknown": {spec: spec, want: spec}}, func(obj *Shapes) (*Shapes, field.ErrorList) {
		return ExpandShapes(obj, ShapesExpandOptions{})
	})
}

// The table's results are model-labelled, from the kubelet's syntax.
func TestSyntaxCases(t *testing.T) {
	table, err := os.ReadFile("testdata/expansion.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		var template, want string
		var values map[string]string
		columns := []any{&template, &values, &want}
		if err := json.Unmarshal([]byte("["+strings.ReplaceAll(line, "\t", ",")+"]"), &columns); err != nil {
			t.Fatal(err)
		}
		got, errs := ExpandShapes(&Shapes{Title: template}, ShapesExpandOptions{Lookup: lookupIn(values)})
		if errs != nil || got.Title != want {
			t.Errorf("%q with %v gives %+v and %v, want %q", template, values, got, errs, want)
		}
	}
}
