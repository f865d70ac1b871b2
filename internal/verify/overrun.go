package verify

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"

	"github.com/crdwright/crdwright/internal/expand"
	"github.com/crdwright/crdwright/internal/model"
)

// The server's budgets for the estimated cost of one expression, and of all
// those in one version of a CRD.
const (
	RuleBudget = validation.StaticEstimatedCostLimit
	CRDBudget  = validation.StaticEstimatedCRDCostLimit
)

// overrun explains an expression that is over its own budget.
func (d *diagnosis) overrun(e expression) []finding {
	search := boundSearch{kind: d.kind, root: d.mended, expressions: []expression{e}}
	if slices.ContainsFunc(search.candidates(), func(node *model.Node) bool { return d.replaced[node] }) {
		return nil // The cost is that of a stand-in.
	}
	view := newView(d.kind, d.mended)
	f := finding{pos: e.pos(), fault: "cost of " + e.name(), cost: view.cost(e)}
	f.cause = e.name() + " is " + overBudget(f.cost, RuleBudget)

	if d.allowance == 0 {
		d.allowance = view.allowance(d.kind)
	}
	var rewritten string
	switch f.bounds, rewritten = remedies(view, search, d.allowance); {
	case rewritten != "":
		f.remedy = "the same text from .format([...]) fits"
		if f.bounds != nil {
			f.remedy = "it also needs .format([...]) in place of +"
		}
		if view.compile(e.withText(rewritten), d.version).err != nil {
			first, _ := firstVersion(view, e.withText(rewritten), d.version)
			f.remedy += ", from Kubernetes " + first.String() + " on"
		}
		f.details = []string{e.name() + "=" + markerString(rewritten)}
	case f.bounds == nil:
		f.remedy = unboundableRemedy(view.compile(e, linkedVersion()).env, e.text())
	}
	return []finding{d.blameExpansion(f, search, RuleBudget)}
}

// unboundableRemedy is for an expression that is over budget however small its fields are.
func unboundableRemedy(env *cel.Env, text string) string {
	if env == nil || !unwrapsSizedField(env, text) {
		return "no bound makes it fit, so simplify it: the estimator takes the results of string(), join() and most functions, and metadata.name, to be of any length"
	}
	example := "!has(self.a) || self.a.startsWith('x')"
	if strings.Contains(text, "oldSelf") {
		example = "has(self.a) == has(oldSelf.a) && (!has(self.a) || self.a == oldSelf.a)"
	}
	return "no bound makes it fit, as the estimator takes the result of orValue() to be of any length; test for the field with has(), as in " + example
}

// unwrapsSizedField reports whether text has x.?name.orValue(...) on a value that has a length.
func unwrapsSizedField(env *cel.Env, text string) bool {
	checked, issues := env.Compile(text)
	if issues.Err() != nil {
		return false
	}
	sized := []types.Kind{types.StringKind, types.BytesKind, types.ListKind, types.MapKind}
	return slices.ContainsFunc(ast.MatchDescendants(ast.NavigateAST(checked.NativeRep()), ast.FunctionMatcher("orValue")), func(call ast.NavigableExpr) bool {
		return call.Children()[0].AsCall().FunctionName() == operators.OptSelect && slices.Contains(sized, call.Type().Kind())
	})
}

// allowance returns what each expression that is over its own budget may cost,
// so that with all of them mended the CRD is within its budget too.
func (v view) allowance(kind *model.Kind) uint64 {
	var overruns, spent uint64
	for _, e := range expressionsBelow(kind.Root) {
		if cost := v.cost(e); cost > RuleBudget {
			overruns++
		} else {
			spent += cost
		}
	}
	if overruns == 0 || spent >= CRDBudget {
		return RuleBudget
	}
	// A tenth is kept back for the rules that have no cost until they compile.
	return min(RuleBudget, (CRDBudget-spent)/10*9/overruns)
}

// fitRule is fit for one expression, within its allowance if that can be met.
func (b boundSearch) fitRule(allowance uint64) []Bound {
	if bounds := b.fit(allowance); bounds != nil || allowance == RuleBudget {
		return bounds
	}
	return b.fit(RuleBudget)
}

