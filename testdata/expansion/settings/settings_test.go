package settings

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func lookup(name string) (string, bool) {
	value, found := map[string]string{"LEVEL": "info", "HOST": "pg", "UP": "../S3CRET", "NONE": "none", "EMPTY": ""}[name]
	return value, found
}

var options = SettingsExpandOptions{
	Lookup:     lookup,
	ResolveVar: func(_ *field.Path, entry *Var) (string, bool, error) { return "from" + *entry.ValueFrom, true, nil },
}

func TestLoadExpanded(t *testing.T) {
	const text = `
vars: [{name: DB, valueFrom: file}]
url: pg://$(HOST)/$(DB)
outputs: [{dirExpr: out/$(HOST)}, {dir: $(HOST)}]
headers: {a.b: $(HOST)}
`
	want := &Settings{
		Vars: []Var{{Name: "DB", ValueFrom: new("file")}}, URL: "pg://pg/fromfile", Level: "info", Retries: 3,
		Outputs: []Output{{Dir: "out/pg"}, {Dir: "$(HOST)"}}, Headers: map[string]Header{"a.b": "pg"},
	}
	got, err := LoadSettingsExpanded([]byte(text), options)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	if got, err = LoadSettings([]byte(text)); err != nil || got.URL != "pg://$(HOST)/$(DB)" {
		t.Errorf("LoadSettings gives %+v and %v, want the templates", got, err)
	}
}

func TestProblems(t *testing.T) {
	for name, test := range map[string]struct {
		text, want string
		loads      bool
	}{
		"each at its line": {
			text: "url: $(UP)\noutputs:\n- dir: a\n- dirExpr: $(UP)\ntags:\n- pg\n- $(HOST)\nheaders:\n  a.b: $(EMPTY)\nlevel: $(NOPE)\n",
			want: `line 1:6: url: Invalid value: "$(UP)": url in body should match '^[a-z:/]+$' (after expansion)
line 4:12: outputs[1].dirExpr: Invalid value: "$(UP)": must not contain '..' (after expansion)
line 7:3: tags[1]: Duplicate value: "$(HOST)": (after expansion)
line 9:8: headers[a.b]: Invalid value: "$(EMPTY)": headers.a.b in body should be at least 1 chars long (after expansion)
line 10:8: level: Invalid value: "$(NOPE)": no variable is defined for $(NOPE)`,
		},
		"an empty result":  {text: "url: $(EMPTY)\n", want: `line 1:6: url: Invalid value: "$(EMPTY)": url in body should match '^[a-z:/]+$' (after expansion)`},
		"a rule":           {text: "url: $(NONE)\n", want: `line 1:1: Invalid value: retries need a URL`},
		"an explicit zero": {text: "url: $(NONE)\nretries: 0\n", loads: true},
		"an unknown field": {text: "url: $(HOST)\nulr: x\n", want: `line 2:1: ulr: unknown field "ulr"; did you mean "url"?`, loads: true},
	} {
		t.Run(name, func(t *testing.T) {
			value, err := LoadSettingsExpanded([]byte(test.text), options)
			got := ""
			if err != nil {
				got = err.Error()
			}
			if got != test.want || (value != nil) != test.loads {
				t.Errorf("got %+v and\n%s\nwant\n%s", value, got, test.want)
			}
		})
	}
}

func TestUnexportedType(t *testing.T) {
	if got, err := LoadPrivateExpanded([]byte("text: $(HOST)"), PrivateExpandOptions{Lookup: lookup}); err != nil || *got != (private{"pg"}) {
		t.Errorf("got %+v and %v", got, err)
	}
}
