package verify

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	apiservercel "k8s.io/apiserver/pkg/cel"
)

// feature is something in an expression that older servers refuse, although
// the linked code accepts it for their version.
type feature struct {
	name   string
	since  KubeVersion
	remedy string
}

// unversionedFunctions are the names of such functions, by overload.
var unversionedFunctions = map[string]string{
	"list_first": "first", "list_last": "last", "optional_unwrap": "optional.unwrap", "optional_unwrapOpt": "unwrapOpt",
}

// equalityRemedies are by the types whose size older estimators do not know.
var equalityRemedies = map[string]string{
	apiservercel.QuantityType.TypeName(): "write a.compareTo(b) == 0",
	apiservercel.IPType.TypeName():       "compare the strings",
	apiservercel.CIDRType.TypeName():     "write a.containsCIDR(b) && b.containsCIDR(a)",
	apiservercel.URLType.TypeName():      "compare the strings",
}

const unboundedThere = "its estimated cost there has no bound, so "

func unversionedFeatures(env *cel.Env, text string) []feature {
	checked, issues := env.Compile(text)
	if issues.Err() != nil {
		return nil
	}
	var features []feature
	tree := checked.NativeRep()
	for _, part := range ast.MatchDescendants(ast.NavigateAST(tree), ast.AllMatcher()) {
		for _, overload := range tree.GetOverloadIDs(part.ID()) {
			if name, ok := unversionedFunctions[overload]; ok {
				features = append(features, feature{name: name + "()", since: unversionedFunctionsSince})
			}
		}
		switch {
		case part.AsCall().FunctionName() == operators.Equals:
			left, right := part.Children()[0].Type().TypeName(), part.Children()[1].Type().TypeName()
			if remedy, ok := equalityRemedies[left]; ok && left == right {
				features = append(features, feature{"== on " + left, libraryEqualitySince, unboundedThere + remedy})
			}
		case part.Kind() == ast.ComprehensionKind && part.AsComprehension().IterRange().Kind() == ast.ComprehensionKind:
			features = append(features, feature{"a macro on the result of filter() or map()", chainedMacrosSince, unboundedThere + "join the two into one macro"})
		}
	}
	return features
}
