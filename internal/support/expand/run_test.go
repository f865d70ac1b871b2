package expand

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"pgregory.net/rapid"
)

func wantErrors(t *testing.T, errs field.ErrorList, want ...string) {
	t.Helper()
	var got []string
	for _, err := range errs {
		got = append(got, err.Error())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("errors differ (-want +got):\n%s", diff)
	}
}

func TestScopesBehaveAsAStackOfMaps(t *testing.T) {
	names := rapid.SampledFrom(strings.Split("abcdefgh", ""))
	rapid.Check(t, func(t *rapid.T) {
		outside := map[string]string{"a": "outside"}
		run := Begin(lookupIn(outside))
		defer run.End()
		var within func(visible map[string]string, depth int)
		within = func(visible map[string]string, depth int) {
			defer run.Root().OpenScope().Close()
			for i := range rapid.IntRange(0, indexedVariables).Draw(t, "entries") {
				name, value := names.Draw(t, "defined"), fmt.Sprint(depth, i)
				run.Root().Define(name).Set(value)
				visible[name] = value
				if depth < 3 && rapid.IntRange(0, 7).Draw(t, "nest") == 0 {
					within(maps.Clone(visible), depth+1)
				}
				name = names.Draw(t, "used")
				want, defined := visible[name]
				if got, found, _ := run.find(name); found != defined || got != want {
					t.Fatalf("%s is %q (%v), want %q (%v)", name, got, found, want, defined)
				}
			}
		}
		within(maps.Clone(outside), 0)
	})
}

func TestDoublingStopsAtTheLimitInBoundedMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run := Begin(lookupIn(map[string]string{"A": "x"}))
	defer run.End()
	for i := range 1000 {
		at := run.Root().Field("env").Index(i)
		definition := at.Define("A")
		definition.Set(at.Expand("$(A)$(A)", Secret))
	}
	runtime.ReadMemStats(&after)
	wantErrors(t, run.Errors(nil), `env[20]: Invalid value: "$(A)$(A)": the expanded value is over the limit of 1 MiB`)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestLimitsAreExact(t *testing.T) {
	run := Begin(lookupIn(map[string]string{"MIB": strings.Repeat("x", 1<<20)}))
	defer run.End()
	for i, template := range []string{"$(MIB)", "$(MIB)x", "$(MIB)", "$(MIB)", "", "$$", "$(MIB)"} {
		run.Root().Field("args").Index(i).Expand(template, Lenient)
	}
	wantErrors(t, run.Errors(nil),
		`args[1]: Invalid value: "$(MIB)x": the expanded value is over the limit of 1 MiB`,
		`args[5]: Invalid value: "$$": the object's expanded values are over the limit of 3 MiB`)
}

func TestLookupIsNotAskedPastTheLimit(t *testing.T) {
	calls, value := 0, strings.Repeat("x", 1<<20)
	expandAlone(strings.Repeat("$(A)", 1000), func(string) (string, bool) {
		calls++
		return value, true
	})
	if calls != 2 {
		t.Errorf("%d calls, want 2", calls)
	}
}

func TestAFailedEntryIsReportedOnce(t *testing.T) {
	run := Begin(nil)
	defer run.End()
	root := run.Root()
	Resolve(root.Field("env").Index(0).Define("A"), new(int), func(*field.Path, *int) (string, bool, error) {
		return "", false, errors.New("access denied")
	})
	root.Field("user").Expand("$(A)", Strict)
	root.Field("other").Expand("$(B)$(C)$(B)", Strict)
	root.Field("sound").Expand("$$", Strict)
	wantErrors(t, run.Errors(field.ErrorList{
		field.Invalid(field.NewPath("user"), "$(A)", "bad"),
		field.Invalid(nil, "object", "bad"),
		field.Invalid(field.NewPath("sound"), "$", "bad"),
	}),
		"env[0]: Internal error: access denied",
		`other: Invalid value: "$(B)$(C)$(B)": no variable is defined for $(B), $(C)`,
		`sound: Invalid value: "$$": bad (after expansion)`)
}

