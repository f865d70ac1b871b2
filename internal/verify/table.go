package verify

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

const (
	barWidth = 10
	// shownRunes is how much of an expression the table shows.
	shownRunes = 72
	rowFormat  = "%10s  %-17s  %6s  %s\n"
)

// Table returns the report for people to read.
func (r CostReport) Table() string {
	var out strings.Builder
	fmt.Fprintf(&out, rowFormat, "COST", "OF RULE BUDGET", "OF CRD", "EXPRESSION")
	note := func(text string) { fmt.Fprintf(&out, rowFormat, "", "", "", "  "+text) }
	for _, e := range r.Expressions {
		place := fmt.Sprintf("%s:%d: %s %s %s", e.File, e.Line, e.Kind, e.APIVersion, cmp.Or(e.Field, "(root)"))
		fmt.Fprintf(&out, rowFormat, amount(e.Cost), bar(e.RuleShare), percent(e.CRDShare), place)
		note(e.Type + ": " + abridged(e.Expression))
		if len(e.Unbounded) > 0 {
			note("unbounded: " + strings.Join(e.Unbounded, ", "))
		}
		for _, bound := range e.Bounds {
			note("to fit, " + bound.Advice)
		}
		switch {
		case e.Rewrite != "":
			note("to fit, write " + e.Type + "=" + markerString(e.Rewrite))
		case e.Cost > r.RuleBudget && e.Bounds == nil:
			note("no bound makes it fit")
		}
	}

	fmt.Fprintf(&out, "\n%10s  %-17s  %s\n", "COST", "OF CRD BUDGET", "KIND")
	for _, crd := range r.CRDs {
		fmt.Fprintf(&out, "%10s  %-17s  %s %s\n", amount(crd.Cost), bar(crd.Share), crd.Kind, crd.APIVersion)
	}
	return out.String()
}

func amount(cost uint64) string {
	if cost >= 1e10 {
		return fmt.Sprintf("%.1e", float64(cost))
	}
	return fmt.Sprint(cost)
}

func bar(share float64) string {
	filled := int(math.Round(min(share, 1) * barWidth))
	return strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled) + fmt.Sprintf(" %6s", percent(share))
}

func percent(share float64) string {
	switch {
	case share >= 1000:
		return ">999x"
	case share >= 10:
		return fmt.Sprintf("%.0fx", share)
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

func abridged(expression string) string {
	runes := []rune(strings.Join(strings.Fields(expression), " "))
	if len(runes) > shownRunes {
		return string(runes[:shownRunes-len("...")]) + "..."
	}
	return string(runes)
}
