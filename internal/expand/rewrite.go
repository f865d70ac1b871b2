package expand

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"sigs.k8s.io/controller-tools/pkg/crd"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/support/expand"
)

// AncestorRuleWarning is the code of the warning about a rule that sees both a template and its result.
const AncestorRuleWarning = "expand-ancestor-rule"

// guard goes before a field's own rule.
const guard = "self.matches(r'" + expand.TemplatePattern + "') || "

// Rewrite makes the schemas of m admit templates where its markers ask for that,
// and reports their misuses. A kind with no expand marker is left as it is.
func Rewrite(m *model.Model, diagnostics *diagnostic.List) {
	if !m.HasFieldMarker(markerNames...) {
		return
	}
	for _, kind := range slices.Concat(m.Kinds(), m.Configs) {
		p := newPlan(kind)
		for _, refused := range slices.Concat(p.refusals, refuseUndescribed(kind)) {
			diagnostics.Errorf(refused.pos, "%s", refused.text)
		}
		if p.empty() {
			continue
		}
		schema := kind.Declared.Schema.DeepCopy()
		for _, t := range p.below(kind.Declared) {
			t.warnOfAncestorRules(diagnostics)
			t.rewrite(schema)
		}
		for list := range p.sources {
			edit(schema, list, func(schema *apiextensionsv1.JSONSchemaProps) { describe(schema, sourceDescription) })
		}
		if limit := m.Options.MaxDescLen; limit != nil {
			crd.TruncateDescription(schema, *limit)
		}
		kind.Rewrite(schema)
	}
}

// RefuseAll reports each expand marker of a CRD as one that schemapatch cannot honour.
func RefuseAll(m *model.Model, diagnostics *diagnostic.List) {
	for _, kind := range m.Kinds() {
		for n := range kind.Declared.All() {
			for _, marker := range expandMarkers(n) {
				diagnostics.Errorf(marker.Pos, "%s: schemapatch does not rewrite schemas to admit templates, so the CRD would not match Expand; "+
					"generate the CRD with the crd generator", marker.Text)
			}
		}
	}
}

func (t *template) warnOfAncestorRules(diagnostics *diagnostic.List) {
	text := leaf(t.result)
	remedy := "move it to the field"
	if text != t.field {
		remedy = "move it to the strings, with items:XValidation or a named string type"
	}
	holders, consequence := lineage(text.Parent), "also sees the template, so it may refuse every template; make it allow for one, or "+remedy
	if t.role == into {
		holders = lineage(t.result.Parent)
		consequence = fmt.Sprintf("also runs while only %s is set, so it may refuse that form; make it allow for has(self.%s)", t.field.Name, celName(t.field))
	}
	for _, holder := range holders {
		for _, rule := range holder.Schema.XValidations {
			read := readsOf(holder, rule.Rule)
			if !read.value(text) && (t.role != into || !read.presence[t.result]) {
				continue
			}
			effect := consequence
			if read.old {
				effect = "compares the stored text, not its result, which can change while the text does not; it may also refuse templates"
			}
			pos := holder.RulePos(rule)
			diagnostics.Warnf(t.marker.Pos, AncestorRuleWarning, "the rule %q at %s:%d reads %s and %s",
				rule.Rule, filepath.Base(pos.Filename), pos.Line, t.result.Name, effect)
		}
	}
}

// rewrite changes a copy of the kind's schema.
func (t *template) rewrite(root *apiextensionsv1.JSONSchemaProps) {
	edit(root, t.field, func(schema *apiextensionsv1.JSONSchemaProps) { describe(schema, t.description()) })
	if t.role == into {
		edit(root, t.field.Parent, func(parent *apiextensionsv1.JSONSchemaProps) {
			parent.XValidations = append(parent.XValidations, apiextensionsv1.ValidationRule{
				Rule:    fmt.Sprintf("!(has(self.%s) && has(self.%s))", celName(t.result), celName(t.field)),
				Message: fmt.Sprintf("%s and %s are mutually exclusive", t.result.Name, t.field.Name),
			})
		})
		return
	}
	edit(root, leaf(t.field), admitTemplates)
}

// admitTemplates lets a template pass whatever describes the expanded value.
func admitTemplates(schema *apiextensionsv1.JSONSchemaProps) {
	// With the template first, the server would show a bad literal that branch's error.
	if strict := takeStrictChecks(schema); !isEmpty(strict) {
		schema.AnyOf = []apiextensionsv1.JSONSchemaProps{strict, {Pattern: expand.TemplatePattern}}
	}
	for i := range schema.XValidations {
		rule := &schema.XValidations[i]
		// The fallback would show the guard. A rule of several lines must bring its own message.
		if written := strings.TrimSpace(rule.Rule); rule.Message == "" && !strings.ContainsAny(written, "\r\n") {
			rule.Message = "failed rule: " + written
		}
		closing := ")"
		if lastLine := rule.Rule[strings.LastIndexByte(rule.Rule, '\n')+1:]; strings.Contains(lastLine, "//") {
			closing = "\n)"
		}
		rule.Rule = guard + "(" + rule.Rule + closing
	}
}

func takeStrictChecks(schema *apiextensionsv1.JSONSchemaProps) apiextensionsv1.JSONSchemaProps {
	strict := apiextensionsv1.JSONSchemaProps{Pattern: schema.Pattern, Enum: schema.Enum, Format: schema.Format, MinLength: schema.MinLength}
	schema.Pattern, schema.Enum, schema.Format, schema.MinLength = "", nil, "", nil
	for i := range schema.AllOf {
		if taken := takeStrictChecks(&schema.AllOf[i]); !isEmpty(taken) {
			strict.AllOf = append(strict.AllOf, taken)
		}
	}
	if schema.AllOf = slices.DeleteFunc(schema.AllOf, isEmpty); len(schema.AllOf) == 0 {
		schema.AllOf = nil
	}
	return strict
}

func isEmpty(schema apiextensionsv1.JSONSchemaProps) bool {
	return reflect.ValueOf(schema).IsZero()
}

func celName(property *model.Node) string {
	name, _ := apiservercel.Escape(property.Name) // checkOptional refused the rest.
	return name
}

// edit changes the schema of n in root, a copy of the schema of its tree.
func edit(root *apiextensionsv1.JSONSchemaProps, n *model.Node, change func(*apiextensionsv1.JSONSchemaProps)) {
	if n.Parent == nil {
		change(root)
		return
	}
	edit(root, n.Parent, func(parent *apiextensionsv1.JSONSchemaProps) {
		switch {
		case n.Name != "":
			property := parent.Properties[n.Name]
			change(&property)
			parent.Properties[n.Name] = property
		case parent.Items != nil:
			change(parent.Items.Schema)
		default:
			change(parent.AdditionalProperties.Schema)
		}
	})
}
