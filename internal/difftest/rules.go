package difftest

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/environment"
)

// rule is a rule at one node.
type rule struct {
	apiextensionsv1.ValidationRule
	node  *node
	hints *hints
	seen  *Seen
	// compiled is nil until the rule is first watched.
	compiled *cel.CompilationResult
}

// attachRules fills in the rules of each node, and returns them all.
func attachRules(nodes []*node, coverage Coverage) []*rule {
	var rules []*rule
	for _, n := range nodes {
		for _, validation := range n.XValidations {
			key := RuleKey{validation.Rule, validation.Message}
			if coverage[key] == nil {
				coverage[key] = &Seen{}
			}
			n.rules = append(n.rules, &rule{ValidationRule: validation, node: n, hints: readHints(validation.Rule), seen: coverage[key]})
		}
		rules = append(rules, n.rules...)
	}
	return rules
}

// watchRules notes what the rules at and below s do. The server does not say
// which rules passed, so they are evaluated again by its interpreter.
func watchRules(s slot, pair *common.CorrelatedObject, errs field.ErrorList) {
	if s.value == nil {
		return
	}
	for _, r := range s.node.rules {
		if !r.seen.Both() {
			r.watch(s.value, pair, errs)
		}
	}
	if obj, ok := s.value.(Object); ok {
		for key := range obj {
			child := s.node.elem
			if i := slices.IndexFunc(s.node.properties, func(p *node) bool { return p.name == key }); i >= 0 {
				child = s.node.properties[i]
			}
			if child != nil {
				watchRules(s.entry(child, key), pair.Key(key), errs)
			}
		}
		return
	}
	for i, item := range s.children() {
		watchRules(item, pair.Index(i), errs)
	}
}

func (r *rule) watch(self any, pair *common.CorrelatedObject, errs field.ErrorList) {
	schema := *r.node.Structural
	schema.XValidations = apiextensionsv1.ValidationRules{r.ValidationRule}
	if r.node.isResource() {
		schema = *model.WithTypeAndObjectMeta(&schema)
	}
	if r.compiled == nil {
		results, err := cel.Compile(&schema, model.SchemaDeclType(&schema, r.node.isResource()), celconfig.PerCallLimit,
			environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()), cel.StoredExpressionsEnvLoader())
		if r.compiled = (&cel.CompilationResult{}); err == nil && len(results) == 1 {
			r.compiled = &results[0]
		}
	}
	hasOld, optional := pair != nil && pair.OldValue != nil, valueOr(r.OptionalOldSelf, false)
	if r.compiled.Program == nil || r.compiled.UsesOldSelf && !hasOld && !optional {
		return
	}
	variables := map[string]any{"self": cel.UnstructuredToVal(self, &schema), "oldSelf": types.OptionalNone}
	if hasOld {
		old := cel.UnstructuredToVal(pair.OldValue, &schema)
		if variables["oldSelf"] = old; optional {
			variables["oldSelf"] = types.OptionalOf(old)
		}
	}
	if passes(r.compiled.Program, variables) {
		r.seen.Pass = true
	} else if r.isAmong(errs) {
		r.seen.Fail = true
	}
}

func passes(program celgo.Program, variables map[string]any) bool {
	result, _, err := program.Eval(variables)
	return err == nil && result == types.True
}

// isAmong tells a reported failure from a ratcheted one, as far as its text is known.
func (r *rule) isAmong(errs field.ErrorList) bool {
	if r.MessageExpression != "" || valueOr(r.Reason, "") == apiextensionsv1.FieldValueDuplicate {
		return len(errs) > 0
	}
	return mentions(errs, strings.TrimSpace(cmp.Or(r.Message, r.Rule)))
}

// hints are the names and constants in a rule.
type hints struct {
	names map[string]bool
	// texts are by the field that the rule named last before them.
	texts    map[string][]string
	allTexts []string
	patterns map[string]bool
	numbers  []float64
	// parses says that the rule reads a string as a value of another type.
	parses bool
}

var ruleToken = regexp.MustCompile(`(?s)r?"""(.*?)"""|r?'((?:[^'\\]|\\.)*)'|r?"((?:[^"\\]|\\.)*)"|(\d+(?:\.\d+)?)|(\w+)(\()?`)

var parsingCall = regexp.MustCompile(`(?i)\b(is)?(url|ip|cidr|quantity|semver|int|double|duration|timestamp)\((self|oldSelf|\w+[.)])`)

var unescapeName = strings.NewReplacer("__dash__", "-", "__dot__", ".", "__slash__", "/", "__underscores__", "__", "__", "")

func readHints(source string) *hints {
	h := &hints{names: map[string]bool{}, texts: map[string][]string{}, patterns: map[string]bool{}, parses: parsingCall.MatchString(source)}
	var lastField, lastWord string
	for _, token := range ruleToken.FindAllStringSubmatch(source, -1) {
		text, number, word, isCall := token[1]+token[2]+token[3], token[4], token[5], token[6] != ""
		switch {
		case number != "":
			value, _ := strconv.ParseFloat(number, 64)
			h.numbers = append(h.numbers, value)
		case word != "":
			if lastWord = word; !isCall && word != "in" {
				lastField = unescapeName.Replace(word)
				h.names[lastField] = true
			}
		default:
			if unquoted, err := strconv.Unquote(`"` + text + `"`); err == nil && token[0][0] != 'r' {
				text = unquoted
			}
			h.patterns[text] = lastWord == "matches"
			h.texts[lastField] = append(h.texts[lastField], text)
			h.allTexts = append(h.allTexts, text)
		}
	}
	return h
}

func (h *hints) textsFor(n *node) []string {
	if texts := h.texts[n.name]; texts != nil {
		return texts
	}
	if h.names[n.name] || len(n.rules) > 0 || n.parent != nil && n.parent.elem == n {
		return h.allTexts
	}
	return nil
}
