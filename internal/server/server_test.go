package server

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/yaml"
)

const lampCRD = `
spec:
  group: example.com
  names: {kind: Lamp}
  scope: Namespaced
  versions:
  - name: v1
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - rule: "!has(self.metadata.generateName) || self.metadata.name.endsWith('xxxxx') && size(self.metadata.name) <= 63"
        properties:
          spec:
            type: object
            required: [watts]
            properties:
              watts: {type: integer, maximum: 100, default: 40}
              socket: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
          status:
            type: object
            properties:
              hours: {type: integer, minimum: 0}
`

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestStrategy(t *testing.T) {
	crd := parse[apiextensionsv1.CustomResourceDefinition](t, lampCRD)
	r, err := New(&crd, "v1")
	if err != nil {
		t.Fatal(err)
	}
	create := func(_, obj map[string]any) (field.ErrorList, error) { return r.Create(obj) }
	const old = "{metadata: {name: a, namespace: hall}, spec: {watts: 200, socket: E27}}"
	for name, c := range map[string]struct {
		call func(old, obj map[string]any) (field.ErrorList, error)
		obj  string
		want []string
	}{
		"null takes the default, status is dropped": {create, "{metadata: {name: a}, spec: {watts: null, x: 1}, status: {hours: -1}}", nil},
		"a long generateName is cut":                {create, "{metadata: {generateName: " + strings.Repeat("a", 70) + "}}", nil},
		"a stated kind is checked":                  {create, "{kind: Bulb, metadata: {name: a}}", []string{"kind"}},
		"create does not ratchet":                   {create, old, []string{"spec.watts"}},
		"update ratchets and sees the old value":    {r.Update, "{metadata: {name: a}, spec: {watts: 200, socket: E14}}", []string{"spec.socket"}},
		"status update ignores spec":                {r.UpdateStatus, "{metadata: {name: a}, spec: {watts: 300}, status: {hours: -1}}", []string{"status.hours"}},
	} {
		t.Run(name, func(t *testing.T) {
			args := []map[string]any{parse[map[string]any](t, old), parse[map[string]any](t, c.obj)}
			errs, err := c.call(args[0], args[1])
			if err != nil {
				t.Fatal(err)
			}
			if !slices.EqualFunc(errs, c.want, func(e *field.Error, path string) bool { return e.Field == path }) {
				t.Errorf("got %v, want errors at %v", errs, c.want)
			}
			if diff := cmp.Diff([]map[string]any{parse[map[string]any](t, old), parse[map[string]any](t, c.obj)}, args); diff != "" {
				t.Errorf("the arguments changed:\n%s", diff)
			}
		})
	}
	if _, err := r.Create(parse[map[string]any](t, "{metadata: {name: 1}}")); err == nil {
		t.Error("a number as the name was decoded")
	}
}
