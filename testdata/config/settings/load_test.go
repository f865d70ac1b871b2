package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

func TestValues(t *testing.T) {
	defaults := Settings{Name: "a", MinWorkers: 1, MaxWorkers: 4, Cache: true, Log: Log{Level: "info"}}
	for text, change := range map[string]func(*Settings){
		"name: a":       func(*Settings) {},
		`{"name": "a"}`: func(*Settings) {},
		"\ufeff---\r\n# c\r\nname: a\r\n---\r\n# c":                     func(*Settings) {},
		"name: a\nminWorkers:\ncache: null\nlog: ~":                     func(*Settings) {},
		"name: a\nminWorkers: 0\ncache: no":                             func(s *Settings) { s.MinWorkers, s.Cache = 0, false },
		"name: a\nkind: any\nratio: 1":                                  func(s *Settings) { s.Kind, s.Ratio = "any", 1 },
		"name: a\ntls: {}":                                              func(s *Settings) { s.TLS = &TLS{Verify: new(true)} },
		"name: a\ntls: {verify: false}":                                 func(s *Settings) { s.TLS = &TLS{Verify: new(false)} },
		"name: a\nnamed: {x: {}}":                                       func(s *Settings) { s.Named = map[string]Log{"x": {Level: "info"}} },
		"name: a\nbackends: [&b {host: x}, {<<: *b, host: z, port: 8}]": func(s *Settings) { s.Backends = []Backend{{"x", 80}, {"z", 8}} },
	} {
		want := defaults
		change(&want)
		if got, err := LoadSettings([]byte(text)); err != nil || !reflect.DeepEqual(got, &want) {
			t.Errorf("%q gives %+v, %v; want %+v", text, got, err, want)
		}
	}
}

const manyProblems = `name: root
minWorkers: 9
minWorkers: 8
Cache: true
ratio: 2
log: {level: loud, levl: x}
backends:
- {host: a, port: 0}
- {host: a, port: 70000}
- port: 1
named: {a.b: {level: 1}}
timeout: 5ms
---
name: b
`

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		manyProblems: `line 1:1: Invalid value: the name is reserved
line 3:1: minWorkers: duplicate field, also set on line 2; keep only one
line 3:13: minWorkers: Invalid value: must not exceed 4
line 4:1: Cache: unknown field "Cache"; did you mean "cache"?
line 5:8: ratio: Invalid value: 2: failed rule: self / 2.0 < 1.0
line 6:14: log.level: Unsupported value: "loud": supported values: "debug", "info"
line 6:20: log.levl: unknown field "levl"; did you mean "level"?
line 8:19: backends[0].port: Invalid value: 0: backends[0].port in body should be greater than or equal to 1
line 9:3: backends[1]: Duplicate value: {"host":"a"}
line 9:19: backends[1].port: must be an integer (uint16), not the number 70000
line 10:3: backends[2].host: Required value
line 11:22: named[a.b].level: must be a string, not the number 1; write "1" in quotes
line 12:10: timeout: Invalid value: "5ms": must be at least 1s
line 14:1: a second document starts here, and a config file holds only one`,

		// Rules see defaults and explicit zeros.
		"name: a\nminWorkers: 0\nmaxWorkers: 0":               "line 3:13: maxWorkers: Invalid value: 0: maxWorkers in body should be greater than or equal to 1",
		"name: a\nbackends: [{host: a}, {host: b, port: 81}]": "line 2:1: backends: Invalid value: unlucky ports",
		// A rule that cannot read a value does not repeat its problem.
		"":                          "line 1:1: name: Required value",
		"name: a\nmaxWorkers: many": "line 2:13: maxWorkers: must be an integer (int32), not a string",
		"name: a\ntimeout: soon":    `line 2:10: timeout: invalid value: time: invalid duration "soon"`,
		"name: a\nbackends: [null]": `line 2:12: backends[0]: Invalid value: "null": backends[0] in body must be of type object: "null"`,

		// A map key is always in brackets.
		"name: a\nnamed: {a.b: {level: x}}": `line 2:22: named[a.b].level: Unsupported value: "x": supported values: "debug", "info"`,

		"- name: a":                 "line 1:1: must be an object, not a list",
		"name: a\n  b: c":           "line 2:3: invalid YAML: mapping values are not allowed in this context",
		`{"name":"a"} {"name":"b"}`: "line 1:14: a second document starts here, and a config file holds only one",
	} {
		if got, err := LoadSettings([]byte(text)); got != nil || err == nil || err.Error() != want {
			t.Errorf("%q gives %+v and\n%v\nwant\n%s", text, got, err, want)
		}
	}
}

