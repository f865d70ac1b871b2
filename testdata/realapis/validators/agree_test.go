package validators

import (
	"testing"

	"github.com/crdwright/crdwright/internal/difftest/suite"
)

func TestAgreesWithServer(t *testing.T) {
	for _, api := range suite.APIs() {
		t.Run(api.Name, func(t *testing.T) {
			rules := suite.Prove(t, api).Rules
			// Objects that never reach the rules would agree for nothing.
			if gaps := len(rules.Gaps()); gaps > len(rules)/4 {
				t.Errorf("%d of %d rules were not seen both to pass and to fail", gaps, len(rules))
			}
		})
	}
}
