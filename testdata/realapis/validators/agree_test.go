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
			starts := map[*difftest.Kind][]difftest.Object{}
			if slices.Contains(realAPIs, api.Name) {
				for _, s := range validSamples(t, api.Name) {
					starts[s.kind] = append(starts[s.kind], s.object)
				}
			}
			rules := suite.Prove(t, api, starts).Rules
			// Objects that never reach the rules would agree for nothing.
			if gaps := len(rules.Gaps()); gaps > len(rules)/4 {
				t.Errorf("%d of %d rules were not seen both to pass and to fail", gaps, len(rules))
			}
		})
	}
}
