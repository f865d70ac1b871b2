package server

import (
	"context"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/registry/rest"
)

// screen recognises valid new objects several times faster than the strategy,
// which rebuilds its view of the schema at every step. It can only accept:
// whatever it fails or is unsure of goes to the strategy.
type screen struct {
	// remainder is the strategy without the schema's checks and rules. That
	// leaves metadata, scale, embedded resources and list types.
	remainder strategy
	schema    *schemaScreen
	rules     *ruleScreen
}

func (s *screen) accepts(ctx context.Context, u *unstructured.Unstructured) bool {
	// The server's count varies with the order of maps, so stay well clear of its limit.
	budget := int64(celconfig.RuntimeCELCostBudget / 2)
	return s != nil && s.schema.accepts(u.Object) && s.rules.accepts(u.Object, &budget) &&
		len(rest.ValidateCreate(ctx, u, s.remainder)) == 0
}

// newScreen returns nil, which accepts nothing, for a schema with rules inside allOf.
func newScreen(props *apiextensions.JSONSchemaProps, structural *structuralschema.Structural, newStrategy func(*structuralschema.Structural) strategy) *screen {
	bare := structural.DeepCopy()
	nestedRules := false
	stripRules := structuralschema.Visitor{
		Structural: func(s *structuralschema.Structural) bool {
			s.XValidations = nil
			return true
		},
		NestedValueValidation: func(v *structuralschema.NestedValueValidation) bool {
			nestedRules = nestedRules || len(v.XValidations) > 0
			return false
		},
	}
	if stripRules.Visit(bare); nestedRules {
		return nil
	}
	return &screen{
		remainder: newStrategy(bare),
		schema:    newSchemaScreen(props),
		rules:     newRuleScreen(structural, true, &passedValues{}),
	}
}
