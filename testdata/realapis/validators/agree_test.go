package validators

import (
	"slices"
	"testing"

	"github.com/crdwright/crdwright/internal/difftest"
	"github.com/crdwright/crdwright/internal/difftest/suite"
)

func TestAgreesWithServer(t *testing.T) {
	for _, api := range suite.APIs() {
		t.Run(api.Name, func(t *testing.T) {
			var samples []sample
			if slices.Contains(realAPIs, api.Name) {
				samples = validSamples(t, api.Name)
			}
			if api.Name == "gateway" {
				samples = append(samples, readSamples(t, api, "testdata/gateway-limits.yaml")...)
			}
			starts := map[*difftest.Kind][]difftest.Object{}
			for _, s := range samples {
				starts[s.kind] = append(starts[s.kind], s.object)
			}
			rules := suite.Prove(t, api, starts).Rules
			// Objects that never reach the rules would agree for nothing.
			if gaps := len(rules.Gaps()); gaps > len(rules)/8 {
				t.Errorf("%d of %d rules were not seen both to pass and to fail", gaps, len(rules))
			}
		})
	}
}

// Unusual metadata is left to apimachinery, which allocates, so it is kept plain here.
func TestValidGatewayObjectsAllocateNothing(t *testing.T) {
	for _, kind := range suite.API(t, "gateway").Kinds {
		valid := 0
		_, err := kind.Explore(difftest.Options{Seed: 1, Walks: 15, Visit: func(r difftest.Request, outcome difftest.Outcome) {
			if meta, _ := r.New["metadata"].(difftest.Object); r.Operation != difftest.Create || len(outcome.Errors) > 0 || len(meta) > 1 {
				return
			}
			valid++
			if n := testing.AllocsPerRun(1, func() { outcome.Run() }); n > 0 {
				t.Fatalf("%v allocations for %s", n, r)
			}
		}})
		check(t, err)
		if valid == 0 {
			t.Errorf("no %s was valid", kind.Name())
		}
	}
}
