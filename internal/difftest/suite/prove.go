package suite

import (
	"flag"
	"sync"
	"testing"

	"github.com/crdwright/crdwright/internal/difftest"
)

var (
	seedFlag  = flag.Uint64("seed", 1, "the seed of the differential run")
	walksFlag = flag.Int("walks", 40, "the walks for each kind, and again for each 25 of its rules")
)

const rulesPerShare = 25

// Prove explores each kind of api in a subtest and fails on any disagreement.
// It logs and returns what the requests reached.
func Prove(t *testing.T, api *difftest.API, starts map[*difftest.Kind][]difftest.Object) difftest.Report {
	var mu sync.Mutex
	total := difftest.Report{Rules: difftest.Coverage{}}
	t.Run("kinds", func(t *testing.T) {
		for _, kind := range api.Kinds {
			t.Run(kind.Name(), func(t *testing.T) {
				t.Parallel()
				report := proveKind(t, kind, starts[kind])
				mu.Lock()
				defer mu.Unlock()
				total.Add(report)
			})
		}
	})
	t.Logf("%s: %s", api.Name, total)
	return total
}

func proveKind(t *testing.T, kind *difftest.Kind, starts []difftest.Object) difftest.Report {
	empty, err := kind.Explore(difftest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	walks := *walksFlag * (rulesPerShare + len(empty.Rules)) / rulesPerShare
	report, err := kind.Explore(difftest.Options{Seed: *seedFlag, Walks: walks, Starts: starts})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range report.Disagreements {
		t.Errorf("%s\n%s", d.Request, d.Difference)
	}
	if report.Valid == 0 {
		t.Error("the server accepted no object")
	}
	return report
}
