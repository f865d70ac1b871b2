package verify

import (
	"errors"
	"go/token"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	celschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"

	"github.com/crdwright/crdwright/internal/model"
)

// expression is a rule or its messageExpression, in one place where it applies.
type expression struct {
	node    *model.Node
	index   int
	message bool
	// substitute, if set, is another text to try in its place.
	substitute string
}

func expressionsBelow(root *model.Node) []expression {
	var all []expression
	for node := range root.All() {
		for i, rule := range node.Schema.XValidations {
			all = append(all, expression{node: node, index: i})
			if rule.MessageExpression != "" {
				all = append(all, expression{node: node, index: i, message: true})
			}
		}
	}
	return all
}

func (e expression) rule() apiextensionsv1.ValidationRule {
	return e.node.Schema.XValidations[e.index]
}

// name is that of the marker's argument.
func (e expression) name() string {
	if e.message {
		return "messageExpression"
	}
	return "rule"
}

func (e expression) text() string {
	if e.substitute != "" {
		return e.substitute
	}
	if e.message {
		return e.rule().MessageExpression
	}
	return e.rule().Rule
}

func (e expression) withText(text string) expression {
	e.substitute = text
	return e
}

// declared returns the expression as the user wrote it. Expansion guards rules
// and appends its own, for which there is none.
func (e expression) declared() (expression, bool) {
	e.node = e.node.Declared()
	return e, e.index < len(e.node.Schema.XValidations)
}

// pos returns the position of the marker that wrote the expression.
func (e expression) pos() token.Position {
	written, ok := e.declared()
	if !ok {
		return e.childMarkerPos(named("into"), func(child *model.Node) bool { return strings.Contains(e.text(), celName(child.Name)+")") })
	}
	rule := written.rule()
	if authors := slices.DeleteFunc(e.node.Markers(), func(m model.Marker) bool { return !writes(m, rule) }); len(authors) > 0 {
		// A field and its type may have the same rule, which then stands twice.
		earlier := slices.DeleteFunc(slices.Clone(written.node.Schema.XValidations[:e.index]), func(other apiextensionsv1.ValidationRule) bool {
			return !reflect.DeepEqual(other, rule)
		})
		return authors[len(earlier)%len(authors)].Pos
	}
	// An optional immutable field puts a rule on its parent.
	return e.childMarkerPos(named("immutable"), func(child *model.Node) bool { return strings.HasSuffix(rule.Rule, "(self."+child.Name+")") })
}

// isHandWritten reports whether the text stands in a marker, and was not derived from one.
func (e expression) isHandWritten() bool {
	written, ok := e.declared()
	return ok && slices.ContainsFunc(e.node.Markers(), func(m model.Marker) bool { return named("XValidation")(m) && writes(m, written.rule()) })
}

func (e expression) childMarkerPos(matches func(model.Marker) bool, isSubject func(*model.Node) bool) token.Position {
	for _, child := range e.node.Properties {
		if marker, ok := findMarker(child, matches); ok && isSubject(child) {
			return marker.Pos
		}
	}
	return e.node.Pos()
}

// writes reports whether applying marker gives rule.
func writes(marker model.Marker, rule apiextensionsv1.ValidationRule) bool {
	return slices.ContainsFunc(effect(marker).XValidations, func(own apiextensionsv1.ValidationRule) bool { return reflect.DeepEqual(own, rule) })
}

// effect returns what marker makes of an empty schema.
func effect(marker model.Marker) apiextensionsv1.JSONSchemaProps {
	var scratch apiextensionsv1.JSONSchemaProps
	if applied, ok := marker.Value.(crd.SchemaMarker); !ok || applied.ApplyToSchema(&crdmarkers.SchemaContext{}, &scratch) != nil {
		return apiextensionsv1.JSONSchemaProps{}
	}
	return scratch
}

// view compiles expressions against one state of a kind's schema.
type view struct {
	places map[*model.Node]place
}

type place struct {
	schema  *schema
	context *validation.CELSchemaContext
}

func newView(kind *model.Kind, root *schema) view {
	context := validation.RootCELContext(root)
	if kind.CRD == nil {
		context = validation.RootCELContext(&schema{Type: "object"}).ChildPropertyContext(root, "")
	}
	return view{places: map[*model.Node]place{nil: {root, context}}}
}

func (v view) place(node *model.Node) place {
	if node.Parent == nil {
		return v.places[nil]
	}
	p, ok := v.places[node]
	if !ok {
		parent := v.place(node.Parent)
		p.schema = childSchema(parent.schema, node)
		switch {
		case node.Name != "":
			p.context = parent.context.ChildPropertyContext(p.schema, node.Name)
		case node.Parent.Schema.Items != nil:
			p.context = parent.context.ChildItemsContext(p.schema)
		default:
			p.context = parent.context.ChildAdditionalPropertiesContext(p.schema)
		}
		v.places[node] = p
	}
	return p
}

// compiled is the server's opinion of one expression.
type compiled struct {
	// env is nil if the node has no type in CEL.
	env *cel.Env
	err error
	// cost covers every value at the node, as the budgets do.
	cost uint64
}

// RuleEnv makes compiled an EnvLoader, to learn the server's environment.
func (c *compiled) RuleEnv(envs *environment.EnvSet, _ string) *cel.Env {
	c.env = envs.NewExpressionsEnv()
	return c.env
}

// MessageExpressionEnv is the other half of EnvLoader.
func (c *compiled) MessageExpressionEnv(envs *environment.EnvSet, text string) *cel.Env {
	return c.RuleEnv(envs, text)
}

var errUntyped = errors.New("the value has no type that CEL can read")

// compile has a server of the given version compile e.
func (v view) compile(e expression, version KubeVersion) compiled {
	context := v.place(e.node).context
	info, err := context.TypeInfo()
	if err != nil || info == nil {
		return compiled{err: errUntyped}
	}
	rule := apiextensionsv1.ValidationRule{Rule: e.text(), OptionalOldSelf: e.rule().OptionalOldSelf}
	if e.message {
		rule.Rule, rule.MessageExpression = "true", e.text()
	}
	alone := *info.Schema
	alone.XValidations = apiextensionsv1.ValidationRules{rule}

	var c compiled
	results, err := celschema.Compile(&alone, info.DeclType, celconfig.PerCallLimit, environment.MustBaseEnvSet(version.compatibility()), &c)
	switch {
	case err != nil:
		c.err = err
	case results[0].Error != nil:
		c.err = results[0].Error
	case results[0].MessageExpressionError != nil:
		c.err = results[0].MessageExpressionError
	case e.message:
		c.cost = results[0].MessageExpressionMaxCost
	case context.MaxCardinality != nil:
		c.cost = saturatingProduct(results[0].MaxCost, *context.MaxCardinality)
	default:
		c.cost = saturatingProduct(results[0].MaxCost, results[0].MaxCardinality)
	}
	return c
}

// cost is the sum of the estimates for expressions.
func (v view) cost(expressions ...expression) uint64 {
	var total uint64
	for _, e := range expressions {
		total = saturatingSum(total, v.compile(e, linkedVersion()).cost)
	}
	return total
}

func saturatingSum(a, b uint64) uint64 {
	return a + min(b, math.MaxUint64-a)
}

func saturatingProduct(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return low
	}
	return math.MaxUint64
}
