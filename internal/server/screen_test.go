package server

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"
)

const screenedCRD = `
spec:
  group: example.com
  names: {kind: Sieve}
  scope: Cluster
  versions:
  - name: v1
    subresources: {scale: {specReplicasPath: .spec.narrow, statusReplicasPath: .status.replicas}}
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations: [{rule: "!has(self.spec.flag) || self.spec.flag == (self.metadata.name == 'a')"}]
        properties:
          spec:
            type: object
            minProperties: 1
            properties:
              flag: {type: boolean}
              text: {type: string, minLength: 1, maxLength: 2}
              word: {type: string, pattern: '^[a-z]+$', nullable: true}
              choice: {type: string, enum: [a, "1"], nullable: true}
              level: {type: integer, enum: [1, 3]}
              count: {type: integer, minimum: 1, maximum: 2}
              open: {type: integer, minimum: 1, exclusiveMinimum: true, multipleOf: 2}
              odd: {type: integer, minimum: 1.5, maximum: 1e19}
              narrow: {type: integer, format: int32}
              ratio: {type: number, maximum: 2, x-kubernetes-validations: [{rule: self != 1.0}]}
              wait: {type: string, format: duration, x-kubernetes-validations: [{rule: "self < duration('1m')"}]}
              either: {x-kubernetes-int-or-string: true, x-kubernetes-validations: [{rule: self != 1 && self != 'a'}]}
              frozen: {type: string, x-kubernetes-validations: [{rule: self != oldSelf}]}
              first: {type: string, x-kubernetes-validations: [{rule: "oldSelf.hasValue() || self != 'a'", optionalOldSelf: true}]}
              any: {x-kubernetes-preserve-unknown-fields: true}
              list: {type: array, minItems: 1, maxItems: 2, items: {type: string, x-kubernetes-validations: [{rule: self != 'ab'}]}}
              set: {type: array, x-kubernetes-list-type: set, items: {type: integer}, x-kubernetes-validations: [{rule: "self != [2, 1]"}]}
              table:
                type: object
                maxProperties: 1
                additionalProperties: {type: integer, x-kubernetes-validations: [{rule: 6 / self > 2}]}
              pairs:
                type: array
                x-kubernetes-validations: [{rule: "self.all(p, !has(p.b) || p.a != p.b)"}]
                items: {type: object, required: [a], properties: {a: {type: string}, b: {type: string, default: a}}}
              one: {type: object, oneOf: [{required: [a]}, {required: [b]}], properties: {a: {type: string}, b: {type: string}}}
              inner:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-validations: [{rule: self.kind != 'a'}]
                properties: {apiVersion: {type: string}, kind: {type: string}}
`

var (
	sampleStrings  = []any{"", "a", "ab", "abc", "1", "éé", "1s", "2m"}
	sampleIntegers = []any{int64(-1), int64(0), int64(1), int64(2), int64(3), int64(4), int64(1 << 31)}
	sampleOthers   = []any{nil, true, false, 1.5, 2.5, []any{}, map[string]any{}}
)

// randomValue mostly has the shape of the schema, and now and then any other.
func randomValue(random *rand.Rand, s *apiextensionsv1.JSONSchemaProps) any {
	pick := func(values []any) any { return runtime.DeepCopyJSONValue(values[random.IntN(len(values))]) }
	switch {
	case random.IntN(8) == 0:
	case s.Type == "string":
		return pick(sampleStrings)
	case s.Type == "integer":
		return pick(sampleIntegers)
	case s.Type == "array":
		list := make([]any, random.IntN(4))
		for i := range list {
			list[i] = randomValue(random, s.Items.Schema)
		}
		return list
	case s.Type == "object":
		object := map[string]any{}
		names := slices.Sorted(maps.Keys(s.Properties))
		for i := range random.IntN(3) {
			if s.AdditionalProperties != nil {
				object[strings.Repeat("k", i+1)] = randomValue(random, s.AdditionalProperties.Schema)
				continue
			}
			name := names[random.IntN(len(names))]
			property := s.Properties[name]
			object[name] = randomValue(random, &property)
		}
		return object
	}
	return pick(slices.Concat(sampleStrings, sampleIntegers, sampleOthers))
}

func TestScreenAgreesWithStrategy(t *testing.T) {
	crd := parse[apiextensionsv1.CustomResourceDefinition](t, screenedCRD)
	r, err := New(&crd, "v1")
	if err != nil {
		t.Fatal(err)
	}
	spec := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
	random := rand.New(rand.NewPCG(1, 2))
	accepted := map[string]bool{}
	for range 20000 {
		obj := map[string]any{"metadata": map[string]any{"name": []string{"a", "b", "a", "B"}[random.IntN(4)]}, "spec": randomValue(random, &spec)}
		prepared, err := r.PrepareCreate(obj)
		if err != nil {
			continue
		}
		u := &unstructured.Unstructured{Object: prepared.Object}
		errs := rest.ValidateCreate(t.Context(), u, r.strategy)
		if got := r.screen().accepts(t.Context(), u); got != (len(errs) == 0) {
			t.Fatalf("the screen says %v to %v, and the strategy %v", got, u.Object, errs)
		}
		if fields, _ := u.Object["spec"].(map[string]any); len(errs) == 0 {
			for name := range fields {
				accepted[name] = true
			}
		}
	}
	for name := range spec.Properties {
		if !accepted[name] && name != "odd" {
			t.Errorf("no valid object had %s", name)
		}
	}
}

func TestScreenLeavesCostlyObjectsToTheStrategy(t *testing.T) {
	crd := parse[apiextensionsv1.CustomResourceDefinition](t, `
spec:
  group: example.com
  names: {kind: Sieve}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          texts: {type: array, items: {type: string, x-kubernetes-validations: [{rule: self.contains(self)}]}}`)
	r, err := New(&crd, "v1")
	if err != nil {
		t.Fatal(err)
	}
	// The value is short enough to be remembered, and costs about 2,500 each time.
	for copies, wantErrors := range map[int]int{100: 0, 5000: 1} {
		obj := parse[map[string]any](t, "{apiVersion: example.com/v1, kind: Sieve, metadata: {name: a}}")
		obj["texts"] = slices.Repeat([]any{strings.Repeat("x", 500)}, copies)
		if errs := r.Submit(nil, obj).Errors; len(errs) != wantErrors {
			t.Errorf("%d copies give %v", copies, errs)
		}
	}
}
