package checkgo

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	servercel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/utils/ptr"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/celgo"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// A rule is one of a node's rules with its Go functions.
type rule struct {
	apiextensionsv1.ValidationRule
	index    int
	compiled celgo.Rule
}

func (r rule) readsOld() bool {
	return r.compiled.Check.TakesOld || r.compiled.Message.TakesOld
}

// reasons are the names of the errors, other than Invalid, that a rule can ask for.
var reasons = map[apiextensionsv1.FieldValueErrorReason]string{
	apiextensionsv1.FieldValueRequired:  "field.ErrorTypeRequired",
	apiextensionsv1.FieldValueForbidden: "field.ErrorTypeForbidden",
	apiextensionsv1.FieldValueDuplicate: "field.ErrorTypeDuplicate",
}

// hasRules reports whether any node from n down has a rule.
func hasRules(n *model.Node) bool {
	return len(n.Schema.XValidations) > 0 || slices.ContainsFunc(n.Children(), hasRules)
}

func (c *Compiler) rulesOf(n *model.Node) []rule {
	var rules []rule
	for i, source := range n.Schema.XValidations {
		if strings.TrimSpace(source.Rule) == "" || c.options.Keep != nil && !c.options.Keep(Check{Node: n, Aspect: Rule, Rule: source.Rule}) {
			continue
		}
		compiled, err := c.cel.Rule(n, source)
		if err != nil {
			c.diagnostics.Errorf(n.RulePos(source), "the rule has no translation to Go: %v", err)
			continue
		}
		r := rule{ValidationRule: source, index: i, compiled: *compiled}
		if c.options.Discreet {
			r.compiled.Message = celgo.Func{}
		}
		rules = append(rules, r)
	}
	return rules
}

// splitRules tells the rules of a type from those that one field adds to it.
func splitRules(n *model.Node, rules []rule) (ofType, ofField []rule) {
	for _, r := range rules {
		if marker, found := n.RuleMarker(r.ValidationRule); found && marker.Decl.IsField {
			ofField = append(ofField, r)
		} else {
			ofType = append(ofType, r)
		}
	}
	return ofType, ofField
}

func (c *Compiler) ruleChecks(s subject, rules []rule) string {
	var code strings.Builder
	for _, r := range rules {
		applies := access.Always
		if r.compiled.UsesOldSelf && !ptr.Deref(r.OptionalOldSelf, false) {
			applies = s.old.has
		}
		code.WriteString(access.When(applies, c.ruleCheck(s, r)))
	}
	return access.When(access.Holds(c.v+".RulesRun()"), code.String())
}

func (c *Compiler) ruleCheck(s subject, r rule) string {
	o, check := operand{path: s.path}, s.evaluate(r.compiled.Check)
	failed := c.call("RuleFailed", o, c.failure(s, r))
	if typ := jsonType(s.node.Schema.Type); typ != jsonObject && typ != jsonArray {
		failed = c.call("RuleFailedFor", o, c.shown(s.node, s.expr), c.failure(s, r))
	}
	if !r.compiled.Check.Fallible {
		return access.When(access.Holds(check).Not(), failed)
	}
	ok, err := c.file.Local("ok"), c.file.Local("err")
	name := cmp.Or(strings.TrimSpace(r.Message), strings.TrimSpace(r.Rule))
	return fmt.Sprintf("if %s, %s := %s; %s != nil {\n%s} else if !%s {\n%s}\n",
		ok, err, check, err, c.call("RuleError", o, strconv.Quote(s.node.Schema.Type), err, gofile.Quote(name)), ok, failed)
}

// evaluate returns the call of a rule or of a messageExpression.
func (s subject) evaluate(f celgo.Func) string {
	if f.TakesOld {
		return fmt.Sprintf("%s(%s, %s, %s)", f.Name, s.expr, s.old.expr, s.old.has)
	}
	return f.Name + "(" + s.expr + ")"
}

// shown returns a scalar as an error holds it.
func (c *Compiler) shown(n *model.Node, expr string) string {
	if !n.Encoded && n.Form == model.IntOrString {
		return c.file.Sprintf("@check.IntOrStringValue(%s)", expr)
	}
	return expr
}

// failure returns the check.RuleFailure of a rule.
func (c *Compiler) failure(s subject, r rule) string {
	message := gofile.Quote(cmp.Or(strings.TrimSpace(r.Message), "failed rule: "+strings.TrimSpace(r.Rule)))
	if f := r.compiled.Message; f.Fallible {
		message = c.file.Sprintf("@check.MessageOr(@check.BlankOnError(%s), %s)", s.evaluate(f), message)
	} else if f.Name != "" {
		message = c.file.Sprintf("@check.MessageOr(%s, %s)", s.evaluate(f), message)
	}
	fields := []string{"Message: " + message}
	if reason, known := reasons[ptr.Deref(r.Reason, "")]; known {
		fields = append(fields, "Reason: "+c.file.Ref(reason))
	}
	if r.FieldPath != "" {
		fields = append(fields, "FieldPath: "+gofile.Quote(c.fieldPath(s.node, r)))
	}
	if r.compiled.UsesOldSelf {
		fields = append(fields, "Transition: true")
	}
	return c.file.Sprintf("@check.RuleFailure{%s}", strings.Join(fields, ", "))
}

// fieldPath returns a rule's fieldPath as the server spells it in errors.
func (c *Compiler) fieldPath(n *model.Node, r rule) string {
	structural, err := n.Structural()
	if err == nil {
		path, _, pathErr := servercel.ValidFieldPath(r.FieldPath, structural)
		if err = pathErr; err == nil {
			return path.String()
		}
	}
	c.diagnostics.Errorf(n.RulePos(r.ValidationRule), "fieldPath %q has no translation: %v", r.FieldPath, err)
	return ""
}
