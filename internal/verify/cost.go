package verify

import (
	"cmp"
	"slices"
	"sync"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/parallel"
)

// CostReport is the server's estimate for every expression in a model.
type CostReport struct {
	RuleBudget uint64 `json:"ruleBudget"`
	CRDBudget  uint64 `json:"crdBudget"`
	// Expressions and CRDs are listed dearest first.
	Expressions []ExpressionCost `json:"expressions"`
	CRDs        []CRDCost        `json:"crds"`
}

// CRDCost is the sum for one version of a CRD.
type CRDCost struct {
	Kind       string  `json:"kind"`
	APIVersion string  `json:"apiVersion"`
	Cost       uint64  `json:"cost"`
	Share      float64 `json:"share"`
}

// ExpressionCost is the estimate for a rule or messageExpression at one field.
type ExpressionCost struct {
	// File, Line and Column are those of the marker.
	File       string `json:"file"`
	Line       int    `json:"line"`
	Column     int    `json:"column"`
	Kind       string `json:"kind"`
	APIVersion string `json:"apiVersion"`
	// Field is empty for the root.
	Field string `json:"field"`
	// Type is "rule" or "messageExpression".
	Type       string `json:"type"`
	Expression string `json:"expression"`
	Cost       uint64 `json:"cost"`
	// RuleShare and CRDShare are 1 at the budget.
	RuleShare float64 `json:"ruleShare"`
	CRDShare  float64 `json:"crdShare"`
	// Unbounded are the fields with no limit on their size that raise the cost.
	Unbounded []string `json:"unbounded"`
	// Bounds or Rewrite would bring an expression that is over budget within it.
	Bounds  []Bound `json:"bounds,omitempty"`
	Rewrite string  `json:"rewrite,omitempty"`
}

// Costs estimates every expression of m. One that does not compile has no
// estimate, and is an error.
func Costs(m *model.Model, opts Options, diagnostics *diagnostic.List) CostReport {
	v := verifier{version: opts.KubeVersion.orDefault(), incomplete: diagnostics.HasErrors()}
	report := CostReport{RuleBudget: RuleBudget, CRDBudget: CRDBudget, Expressions: []ExpressionCost{}, CRDs: []CRDCost{}}
	var findings []finding
	for _, estimate := range parallel.Map(m.Kinds(), v.estimate) {
		report.CRDs = append(report.CRDs, estimate.total)
		report.Expressions = append(report.Expressions, estimate.expressions...)
		findings = append(findings, estimate.findings...)
	}
	reportAll(findings, opts, diagnostics)
	slices.SortStableFunc(report.CRDs, func(a, b CRDCost) int { return cmp.Compare(b.Cost, a.Cost) })
	slices.SortStableFunc(report.Expressions, func(a, b ExpressionCost) int { return cmp.Compare(b.Cost, a.Cost) })
	return report
}

type kindEstimate struct {
	total       CRDCost
	expressions []ExpressionCost
	findings    []finding
}

func (v verifier) estimate(kind *model.Kind) (estimate kindEstimate) {
	defer blameCrash(&estimate.findings, kind)
	estimate = kindEstimate{total: CRDCost{Kind: kind.Name, APIVersion: kind.APIVersion()}}
	root, err := schemaOf(kind.Root)
	if err != nil {
		estimate.findings = []finding{{pos: kind.Pos(), cause: err.Error()}}
		return estimate
	}
	view := newView(kind, root)
	allowance := sync.OnceValue(func() uint64 { return view.allowance(kind) })
	for _, e := range expressionsBelow(kind.Root) {
		if explained, failed := v.compileFinding(view, e, v.version); failed {
			estimate.findings = append(estimate.findings, explained...)
			continue
		}
		pos, cost := e.pos(), view.cost(e)
		entry := ExpressionCost{
			File: pos.Filename, Line: pos.Line, Column: pos.Column,
			Kind: kind.Name, APIVersion: kind.APIVersion(), Field: e.node.Path(),
			Type: e.name(), Expression: e.text(),
			Cost: cost, RuleShare: float64(cost) / RuleBudget, CRDShare: float64(cost) / CRDBudget,
			Unbounded: []string{},
		}
		search := boundSearch{kind: kind, root: root, expressions: []expression{e}}
		for _, node := range search.unbounded(search.candidates()) {
			entry.Unbounded = append(entry.Unbounded, node.Path())
		}
		if cost > RuleBudget {
			entry.Bounds, entry.Rewrite = remedies(view, search, allowance())
		}
		estimate.expressions = append(estimate.expressions, entry)
		estimate.total.Cost = saturatingSum(estimate.total.Cost, cost)
	}
	estimate.total.Share = float64(estimate.total.Cost) / CRDBudget
	return estimate
}
