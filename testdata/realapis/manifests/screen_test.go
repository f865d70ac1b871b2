package manifests

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crdwright/crdwright/internal/server"
)

// Submit has a fast path for valid objects, and Create is the server's code
// alone. Routes made of pieces of the examples get past the schema to the rules.
func TestFastPathAgreesWithTheServerOnRoutes(t *testing.T) {
	const runs = 4000
	text, err := os.ReadFile(gatewayPath(t, "config", "crd", "standard", routeCRDFile))
	check(t, err)
	var crd apiextensionsv1.CustomResourceDefinition
	check(t, yaml.Unmarshal(text, &crd))
	resource, err := server.New(&crd, "v1")
	check(t, err)

	m := mixer{Rand: rand.New(rand.NewPCG(1, 2)), pieces: map[string][]any{}}
	var specs []any
	for _, dir := range [][]string{{"examples", "standard"}, {"hack", "invalid-examples", "standard"}} {
		for _, document := range routesIn(t, gatewayPath(t, dir...)) {
			var route map[string]any
			check(t, yaml.Unmarshal([]byte(document), &route))
			m.collect("spec", route["spec"])
			specs = append(specs, route["spec"])
		}
	}

	var valid, refusedByRule int
	for range runs {
		route := map[string]any{
			"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute",
			"metadata": map[string]any{"name": "a"}, "spec": m.mix("spec", specs[m.IntN(len(specs))]),
		}
		want, err := resource.Create(route)
		check(t, err)
		if got := resource.Submit(nil, runtime.DeepCopyJSON(route)).Errors; len(got) != len(want) {
			t.Fatalf("got %v, but the server says %v to %v", got, want, route)
		}
		if len(want) == 0 {
			valid++
		} else if detail := want.ToAggregate().Error(); !strings.Contains(detail, " in body ") && !strings.Contains(detail, "were not checked") {
			refusedByRule++
		}
	}
	t.Logf("%d routes were valid, and %d passed the schema but were refused", valid, refusedByRule)
	if min(valid, refusedByRule) < runs/10 {
		t.Error("that is too few to prove much")
	}
}

// mixer swaps values for others that it has seen under the same name.
type mixer struct {
	*rand.Rand
	pieces map[string][]any
}

func (m mixer) collect(name string, value any) {
	m.pieces[name] = append(m.pieces[name], value)
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			m.collect(name+"[]", item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			m.collect(key, value[key])
		}
	}
}

func (m mixer) piece(name string) any { return m.pieces[name][m.IntN(len(m.pieces[name]))] }

func (m mixer) mix(name string, value any) any {
	if m.IntN(20) == 0 {
		value = m.piece(name)
	}
	switch value := value.(type) {
	case []any:
		mixed := []any{}
		for _, item := range value {
			mixed = append(mixed, m.mix(name+"[]", item))
			if m.IntN(8) == 0 {
				mixed = append(mixed, m.piece(name+"[]"))
			}
		}
		return mixed
	case map[string]any:
		mixed := map[string]any{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if m.IntN(30) > 0 {
				mixed[key] = m.mix(key, value[key])
			}
		}
		return mixed
	}
	return value
}
