package server

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/google/cel-go/common/types"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/environment"
)

// ruleScreen runs the server's programs for the rules at and below one node.
// It is nil where there are none.
type ruleScreen struct {
	properties    map[string]*ruleScreen
	values, items *ruleScreen
	// own is nil if the node itself has no rules.
	own    func() (*compiledRules, error)
	passed *passedValues
}

type compiledRules struct {
	source   *structuralschema.Structural
	programs []cel.CompilationResult
	schema   common.Schema
}

func newRuleScreen(s *structuralschema.Structural, isRoot bool, passed *passedValues) *ruleScreen {
	if s == nil {
		return nil
	}
	r := &ruleScreen{properties: map[string]*ruleScreen{}, items: newRuleScreen(s.Items, false, passed), passed: passed}
	for name, property := range s.Properties {
		if child := newRuleScreen(&property, false, passed); child != nil {
			r.properties[name] = child
		}
	}
	if s.AdditionalProperties != nil {
		r.values = newRuleScreen(s.AdditionalProperties.Structural, false, passed)
	}
	if len(s.XValidations) > 0 {
		r.own = sync.OnceValues(func() (*compiledRules, error) { return compileRules(s, isRoot || s.XEmbeddedResource) })
	}
	if r.own == nil && r.items == nil && r.values == nil && len(r.properties) == 0 {
		return nil
	}
	return r
}

func compileRules(s *structuralschema.Structural, isResource bool) (*compiledRules, error) {
	programs, err := cel.Compile(s, model.SchemaDeclType(s, isResource), celconfig.PerCallLimit,
		environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()), cel.StoredExpressionsEnvLoader())
	var schema common.Schema = &model.Structural{Structural: s}
	if isResource {
		schema = schema.WithTypeAndObjectMeta()
	}
	return &compiledRules{source: s, programs: programs, schema: prebuild(schema)}, err
}

// accepts reports whether all rules hold for a new value, within the budget.
func (r *ruleScreen) accepts(value any, budget *int64) bool {
	if r == nil || value == nil {
		return true
	}
	if r.own != nil {
		cost, ok := r.ownCost(value)
		if *budget -= cost; !ok || *budget <= 0 {
			return false
		}
	}
	switch value := value.(type) {
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !r.items.accepts(item, budget) })
	case map[string]any:
		for name, entry := range value {
			if !r.properties[name].accepts(entry, budget) || !r.values.accepts(entry, budget) {
				return false
			}
		}
	}
	return true
}

// ownCost reports whether the node's own rules hold, and at what cost.
func (r *ruleScreen) ownCost(value any) (cost int64, ok bool) {
	encoded := appendValue(make([]byte, 0, maxRememberedBytes), value)
	if len(encoded) > maxRememberedBytes {
		return r.evaluate(value)
	}
	key := passedValue{rules: r, encoded: string(encoded)}
	if cost, ok = r.passed.lookup(key); ok {
		return cost, true
	}
	if cost, ok = r.evaluate(value); ok {
		r.passed.remember(key, cost)
	}
	return cost, ok
}

func (r *ruleScreen) evaluate(value any) (cost int64, ok bool) {
	rules, err := r.own()
	if err != nil {
		return 0, false
	}
	variables := map[string]any{
		cel.ScopedVarName:    common.UnstructuredToVal(value, rules.schema),
		cel.OldScopedVarName: types.OptionalNone,
	}
	for i, rule := range rules.programs {
		if rule.Error != nil || rule.Program == nil {
			return 0, false
		}
		if optional := rules.source.XValidations[i].OptionalOldSelf; rule.UsesOldSelf && (optional == nil || !*optional) {
			continue
		}
		result, details, err := rule.Program.Eval(variables)
		if err != nil || result != types.True || details.ActualCost() == nil {
			return 0, false
		}
		cost += int64(*details.ActualCost())
	}
	return cost, true
}

// prebuiltSchema answers from memory what the server's adapter builds anew
// each time that a rule selects a field.
type prebuiltSchema struct {
	common.Schema
	properties map[string]common.Schema
	items      common.Schema
}

func (s *prebuiltSchema) Properties() map[string]common.Schema { return s.properties }
func (s *prebuiltSchema) Items() common.Schema                 { return s.items }

func prebuild(schema common.Schema) common.Schema {
	if schema == nil {
		return nil
	}
	s := &prebuiltSchema{Schema: schema, properties: schema.Properties(), items: prebuild(schema.Items())}
	for name, property := range s.properties {
		s.properties[name] = prebuild(property)
	}
	return s
}

// The bounds of passedValues keep it under a few MiB.
const (
	maxRememberedBytes  = 512
	maxRememberedValues = 4096
)

// passedValues remembers small values that have passed their rules, with the
// cost. Manifests repeat such values often, defaults above all.
type passedValues struct {
	mu    sync.Mutex
	costs map[passedValue]int64
}

type passedValue struct {
	rules   *ruleScreen
	encoded string
}

func (p *passedValues) lookup(key passedValue) (cost int64, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	cost, found = p.costs[key]
	return cost, found
}

func (p *passedValues) remember(key passedValue, cost int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.costs == nil || len(p.costs) == maxRememberedValues {
		p.costs = map[passedValue]int64{}
	}
	p.costs[key] = cost
}

// appendValue encodes decoded JSON so that only equal values look the same.
// It stops once the result is too long to remember.
func appendValue(b []byte, value any) []byte {
	if len(b) > maxRememberedBytes {
		return b
	}
	switch value := value.(type) {
	case string:
		return appendString(b, value)
	case int64:
		return binary.AppendVarint(append(b, 'i'), value)
	case float64:
		return binary.AppendUvarint(append(b, 'd'), math.Float64bits(value))
	case bool:
		if value {
			return append(b, 't')
		}
		return append(b, 'f')
	case []any:
		b = append(b, '[')
		for _, item := range value {
			b = appendValue(b, item)
		}
		return append(b, ']')
	case map[string]any:
		names := make([]string, 0, 8)
		for name := range value {
			names = append(names, name)
		}
		slices.Sort(names)
		b = append(b, '{')
		for _, name := range names {
			b = appendValue(appendString(b, name), value[name])
		}
		return append(b, '}')
	}
	return append(b, 'n')
}

func appendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(append(b, 's'), uint64(len(s))), s[:min(len(s), maxRememberedBytes)]...)
}