func TestProblemsCanBeInspected(t *testing.T) {
	_, err := LoadSettings([]byte("name: a\nmaxWorkers: 0\nminWorkers: 0\ncach: true"))
	var all SettingsProblems
	if !errors.As(err, &all) || len(all) != 2 || !all[1].Unknown {
		t.Fatalf("got %v", err)
	}
	var first *SettingsProblem
	if !errors.As(err, &first) || first.Line != 2 || first.Column != 13 || first.Field != "maxWorkers" {
		t.Errorf("the first problem is %+v", first)
	}
	var cause *field.Error
	if !errors.As(err, &cause) || cause.Type != field.ErrorTypeInvalid {
		t.Errorf("the cause is %v", cause)
	}
}

func TestValueComesWithUnknownAndRepeatedFields(t *testing.T) {
	got, err := LoadSettings([]byte("name: a\nname: b\nCache: false"))
	var problems SettingsProblems
	if !errors.As(err, &problems) || len(problems) != 2 || !problems[0].Repeated || !problems[1].Unknown {
		t.Errorf("the error is %v", err)
	}
	if got == nil || got.Name != "b" || !got.Cache {
		t.Errorf("the value is %+v", got)
	}
}

func TestShapes(t *testing.T) {
	const valid = `{"level":"debug","metadata":{"name":"a","labels":{"b":"c"}},"memory":"1Gi","target":8,"since":"2020-02-03T04:05:06Z",` +
		`"key":"aGk=","address":"::1","pair":[1,2],"plugin":{"any":[1]},"env":[{"name":"A","value":"b"}],"retry":{"times":3},` +
		`"loose":{"level":"info"},"quoted":"7"}`
	got, err := LoadShapes([]byte(strings.Replace(valid, `{"level":"info"}`, `{"other":1}`, 1)))
	if encoded, _ := json.Marshal(got); err != nil || string(encoded) != valid {
		t.Errorf("got %s, %v", encoded, err)
	}

	_, err = LoadShapes([]byte(`metadata: {nmae: a}
memory: 1GB
target: true
address: nowhere
pair: [1, 2, 3]
env: [{name: A, value: 1}]
retry: {tims: 3}
quoted: 7`))
	var problems ShapesProblems
	errors.As(err, &problems)
	var fields []string
	for _, p := range problems {
		fields = append(fields, p.Field)
	}
	if got := strings.Join(fields, " "); got != "metadata.nmae memory target address pair env[0].value retry.tims quoted" {
		t.Errorf("got\n%v", err)
	}
}

func TestOneSlipIsOneProblem(t *testing.T) {
	_, err := LoadShapes([]byte("limits: {cpu: 0.5, memory: 1GB}"))
	var problems ShapesProblems
	if !errors.As(err, &problems) || len(problems) != 2 || problems[0].Field != "limits[cpu]" || problems[1].Field != "limits[memory]" ||
		!strings.HasSuffix(problems[0].Message, `write "0.5" in quotes`) {
		t.Errorf("got\n%v", err)
	}
}

func TestVariablesAreNotShown(t *testing.T) {
	_, err := LoadSecretsExpanded([]byte("jobs: {a: {env: [{name: A, value: Hunter2}, {name: B, value: 98765}]}}"), SecretsExpandOptions{})
	var problems SecretsProblems
	if !errors.As(err, &problems) || len(problems) != 3 {
		t.Fatalf("got %v", err)
	}
	for _, p := range problems {
		if shown := fmt.Sprint(p, p.Unwrap()); strings.Contains(shown, "Hunter2") || strings.Contains(shown, "98765") {
			t.Errorf("a value is shown in %s", shown)
		}
	}
}

// Rules run on values of any type, and must not trip over them.
func FuzzLoad(f *testing.F) {
	for _, name := range strings.Fields("name minWorkers cache ratio log tls backends named timeout") {
		for _, value := range strings.Fields(`null 1 1.5 1e300 x true [] [1] [null] [[]] [{}] [{"host":[]},{"port":{}}] {} {"level":{}} {"a":null}`) {
			f.Add("{name: a, " + name + ": " + value + "}")
		}
	}
	f.Add(manyProblems)
	f.Fuzz(func(t *testing.T, text string) {
		value, err := LoadSettings([]byte(text))
		var problems SettingsProblems
		if err != nil && !errors.As(err, &problems) {
			t.Fatalf("the error is a %T", err)
		}
		fatal := false
		for _, p := range problems {
			fatal = fatal || !p.Unknown && !p.Repeated
		}
		if fatal != (value == nil) {
			t.Errorf("got %+v with %v", value, err)
		}
	})
}
