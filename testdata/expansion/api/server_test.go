package api

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/server"
)

const trials = 3000

// serverFor returns the server's verdict under a CRD: that in "rewritten", or that
// in "strict", which was generated without the expand markers.
func serverFor(t *testing.T, dir string) func(*Checks) field.ErrorList {
	text, err := os.ReadFile("../" + dir + "/example.com_checks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	resource, err := server.New(decode[apiextensionsv1.CustomResourceDefinition](t, string(text)), "v1")
	if err != nil {
		t.Fatal(err)
	}
	return func(obj *Checks) field.ErrorList {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
		if err != nil {
			t.Fatal(err)
		}
		errs, err := resource.Create(content)
		if err != nil {
			t.Fatal(err)
		}
		return errs
	}
}

func pick(random *rand.Rand, choices ...string) string {
	return choices[random.IntN(len(choices))]
}

// randomChecks sets a few expandable fields, to strings that text makes.
func randomChecks(t *testing.T, random *rand.Rand, text func() string) *Checks {
	spec := map[string]any{}
	for range 1 + random.IntN(2) {
		switch name := pick(random, "name", "narrowed", "mode", "address", "wait", "path", "commented", "set", "pairs", "paths",
			"dirExpr", "dir", "vanishing", "left", "port", "literal"); name {
		case "set":
			spec[name] = []string{text(), text()}
		case "pairs":
			spec[name] = []Pair{{text()}, {text()}}
		case "paths":
			spec[name] = map[string]string{"k": text()}
		case "left":
			spec[name], spec["right"] = text(), text()
		default:
			spec[name] = text()
		}
	}
	encoded, err := json.Marshal(spec)
	if err != nil {
		t.Fatal(err)
	}
	return decode[Checks](t, `{metadata: {name: x}, spec: `+string(encoded)+`}`)
}

func randomText(random *rand.Rand) string {
	text := pick(random, "a", "ab", "$(A)", "$(B)", "$(A)", "$(B)", "$(C)", "$(", "$$", ".", "..", "1s", "10.0.0.1")
	if random.IntN(3) == 0 {
		text += randomText(random)
	}
	return text
}

func verdict(errs field.ErrorList) []string {
	var lines []string
	for _, err := range errs {
		lines = append(lines, fmt.Sprintf("%s: %s: %s", err.Field, err.Type, err.Detail))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestValidateAgreesWithTheServer(t *testing.T) {
	rewritten, strict := serverFor(t, "rewritten"), serverFor(t, "strict")
	random, summaries, admitted := rand.New(rand.NewPCG(1, 1)), 0, 0
	for range trials {
		templates := false
		obj := randomChecks(t, random, func() string {
			text := randomText(random)
			templates = templates || reference.MatchString(text)
			return text
		})
		want := verdict(rewritten(obj))
		if diff := cmp.Diff(want, verdict(ValidateChecks(obj))); diff != "" {
			t.Fatalf("%s (-server +generated):\n%s", show(obj), diff)
		}
		switch before := strict(obj); {
		case !templates && obj.Spec.DirExpr == "" && (len(before) == 0) != (len(want) == 0):
			t.Fatalf("the rewrite changes the verdict on the literals of %s from %v to %v", show(obj), before, want)
		case len(before) > 0 && len(want) == 0:
			admitted++
		case strings.Contains(fmt.Sprint(want), "(anyOf)"):
			summaries++
		}
	}
	if summaries < trials/20 || admitted < trials/20 {
		t.Errorf("only %d anyOf summaries and %d admitted templates", summaries, admitted)
	}
}

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// Expand must succeed exactly where the server would take the result under the strict schema.
func TestExpandAgreesWithTheStrictSchema(t *testing.T) {
	strict, random, passed := serverFor(t, "strict"), rand.New(rand.NewPCG(2, 2)), 0
	for range trials {
		values := map[string]string{}
		for _, name := range []string{"A", "B"} {
			values[name] = pick(random, "a", "aa", "ab", ".", "7", "1s", "10.0.0.1", "$(A)", "zqz", "ZQZ..", strings.Repeat("zqz", 9))
		}
		obj := randomChecks(t, random, func() string { return randomText(random) })
		want, complete := modelExpansion(obj, values)
		if obj.Spec.Literal != nil {
			continue
		}
		got, errs := ExpandChecks(obj, ChecksExpandOptions{Lookup: lookupIn(values)})
		if faults := strict(want); (len(errs) == 0) != (complete && len(faults) == 0) {
			t.Fatalf("%s with %v: Expand says %v, and the server %v", show(obj), values, errs, faults)
		}
		if len(errs) == 0 {
			passed++
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("%s with %v (-want +got):\n%s", show(obj), values, diff)
			}
		}
		for _, err := range errs {
			if all := fmt.Sprintf("%v %#v", err, *err); strings.Contains(strings.ToLower(all), "zqz") {
				t.Fatalf("%s with %v shows a value: %s", show(obj), values, all)
			}
		}
	}
	if passed < trials/10 || passed > trials*9/10 {
		t.Errorf("%d of %d passed, which tests one side only", passed, trials)
	}
}

// modelExpansion works on the JSON text, as no text or value here needs escaping.
func modelExpansion(obj *Checks, values map[string]string) (result *Checks, complete bool) {
	complete = obj.Spec.Dir == "" || obj.Spec.DirExpr == ""
	for _, match := range reference.FindAllString(obj.Spec.DirExpr, -1) {
		complete = complete && (match == "$$" || values[match[2:len(match)-1]] != "")
	}
	parts := strings.Split(show(obj), `"`)
	for i, part := range parts {
		parts[i] = reference.ReplaceAllStringFunc(part, func(match string) string {
			if match == "$$" {
				return "$"
			}
			if value, found := values[match[2:len(match)-1]]; found {
				return value
			}
			return match
		})
	}
	result = obj.DeepCopy()
	if err := json.Unmarshal([]byte(strings.Join(parts, `"`)), &result.Spec); err != nil {
		panic(err)
	}
	if result.Spec.Dir = obj.Spec.Dir; obj.Spec.DirExpr != "" {
		result.Spec.Dir, result.Spec.DirExpr = Path(result.Spec.DirExpr), ""
	}
	return result, complete
}

func show(obj *Checks) string {
	text, err := json.Marshal(obj.Spec)
	if err != nil {
		panic(err)
	}
	return string(text)
}
