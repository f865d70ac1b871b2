package server

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apiserver/pkg/registry/rest"
)

// keywordsByType are what random schemas are made of. Their bounds lie among
// the values that randomValue picks.
var keywordsByType = map[string][]string{
	"string": {
		"minLength: 2", "maxLength: 1", "maxLength: 2", "pattern: '^a'", "pattern: '[0-9]'", "enum: [a, '1', éé]",
		"format: duration", "format: byte", "format: hostname", "format: unheard", "default: a",
		"not: {enum: [ab]}", "anyOf: [{maxLength: 1}, {pattern: s}]", "allOf: [{minLength: 1}]",
		"rule: self != 'a'", "rule: size(self) != 2", "rule: int(self) > 0", "rule: self > duration('1m')",
		"{rule: \"oldSelf.orValue('ab') != self\", optionalOldSelf: true}", "rule: self != oldSelf",
	},
	"integer": {
		"minimum: 1", "maximum: 2", "minimum: -0.5", "maximum: 2147483647", "maximum: 2147483648", "multipleOf: 2",
		"{minimum: 0, exclusiveMinimum: true}", "{maximum: 3, exclusiveMaximum: true}", "format: int32", "format: int64",
		"enum: [1, 2]", "default: 1", "oneOf: [{minimum: 2}, {maximum: 3}]", "rule: self != 1", "rule: 4 / self < 3",
	},
	"number":  {"minimum: 1.5", "maximum: 2", "format: float", "multipleOf: 0.5", "rule: self != 2.0", "rule: self / 2.0 < 1.1"},
	"boolean": {"enum: [true]", "default: false", "rule: self"},
	"array": {
		"minItems: 1", "maxItems: 2", "x-kubernetes-list-type: set", "default: []", "enum: [[]]",
		"{x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]}",
		"rule: size(self) != 1", "rule: self[0] == self[0]", "rule: 'self.all(x, self.exists_one(y, x == y))'", "rule: self + self != self",
	},
	"object": {
		"required: [a]", "required: [b-c]", "minProperties: 1", "maxProperties: 1", "default: {}",
		"x-kubernetes-preserve-unknown-fields: true", "x-kubernetes-map-type: atomic", "not: {required: [namespace]}",
		"rule: has(self.a)", "rule: self.a == self.a", "rule: '!has(self.b__dash__c)'", "rule: '!has(self.__namespace__)'",
		"rule: 'self.all(k, k != \"kk\")'", "rule: size(self) < 2",
	},
}

// randomSchema may make a schema that the server refuses.
func randomSchema(t *testing.T, random *rand.Rand, depth int) map[string]any {
	types := slices.Sorted(maps.Keys(keywordsByType))
	if depth == 0 {
		types = []string{"string", "string", "integer", "integer", "number", "boolean"}
	} else if depth > 1 {
		types = []string{"array", "object"}
	}
	schemaType := types[random.IntN(len(types))]
	s := map[string]any{"type": schemaType, "nullable": random.IntN(5) == 0}
	switch {
	case schemaType == "array":
		s["items"] = randomSchema(t, random, depth-1)
	case schemaType == "object" && random.IntN(3) == 0:
		s["additionalProperties"] = randomSchema(t, random, depth-1)
	case schemaType == "object":
		s["properties"] = map[string]any{
			"a": randomSchema(t, random, 0), "b-c": randomSchema(t, random, depth-1), "namespace": randomSchema(t, random, 0),
		}
	}
	var rules []any
	for range random.IntN(3) {
		keywords := keywordsByType[schemaType]
		if keyword := parse[map[string]any](t, keywords[random.IntN(len(keywords))]); keyword["rule"] != nil {
			rules = append(rules, keyword)
		} else {
			maps.Copy(s, keyword)
		}
	}
	s["x-kubernetes-validations"] = rules
	return s
}

// The screen's only duty is never to accept what the strategy refuses.
func TestScreenAcceptsNothingInvalidUnderRandomSchemas(t *testing.T) {
	const schemas, objectsPerSchema = 400, 100
	random := rand.New(rand.NewPCG(3, 4))
	var accepted, refused int
	for tried := 0; tried < schemas; {
		encoded, err := json.Marshal(randomSchema(t, random, random.IntN(3)))
		if err != nil {
			t.Fatal(err)
		}
		crd := parse[apiextensionsv1.CustomResourceDefinition](t, `spec: {group: example.com, names: {kind: Sieve}, scope: Cluster,
  versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: `+string(encoded)+`}}}}]}`)
		refusals, err := SchemaErrors(&crd, crd.Spec.Versions[0])
		if err != nil {
			t.Fatal(err)
		}
		if len(refusals) > 0 {
			continue
		}
		tried++
		r, err := New(&crd, "v1")
		if err != nil {
			t.Fatal(err)
		}
		spec := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
		for range objectsPerSchema {
			prepared, err := r.PrepareCreate(map[string]any{"metadata": map[string]any{"name": "a"}, "spec": randomValue(random, &spec)})
			if err != nil {
				t.Fatal(err)
			}
			u := &unstructured.Unstructured{Object: prepared.Object}
			errs := rest.ValidateCreate(t.Context(), u, r.strategy)
			switch passes := r.screen().accepts(t.Context(), u); {
			case passes && len(errs) > 0:
				t.Fatalf("the screen accepts %#v under\n%s\nbut the strategy says %v", u.Object["spec"], encoded, errs)
			case passes:
				accepted++
			case len(errs) > 0:
				refused++
			}
		}
	}
	t.Logf("%d objects accepted by the screen, %d refused by both", accepted, refused)
	if min(accepted, refused) < schemas*objectsPerSchema/4 {
		t.Errorf("%d accepted and %d refused is too uneven to prove much", accepted, refused)
	}
}
