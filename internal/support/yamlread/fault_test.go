package yamlread

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func printFaults(faults []Fault) string {
	var lines []string
	for _, f := range faults {
		lines = append(lines, fmt.Sprintf("%d:%d %s %s", f.Pos.Line, f.Pos.Column, f.Path, f.Message))
	}
	return strings.Join(lines, "\n")
}

func TestFaults(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"repeated key":            {"a:\n- b: 1\n  b: 1\n", "3:3 a[0].b duplicate field, also set on line 2"},
		"repeated after a merge":  {"a: {<<: {b: 0}, b: 1, b: 2}", "1:23 a.b duplicate field"},
		"keys that become equal":  {"on: 1\n\"true\": 2\n", "2:1 true duplicate field"},
		"repeated in JSON":        {"{}\n{\"é\": {\"b\": 1, \"b\": 2}}", "2:16 é.b duplicate field"},
		"merge over a key":        {"a: 1\n<<: {a: 2}\n", `1:1 a duplicate field: the "<<" on line 2 replaces`},
		"in a later document":     {"a: 1\r\n---\r\n\r\nb: 1\r\nb: 2\r\n", "5:1 b duplicate field, also set on line 4"},
		"text after the end":      {"a: 1\n...\nb: 2\n", "3:1 <nil> the document has ended"},
		"first line indented":     {"  a: 1\nb: 2\n", "2:1 <nil> the document has ended"},
		"text on a separator":     {"a: 1\n--- b: 2\n", "2:1 <nil> only a comment may follow"},
		"bad indentation":         {"a:\n  b:\n    c: 1\n    d: 2\n   e: 3\n", "5:4 <nil> invalid YAML: did not find expected key"},
		"missing colon":           {"a: 1\nb\n\nc: 2\n", "2:1 <nil> invalid YAML: could not find expected ':'"},
		"unclosed quote":          {"a: 1\nb: \"x\nc: 2\n", "2:1 <nil> invalid YAML: found unexpected end"},
		"unclosed bracket":        {"a: 1\nb: [x\nc: 2\n", "2:1 <nil> invalid YAML: did not find expected ',' or ']'"},
		"tab":                     {"a:\n  b: 1\n\tc: 2\n", "3:1 <nil> invalid YAML: found a tab"},
		"tab as indentation":      {"---\na: 1\n---\na:\n\tb: 1\n", "5:1 <nil> invalid YAML: found character that cannot start any token; line 5 is indented with a tab"},
		"no-break space":          {"a:\u00a01\nb: 2\n", "2:1 <nil> invalid YAML: mapping values are not allowed in this context; line 1 has a no-break space"},
		"Markdown fence":          {"```yaml\na: 1\n```\n", "1:1 <nil> invalid YAML: found character that cannot start any token; line 1 is a Markdown fence"},
		"comment above JSON":      {"// note\n{\n  \"a\": 1\n}", `3:3 <nil> invalid YAML: mapping values are not allowed in this context; line 1 starts with "//"`},
		"template line":           {"a: 1\n{{- if .b }}\nb: 2\n", "2:1 <nil> invalid YAML: could not find expected ':'; line 2 is a template"},
		"unknown anchor":          {"a: 1\nb: *x\n", "2:4 <nil> invalid YAML: unknown anchor 'x'"},
		"Latin-1":                 {"a: 1\nb: caf\xe9 noir\n", "2:7 <nil> invalid YAML: invalid trailing UTF-8 octet; save the file as UTF-8"},
		"UTF-16":                  {"\xff\xfea\x00:\x00 \x001\x00\n\x00", "1:1 <nil> invalid YAML: incomplete UTF-16 character; save the file as UTF-8"},
		"template":                {"a: {{ .Values.a }}\n", "1:5 a an object cannot be a field name"},
		"infinity":                {"a: [.inf]", "1:5 a[0] .inf has no JSON form"},
		"missing comma in JSON":   {"{\n  \"a\": 1\n  \"b\": 2\n}", "3:3 <nil> invalid JSON: invalid character"},
		"third JSON value broken": {"{}\n{}\n{\"a\" 1}", "3:6 <nil> invalid JSON"},
		"large YAML":              {"a: 1\n---\nb: " + strings.Repeat("x", MaxDocumentBytes), "3:1 <nil> the document is larger than 16 MiB"},
		"large JSON":              {`{"a": "` + strings.Repeat("x", MaxDocumentBytes) + `"}`, "1:1 <nil> the document is larger than 16 MiB"},
		"deep YAML":               {"a: " + nested(MaxDocumentDepth, ""), "1:10003 <nil> the document is nested more than 10000"},
		"very deep JSON":          {`{"a": ` + nested(1e6, "") + "}", "1:1 <nil> the document is nested more than 10000"},
		"deep through an alias":   {"a: &x " + nested(6000, "") + "\nb: " + nested(6000, "*x"), "2:6004 <nil> the document is nested more than 10000"},
	} {
		t.Run(name, func(t *testing.T) {
			_, faults := readAll(t, c.text)
			if got := printFaults(faults); len(faults) != 1 || !strings.HasPrefix(got, c.want) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func nested(depth int, core string) string {
	return strings.Repeat("[", depth) + core + strings.Repeat("]", depth)
}

func TestNestingAtTheLimitIsRead(t *testing.T) {
	for _, format := range []string{"a: %s", `{"a": %s}`} {
		if roots, faults := readAll(t, fmt.Sprintf(format, nested(MaxDocumentDepth-1, ""))); len(roots) != 1 {
			t.Errorf("%s: %s", format, printFaults(faults))
		}
	}
}

// aliasTower has 9^levels leaves.
func aliasTower(levels int, format string) string {
	text := "l0: &l0 {a: b}\n"
	for i := 1; i <= levels; i++ {
		text += fmt.Sprintf("l%d: &l%d "+format+"\n", i, i, strings.Repeat(fmt.Sprintf("*l%d,", i-1), 9))
	}
	return text
}

func TestAliasBombsAreRefusedInLittleMemory(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"lists":                {aliasTower(40, "[%s]"), "aliases expand the document"},
		"merges":               {aliasTower(40, "{<<: [%s]}"), "aliases expand the document"},
		"one long string":      {"a: &x " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*x,", 1000) + "]", "aliases expand the document"},
		"too much for kubectl": {aliasTower(5, "[%s]"), "excessive aliasing"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, faults := readAll(t, c.text)
		runtime.ReadMemStats(&after)
		if got := printFaults(faults); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4<<20 {
			t.Errorf("%s: allocated %d bytes", name, allocated)
		}
	}
}

func TestExplain(t *testing.T) {
	roots, _ := readAll(t, `metadata:
  labels:
    ok: fine
    room: back yard
spec:
  a: {b: 1}
  a.b: {c: 2}
  list:
  - x: off
`)
	spec := field.NewPath("spec")
	for _, c := range []struct {
		err  *field.Error
		want string
	}{
		{field.Required(spec.Child("missing"), ""), "spec.missing 5:1 Required value"},
		{field.Required(spec.Child("list").Index(0).Child("y"), ""), "spec.list[0].y 9:5 Required value"},
		{field.Forbidden(spec.Child("a.b", "c"), ""), "spec.a.b.c 7:12 Forbidden"},
		{field.Forbidden(spec.Key("a.b"), ""), "spec[a.b] 7:3 Forbidden"},
		{field.Forbidden(spec.Child("[a]", "b"), ""), "spec.[a].b 6:10 Forbidden"},
		{field.Forbidden(nil, "no"), " 1:1 Forbidden: no"},
		{field.Invalid(field.NewPath("metadata", "labels"), "back yard", "no"), `metadata.labels 4:11 Invalid value: "back yard": no`},
		{field.Invalid(nil, "", `"spec.list" must not validate the schema (not)`), `spec.list 8:3 Invalid value: "": "spec.list" must not validate the schema (not)`},
		{field.TypeInvalid(field.NewPath("spec.list[0].x"), "boolean", `must be of type string: "boolean"`),
			`spec.list[0].x 9:8 Invalid value: "boolean": must be of type string: "boolean"; write "off" in quotes`},
	} {
		path, pos, message := roots[0].Explain(c.err)
		if got := fmt.Sprintf("%s %d:%d %s", path, pos.Line, pos.Column, message); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestCheckTypeFindsEveryFault(t *testing.T) {
	type settings struct {
		metav1.TypeMeta `json:",inline"`
		Port            uint8
		Hidden          string             `json:"-"`
		Names           map[string]*string `json:"names"`
		Key             []byte             `json:"key"`
		Waits           []metav1.Duration  `json:"waits"`
		Target          intstr.IntOrString `json:"target"`
		Free            any                `json:"free"`
		Pair            [2]int             `json:"pair"`
		Quoted          int                `json:"quoted,string"`
	}
	roots, _ := readAll(t, `kind: [a]
Port: 300
port: 1
Hidden: x
names: {a: 1.10, b: null}
key: not base64
waits: [1s, soon, 10, 0]
target: 1.5
free: {any: thing}
pair: [1, 2, 3]
quoted: "1"
`)
	want := `1:1 kind must be a string, not a list
2:7 Port must be an integer (uint8), not the number 300
3:1 port unknown field "port"; did you mean "Port"?
4:1 Hidden unknown field "Hidden"
5:12 names[a] must be a string, not the number 1.1; write "1.10" in quotes
6:6 key invalid value: illegal base64 data at input byte 3
7:13 waits[1] invalid value: time: invalid duration "soon"
7:19 waits[2] must be a string, not the number 10; quotes alone would not do: time: missing unit in duration "10"
7:23 waits[3] must be a string, not the number 0; write "0" in quotes
8:9 target must be an integer (int32), not the number 1.5
10:1 pair must have at most 2 items`
	if diff := cmp.Diff(want, printFaults(roots[0].CheckType(reflect.TypeFor[settings](), nil))); diff != "" {
		t.Error(diff)
	}
}
