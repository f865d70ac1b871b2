package verify

import (
	"flag"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/cel-go/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"pgregory.net/rapid"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func formatEnv(t *testing.T) *cel.Env {
	t.Helper()
	env, err := environment.MustBaseEnvSet(linkedVersion().compatibility()).NewExpressionsEnv().Extend(
		cel.Variable("i", cel.IntType), cel.Variable("d", cel.DoubleType), cel.Variable("s", cel.StringType),
		cel.Variable("b", cel.BoolType), cel.Variable("when", cel.TimestampType), cel.Variable("either", cel.DynType))
	if err != nil {
		t.Fatal(err)
	}
	return env
}

func TestWithFormat(t *testing.T) {
	env := formatEnv(t)
	for expression, want := range map[string]string{
		`"x exceeded max limit of " + string(i)`: `'x exceeded max limit of %d'.format([i])`,
		`string(i + 1) + '% of ' + s`:            `'%d%% of %s'.format([i + 1, s])`,
		`'ratio ' + string(d)`:                   `'ratio %s'.format([d])`,
		`"it's " + string(either)`:               `"it's %s".format([string(either)])`,
		`b ? 'a' + string(i) : 'b'`:              `b ? 'a%d'.format([i]) : 'b'`,
		`'a' + string([i].filter(x, x > 0)[0])`:  `'a%d'.format([[i].filter(x, x > 0)[0]])`,
		`b ? 'a' + string(i) : ''`:               `b ? 'a%d'.format([i]) : ""`,
		`'a' + either`:                           ``,
		`string(i)`:                              ``,
	} {
		if got, ok := withFormat(env, expression); got != want || ok != (want != "") {
			t.Errorf("withFormat(%s) = %s, %t; want %s", expression, got, ok, want)
		}
	}
}

// The rewrite, pasted into a marker, must give the text that the original gives.
func TestWithFormatMeansTheSame(t *testing.T) {
	env := formatEnv(t)
	marker := markers.Must(markers.MakeDefinition("v", markers.DescribesType, crdmarkers.XValidation{}))
	operands := []string{
		`'100%'`, `'%d %s %%'`, `"it's"`, `'say "no"'`, "'`'", `'a\\b'`, `r'\d'`, `'größe ✓'`, `'\t'`, `''`, `s`,
		`string(i)`, `string(i + 1)`, `string(uint(i))`, `string(d)`, `string(b)`, `string(s)`, `string(bytes(s))`,
		`string(when)`, `string(when - timestamp(0))`, `string(either)`, `string(ip('::1'))`, `string(size(s))`,
		`(b ? 'x' + string(d) : s)`, `(s + string(i)).upperAscii()`, `[i].map(x, 'n' + string(x)).join(', ')`,
	}
	run := func(t *rapid.T, expression string, variables map[string]any) any {
		checked, issues := env.Compile(expression)
		if issues.Err() != nil {
			t.Fatal(issues.Err())
		}
		program, err := env.Program(checked)
		if err != nil {
			t.Fatal(err)
		}
		value, _, err := program.Eval(variables)
		if err != nil {
			return nil
		}
		return value.Value()
	}
	rapid.Check(t, func(t *rapid.T) {
		original := strings.Join(rapid.SliceOfN(rapid.SampledFrom(operands), 1, 5).Draw(t, "operands"), " + ") + " + string(i)"
		rewritten, ok := withFormat(env, original)
		if !ok {
			t.Fatalf("%s is not rewritten", original)
		}
		pasted, err := marker.Parse(`+v:rule="true",messageExpression=` + markerString(rewritten))
		if err != nil {
			t.Fatal(err)
		}
		variables := map[string]any{
			"i": rapid.Int64().Draw(t, "i"), "s": rapid.String().Draw(t, "s"), "b": rapid.Bool().Draw(t, "b"),
			"d":      rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{1234567.5, 1e21, math.Inf(1)})).Draw(t, "d"),
			"when":   time.Unix(rapid.Int64Range(0, 4e9).Draw(t, "when"), 5e8).UTC(),
			"either": rapid.SampledFrom([]any{int64(3), "50%"}).Draw(t, "either"),
		}
		if got, want := run(t, pasted.(crdmarkers.XValidation).MessageExpression, variables), run(t, original, variables); got != want {
			t.Fatalf("%s gives %q, and %s gives %q", original, want, rewritten, got)
		}
	})
}
