package difftest

import (
	"cmp"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/internal/support/objectmeta"
)

const noteCRD = `
spec:
  group: example.com
  names: {kind: Note}
  scope: Cluster
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object}
          text: {type: string, minLength: 3}
          size:
            type: integer
            default: 2
            x-kubernetes-validations:
            - {rule: self != 41, message: reserved}
            - {rule: self >= oldSelf, message: shrinks}
            - {rule: self == self}
`

type note struct {
	Meta metav1.ObjectMeta `json:"metadata"`
	Text string            `json:"text,omitempty"`
	Size int64             `json:"size,omitempty"`
}

// A fault is one way in which the validator below is wrong.
type fault string

const (
	countsBytes      fault = "counts bytes"
	missesRule       fault = "misses a rule"
	neverRatchets    fault = "never ratchets"
	ignoresDefault   fault = "ignores the default"
	changesArgument  fault = "changes its argument"
	wrongDefaultFunc fault = "sets another default"
	panics           fault = "panics"
)

func (f fault) validate(old, obj *note) (errs field.ErrorList) {
	size := func(n *note) int64 {
		if f == ignoresDefault {
			return n.Size
		}
		return cmp.Or(n.Size, 2)
	}
	if old == nil {
		errs = objectmeta.CreateErrors(&obj.Meta, false)
	} else {
		errs = objectmeta.UpdateErrors(&old.Meta, &obj.Meta, false)
	}
	for _, err := range errs {
		if err.Type == field.ErrorTypeRequired || err.Type == field.ErrorTypeTooLong || err.Type == field.ErrorTypeNotSupported {
			errs = append(errs, field.Invalid(nil, nil, rulesBlocked+" because the object was invalid; correct the existing errors to complete validation"))
		}
	}
	rulesRun, ratchets := !mentions(errs, rulesBlocked), old != nil && f != neverRatchets
	length := utf8.RuneCountInString(obj.Text)
	if f == countsBytes {
		length = len(obj.Text)
	}
	if length > 0 && length < 3 && (!ratchets || old.Text != obj.Text) {
		errs = append(errs, field.Invalid(field.NewPath("text"), "", "text in body should be at least 3 chars long"))
	}
	if rulesRun && size(obj) == 41 && f != missesRule && (!ratchets || size(old) != 41) {
		errs = append(errs, field.Invalid(field.NewPath("size"), "", "reserved"))
	}
	if rulesRun && old != nil && size(obj) < size(old) {
		errs = append(errs, field.Invalid(field.NewPath("size"), "", "shrinks"))
	}
	if f == changesArgument {
		obj.Size = size(obj)
	} else if f == panics && obj.Size < 0 {
		panic("negative")
	}
	return errs
}

func (f fault) explore(t *testing.T, options Options) Report {
	t.Helper()
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if err := yaml.Unmarshal([]byte(noteCRD), crd); err != nil {
		t.Fatal(err)
	}
	report, err := NewKind(crd, "v1", Funcs[note]{
		Create: func(obj *note) field.ErrorList { return f.validate(nil, obj) },
		Update: f.validate,
		Default: func(obj *note) {
			if obj.Size == 0 {
				obj.Size = map[bool]int64{false: 2, true: 3}[f == wrongDefaultFunc]
			}
		},
	}).Explore(options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestExactValidatorAgrees(t *testing.T) {
	report := fault("").explore(t, Options{Seed: 1, Walks: 60})
	for _, d := range report.Disagreements {
		t.Errorf("%s\n%s", d.Request, d.Difference)
	}
	if gaps := report.Rules.Gaps(); len(gaps) != 1 || !strings.Contains(gaps[0], "self == self") {
		t.Errorf("the gaps are %q, want only the rule that cannot fail", gaps)
	}
}

func TestFaultsAreFoundAndShrunk(t *testing.T) {
	for _, f := range []fault{countsBytes, missesRule, neverRatchets, ignoresDefault, changesArgument, wrongDefaultFunc, panics} {
		t.Run(string(f), func(t *testing.T) {
			found := f.explore(t, Options{Seed: 1, Walks: 60}).Disagreements
			if len(found) == 0 {
				t.Fatal("no disagreement")
			}
			if r := found[0].Request; r.New["text"] != nil && r.New["size"] != nil {
				t.Errorf("one field would do:\n%s", r)
			}
		})
	}
}

func TestSeedDecidesRequests(t *testing.T) {
	requests := func(seed uint64) (all []Request) {
		fault("").explore(t, Options{Seed: seed, Walks: 10, Visit: func(r Request, _ Outcome) { all = append(all, r) }})
		return all
	}
	if first := requests(1); !reflect.DeepEqual(first, requests(1)) || reflect.DeepEqual(first, requests(2)) {
		t.Error("the requests must be the same for one seed, and others for another")
	}
}
