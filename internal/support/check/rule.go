package check

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// maxMessageSize is the server's limit on the result of a messageExpression.
const maxMessageSize = 5 << 10

// A RuleFailure says how a rule that is false is reported.
type RuleFailure struct {
	Message string
	// Reason is empty for an invalid value.
	Reason    field.ErrorType
	FieldPath string
	// Transition marks a rule that reads oldSelf. No update is forgiven for those.
	Transition bool
}

// RuleFailed reports a rule that is false for an object or a list.
func (v *Report) RuleFailed(p *Path, failure RuleFailure) {
	v.RuleFailedFor(p, field.OmitValueType{}, failure)
}

// RuleFailedFor reports a rule that is false for a value that can be shown.
func (v *Report) RuleFailedFor(p *Path, value any, failure RuleFailure) {
	at := p.steps()
	path := at.fieldPath()
	if failure.FieldPath != "" {
		path = path.Child(failure.FieldPath)
	}
	var err *field.Error
	switch failure.Reason {
	case field.ErrorTypeForbidden:
		err = field.Forbidden(path, failure.Message)
	case field.ErrorTypeRequired:
		err = field.Required(path, failure.Message)
	case field.ErrorTypeDuplicate:
		err = field.Duplicate(path, value)
	default:
		err = field.Invalid(path, value, failure.Message)
	}
	v.add(finding{err: err, stage: ruleStage, at: at, ratchets: !failure.Transition})
}

// RuleError reports a rule that could not be evaluated. It is named by its
// message, or else by its source.
func (v *Report) RuleError(p *Path, schemaType string, cause error, rule string) {
	detail := cause.Error() + " evaluating rule: " + rule
	switch {
	case v.Discreet:
		detail = "error evaluating rule: " + rule
	case strings.HasPrefix(detail, "no such overload"):
		detail = "'" + cause.Error() + "': call arguments did not match a supported operator, function or macro signature for rule: " + rule
	}
	at := p.steps()
	v.add(finding{err: field.Invalid(at.fieldPath(), schemaType, detail), stage: ruleStage, at: at, unevaluated: true})
}

// ForgetRuleErrors drops all that RuleError has reported.
func (v *Report) ForgetRuleErrors() {
	v.findings = slices.DeleteFunc(v.findings, func(f finding) bool { return f.unevaluated })
}

// MessageOr returns the result of a messageExpression if the server would show
// it, and otherwise the fallback.
func MessageOr(result, fallback string) string {
	result = strings.TrimSpace(result)
	if result == "" || len(result) > maxMessageSize || strings.Contains(result, "\n") {
		return fallback
	}
	return result
}

// BlankOnError returns the result of a messageExpression, or "" if it failed.
func BlankOnError(result string, err error) string {
	if err != nil {
		return ""
	}
	return result
}
