package celtest

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdwright/crdwright/internal/celgo/celtest/fixture"
)

// A batch is a list of expressions with the server's outcomes.
type batch struct {
	seed        uint64
	updates     []storedUpdate
	expressions []*expression
	// evaluated has the updates that the server evaluated each expression on, and outcomes the results.
	evaluated map[*expression][]int
	outcomes  map[*expression][]string
}

// newBatch takes expressions that the server has compiled.
func newBatch(t *testing.T, expressions []*expression, seed uint64, updates int) *batch {
	b := &batch{
		seed:        seed,
		updates:     storedUpdates(t, fixture.Updates(seed, updates)),
		expressions: expressions,
		evaluated:   map[*expression][]int{},
		outcomes:    map[*expression][]string{},
	}
	for _, e := range expressions {
		for i, update := range b.updates {
			if outcome, ok := e.onServer(update); ok {
				b.evaluated[e], b.outcomes[e] = append(b.evaluated[e], i), append(b.outcomes[e], outcome)
			}
		}
	}
	return b
}

// compare fails for each expression whose Go disagrees with the server, and returns those.
func (b *batch) compare(t *testing.T, decoded bool) (failed []*expression) {
	p := newProgram(t, decoded)
	request := fixture.Request{Seed: b.seed, Updates: len(b.updates)}
	var compiled []*expression
	for _, e := range b.expressions {
		if err := p.add(e); err != nil {
			t.Errorf("%s: %s\n\tnot translated: %v", e.origin, e.source, err)
			failed = append(failed, e)
			continue
		}
		compiled = append(compiled, e)
		request.Wanted = append(request.Wanted, b.evaluated[e])
		request.Measured = append(request.Measured, e.allocationFree && !decoded)
	}
	for i, answers := range p.run(t, request) {
		if !b.agrees(t, compiled[i], answers) {
			failed = append(failed, compiled[i])
		}
		if request.Measured[i] && !mostlyAllocationFree(answers) {
			t.Errorf("%s: %s\n\tallocates when it is true", compiled[i].origin, compiled[i].source)
		}
	}
	return failed
}

func (b *batch) agrees(t *testing.T, e *expression, answers []fixture.Answer) bool {
	for i, answer := range answers {
		update, want := b.evaluated[e][i], b.outcomes[e][i]
		if answer.Outcome != want && !serverCanGive(answer.Outcome, e, b.updates[update]) {
			t.Errorf("%s: %s\n\tserver: %s\n\tGo:     %s\n\ton update %d of seed %d:%s",
				e.origin, e.source, want, answer.Outcome, update, b.seed, b.updates[update].describe(e))
			return false
		}
	}
	return true
}

// serverCanGive asks again, since the server walks maps in random order.
func serverCanGive(outcome string, e *expression, update storedUpdate) bool {
	for range 2000 {
		if again, _ := e.onServer(update); again == outcome {
			return true
		}
	}
	return false
}

// mostlyAllocationFree allows for the fixture's odd values, which take slow paths.
func mostlyAllocationFree(answers []fixture.Answer) bool {
	var passed, allocated int
	for _, answer := range answers {
		if answer.Outcome == "true" {
			passed++
			if answer.Allocations > 0 {
				allocated++
			}
		}
	}
	return allocated*2 < passed
}

// A tally counts what the outcomes of a test exercised.
type tally struct {
	expressions, evaluations, errors, rules, bothWays int
}

func (s *tally) add(b *batch) {
	for _, e := range b.expressions {
		outcomes := b.outcomes[e]
		s.expressions++
		s.evaluations += len(outcomes)
		for _, outcome := range outcomes {
			if isError(outcome) {
				s.errors++
			}
		}
		if e.rule.MessageExpression == "" {
			s.rules++
		}
		if slices.Contains(outcomes, "true") && slices.Contains(outcomes, "false") {
			s.bothWays++
		}
	}
}

func (s *tally) log(t *testing.T) {
	t.Logf("%d expressions, %d evaluations (%d of them errors); of %d rules, %d were seen both true and false",
		s.expressions, s.evaluations, s.errors, s.rules, s.bothWays)
}

func isError(outcome string) bool {
	return strings.HasPrefix(outcome, "error: ")
}
