package difftest

import (
	"fmt"
	"slices"
	"strings"
)

// Report is the result of exploring.
type Report struct {
	// Requests were compared. The server accepted the Valid ones, and did not
	// run its rules on the Blocked ones.
	Requests, Valid, Blocked int
	Rules                    Coverage
	// Disagreements has a minimised example of each of the first few sorts.
	Disagreements []Disagreement
}

// Disagreement is a request on which generated code and the server differ.
type Disagreement struct {
	Request    Request
	Difference string
}

// RuleKey identifies a rule wherever its type is used.
type RuleKey struct{ Rule, Message string }

// Seen says what a rule was seen to do in requests that reached it.
type Seen struct{ Pass, Fail bool }

// Both reports whether the rule was seen to pass and to fail.
func (s Seen) Both() bool { return s.Pass && s.Fail }

// Coverage holds every rule of some kinds.
type Coverage map[RuleKey]*Seen

// Gaps describes the rules that were not seen both to pass and to fail.
func (c Coverage) Gaps() []string {
	var gaps []string
	for key, seen := range c {
		if !seen.Both() {
			gaps = append(gaps, fmt.Sprintf("passed=%t failed=%t %.200q", seen.Pass, seen.Fail, key.Rule))
		}
	}
	slices.Sort(gaps)
	return gaps
}

// Add joins the report of another kind to r.
func (r *Report) Add(other Report) {
	r.Requests += other.Requests
	r.Valid += other.Valid
	r.Blocked += other.Blocked
	r.Disagreements = append(r.Disagreements, other.Disagreements...)
	for key, seen := range other.Rules {
		known := valueOr(r.Rules[key], Seen{})
		r.Rules[key] = &Seen{Pass: known.Pass || seen.Pass, Fail: known.Fail || seen.Fail}
	}
}

func (r Report) String() string {
	gaps := r.Rules.Gaps()
	summary := fmt.Sprintf("%d requests (%d accepted, %d stopped before the rules), %d disagreements; %d of %d distinct rules seen both to pass and to fail",
		r.Requests, r.Valid, r.Blocked, len(r.Disagreements), len(r.Rules)-len(gaps), len(r.Rules))
	return strings.Join(append([]string{summary}, gaps...), "\n")
}