// remedies returns what brings the one expression of search within budget:
// bounds, a rewrite with format, or both. For a message the rewrite is the
// better, since it restricts no value.
func remedies(view view, search boundSearch, allowance uint64) (bounds []Bound, rewritten string) {
	e := search.expressions[0]
	if !e.message {
		if bounds = search.fitRule(allowance); bounds != nil {
			return bounds, ""
		}
	}
	written, ok := e.declared()
	if env := view.compile(e, linkedVersion()).env; ok && env != nil {
		rewritten, _ = withFormat(env, written.text())
	}
	if rewritten != "" {
		trial := e.withText(strings.Replace(e.text(), written.text(), rewritten, 1))
		if result := view.compile(trial, linkedVersion()); result.err == nil {
			if result.cost <= RuleBudget {
				return nil, rewritten
			}
			if bounds = (boundSearch{kind: search.kind, root: search.root, expressions: []expression{trial}}).fitRule(allowance); bounds != nil {
				return bounds, rewritten
			}
		}
	}
	if e.message {
		bounds = search.fitRule(allowance)
	}
	return bounds, ""
}

func overBudget(cost, budget uint64) string {
	factor := float64(cost) / float64(budget)
	switch {
	case factor > 1000:
		return "more than 1000 times over the server's cost budget"
	case factor < 1.1:
		return fmt.Sprintf("just over the server's cost budget (%d of %d)", cost, budget)
	}
	return fmt.Sprintf("%.1f times the server's cost budget", factor)
}

// maxListedMarkers is how many of the dearest markers a total overrun names.
const maxListedMarkers = 4

// totalOverrun explains rules that each fit, and together do not.
func (d *diagnosis) totalOverrun() finding {
	type spender struct {
		pos  token.Position
		uses []expression
		cost uint64
	}
	view := newView(d.kind, d.mended)
	var spenders []*spender
	var total uint64
	for _, e := range expressionsBelow(d.kind.Root) {
		if d.silenced[e] {
			continue
		}
		pos, cost := e.pos(), view.cost(e)
		i := slices.IndexFunc(spenders, func(s *spender) bool { return s.pos == pos })
		if i < 0 {
			i, spenders = len(spenders), append(spenders, &spender{pos: pos})
		}
		spenders[i].uses, spenders[i].cost, total = append(spenders[i].uses, e), spenders[i].cost+cost, total+cost
	}
	slices.SortStableFunc(spenders, func(a, b *spender) int { return cmp.Compare(b.cost, a.cost) })

	f := finding{pos: spenders[0].pos, fault: "total cost", cost: total}
	f.cause = fmt.Sprintf("the sum of all rules of %s, of which this is the dearest, is %s", d.kind.Name, overBudget(total, CRDBudget))
	// The dearest markers are bounded, until the rest leave half of the budget to them.
	search, rest := boundSearch{kind: d.kind, root: d.mended}, total
	for i, s := range spenders {
		if i < maxListedMarkers {
			line := fmt.Sprintf("%s: %.0f%% of the budget", shortPos(s.pos), 100*float64(s.cost)/CRDBudget)
			if len(s.uses) > 1 {
				line += fmt.Sprintf(", in %d places", len(s.uses))
			}
			f.details = append(f.details, line)
		}
		if rest > CRDBudget/2 {
			search.expressions, rest = append(search.expressions, s.uses...), rest-s.cost
		}
	}
	f.bounds, f.remedy = search.fit(CRDBudget-rest), "`gen cost` lists every rule"
	return d.blameExpansion(f, search, CRDBudget-rest)
}

// blameExpansion moves an overrun to the expand marker that caused it, if the
// expressions are within budget as the user declared them.
func (d *diagnosis) blameExpansion(f finding, search boundSearch, budget uint64) finding {
	declared, err := schemaOf(d.kind.Declared)
	if d.kind.Declared == d.kind.Root || err != nil {
		return f
	}
	var written []expression
	for _, e := range search.expressions {
		if own, ok := e.declared(); ok {
			written = append(written, own)
		}
	}
	if newView(d.kind, declared).cost(written...) > budget {
		return f
	}
	for _, node := range slices.Backward(search.candidates()) {
		if marker, ok := expand.Cause(node); ok {
			f.cause = "with this marker, " + strings.Replace(f.cause, "this is the dearest", "the dearest is at "+shortPos(f.pos), 1)
			f.cause = strings.Replace(f.cause, ", rule is", ", the rule at "+shortPos(f.pos)+" is", 1)
			f.pos, f.remedy = marker.Pos, "or keep the field as it was, and add a sibling with +expand:env:into"
			if f.bounds == nil {
				f.remedy = strings.TrimPrefix(f.remedy, "or ")
			}
			break
		}
	}
	return f
}