func TestErrorsShowTemplatesAndNoValues(t *testing.T) {
	run := Begin(lookupIn(map[string]string{"A": "secret"}))
	defer run.End()
	spec, path := run.Root().Field("spec"), field.NewPath("spec")
	spec.Field("labels").Key("k").Expand("x$(A)", Lenient)
	spec.Into("dirExpr", "dir").Expand("/$(A)", Strict)
	spec.Field("value").Expand("secret", Secret)
	spec.Field("escaped").Expand("$$ecret", Secret)
	spec.Field("unclosed").Expand("$(ecret", Secret)
	spec.Field("unknown").Expand("$(ecret)", Secret)
	spec.Field("built").Expand("x$(A)", Secret)
	wantErrors(t, run.Errors(field.ErrorList{
		field.Invalid(path.Child("unclosed"), "$(ecret", "bad"),
		field.Invalid(path.Child("unknown"), "$(ecret)", "bad"),
		field.Invalid(path.Child("built"), "xsecret", "bad"),
		field.Invalid(nil, "", `"spec.built" must validate all the schemas (allOf)`),
		field.Invalid(path.Child("labels", "k"), "xsecret", "from the schema"),
		field.Invalid(path.Child("labels").Key("k"), "xsecret", "from a rule"),
		field.Invalid(path.Child("labels", "[k]"), "xsecret", "from a fieldPath"),
		field.TooLong(path.Child("dir"), "/secret", 3),
		field.Invalid(path.Child("value"), "secret", "bad"),
		field.Invalid(path.Child("escaped"), "$ecret", "bad"),
		field.Duplicate(path.Child("set").Index(1), map[string]any{"a": "secret"}),
	}),
		"spec.unclosed: Invalid value: bad",
		"spec.unknown: Invalid value: bad",
		`spec.built: Invalid value: "x$(A)": bad (after expansion)`,
		`spec.labels[k]: Invalid value: "x$(A)": from the schema (after expansion)`,
		`spec.labels[k]: Invalid value: "x$(A)": from a rule (after expansion)`,
		`spec.labels[k]: Invalid value: "x$(A)": from a fieldPath (after expansion)`,
		`spec.dirExpr: Too long: may not be more than 3 bytes (expanded from "/$(A)")`,
		"spec.value: Invalid value: bad",
		"spec.escaped: Invalid value: bad",
		"spec.set[1]: Duplicate value")
}

func TestErrorsNameTheVariableThatWasMissing(t *testing.T) {
	run := Begin(lookupIn(map[string]string{"A": "$(SECRET)"}))
	defer run.End()
	root := run.Root()
	root.Field("name").Expand("$(A)-$$(B)-$(N)", Lenient)
	root.Field("long").Expand("$(N)", Lenient)
	root.Field("known").Expand("$(A)", Lenient)
	root.Field("literal").Expand("x", Lenient)
	wantErrors(t, run.Errors(field.ErrorList{
		field.Invalid(field.NewPath("name"), "", "bad"),
		field.TooLong(field.NewPath("long"), "", 3),
		field.Invalid(field.NewPath("known"), "", "bad"),
		field.Invalid(field.NewPath("literal"), "", "bad"),
	}),
		`name: Invalid value: "$(A)-$$(B)-$(N)": bad (after expansion; no variable is defined for $(N))`,
		`long: Too long: may not be more than 3 bytes (expanded from "$(N)"; no variable is defined for $(N))`,
		`known: Invalid value: "$(A)": bad (after expansion)`,
		`literal: Invalid value: "x": bad`)
}

func TestMirror(t *testing.T) {
	document := map[string]any{"a": "$(A)", "steps": []any{map[string]any{"dirExpr": "$(A)", "argsExpr": []any{"x", "$$"}}}}
	run := Begin(lookupIn(map[string]string{"A": ""}))
	defer run.End()
	run.Root().Field("a").Expand("$(A)", Lenient)
	run.Root().Field("absent").Field("b").Expand("", Lenient)
	item := run.Root().Field("steps").Index(0)
	item.Into("dirExpr", "dir").Expand("$(A)", Strict)
	args := item.Into("argsExpr", "args")
	args.Index(0).Expand("x", Strict)
	args.Index(1).Expand("$$", Strict)
	run.Mirror(document)
	want := map[string]any{"a": "", "steps": []any{map[string]any{"dir": "", "args": []any{"x", "$"}}}}
	if diff := cmp.Diff(want, document); diff != "" {
		t.Error(diff)
	}
}
