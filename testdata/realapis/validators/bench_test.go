package validators

import (
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/difftest"
	"github.com/crdwright/crdwright/internal/difftest/suite"
)

// workload is some requests, ready for either side. The server's side is its
// strategy's Validate alone: decoding, pruning and defaulting are not timed.
type workload struct {
	server, generated []func() field.ErrorList
}

func (w *workload) add(b *testing.B, s sample, r difftest.Request, valid bool) {
	b.Helper()
	outcome := agree(b, s, r)
	if valid != (len(outcome.Errors) == 0) {
		b.Fatalf("%s: the server's errors are %v", s.file, outcome.Errors)
	}
	w.server, w.generated = append(w.server, outcome.RunServer), append(w.generated, outcome.Run)
}

// measure reports the mean for one request, and how many times faster the generated code is.
func (w *workload) measure(b *testing.B) {
	var serverTime float64
	b.Run("server", func(b *testing.B) { serverTime = inTurn(b, w.server) })
	b.Run("generated", func(b *testing.B) {
		if generatedTime := inTurn(b, w.generated); serverTime > 0 {
			b.ReportMetric(serverTime/generatedTime, "x-server")
		}
	})
}

func inTurn(b *testing.B, calls []func() field.ErrorList) (secondsPerCall float64) {
	b.ReportAllocs()
	next := 0
	for b.Loop() {
		calls[next]()
		if next++; next == len(calls) {
			next = 0
		}
	}
	return b.Elapsed().Seconds() / float64(b.N)
}

func routes(b *testing.B, dir string) []sample {
	return slices.DeleteFunc(gatewaySamples(b, dir), func(s sample) bool { return s.kind.Name() != "HTTPRoute" })
}

func eachSampleSet(b *testing.B, add func(*testing.B, *workload, sample)) {
	for _, name := range []string{"HTTPRoute", "clusterapi", "prometheus"} {
		b.Run(name, func(b *testing.B) {
			var samples []sample
			if name == "HTTPRoute" {
				samples = routes(b, "examples/standard")
			} else {
				samples = validSamples(b, name)
			}
			var w workload
			for _, s := range samples {
				add(b, &w, s)
			}
			w.measure(b)
		})
	}
}

func BenchmarkCreate(b *testing.B) {
	eachSampleSet(b, func(b *testing.B, w *workload, s sample) { w.add(b, s, s.create(), true) })
}

func BenchmarkUpdate(b *testing.B) {
	eachSampleSet(b, func(b *testing.B, w *workload, s sample) { w.add(b, s, s.update(b, difftest.Update), true) })
}

func BenchmarkInvalid(b *testing.B) {
	var create, ratcheted workload
	for _, s := range routes(b, "hack/invalid-examples/standard") {
		create.add(b, s, s.create(), false)
		ratcheted.add(b, s, s.update(b, difftest.Update), true)
	}
	b.Run("HTTPRoute", create.measure)
	b.Run("HTTPRoute-ratcheted", ratcheted.measure)
}

// BenchmarkListSize grows one list tenfold. The rules on listeners compare
// each item with each other; the other lists demand linear time.
func BenchmarkListSize(b *testing.B) {
	name := func(i int) string { return fmt.Sprint("item-", i) }
	for _, list := range []struct {
		api, kind, field string
		size             int
		item             func(i int) difftest.Object
	}{
		{"gateway", "HTTPRoute", "rules", 1, func(i int) difftest.Object {
			return difftest.Object{
				"matches":     []any{difftest.Object{"path": difftest.Object{"value": "/" + name(i)}}},
				"backendRefs": []any{difftest.Object{"name": name(i), "port": 80}},
			}
		}},
		{"gateway", "Gateway", "listeners", 6, func(i int) difftest.Object {
			return difftest.Object{"name": name(i), "port": 8000 + i, "protocol": "HTTP"}
		}},
		{"prometheus", "PrometheusRule", "groups", 100, func(i int) difftest.Object { return difftest.Object{"name": name(i), "interval": "1m"} }},
	} {
		for _, size := range []int{list.size, 10 * list.size} {
			b.Run(fmt.Sprintf("%s.%s/%d", list.kind, list.field, size), func(b *testing.B) {
				items := make([]any, size)
				for i := range items {
					items[i] = list.item(i)
				}
				s := sample{file: list.field, kind: suite.API(b, list.api).Kind(list.kind), object: difftest.Object{
					"metadata": difftest.Object{"name": "sample"},
					"spec":     difftest.Object{list.field: items, "gatewayClassName": "example"}, // Other kinds drop the class.
				}}
				var w workload
				w.add(b, s, s.create(), true)
				w.measure(b)
			})
		}
	}
}
