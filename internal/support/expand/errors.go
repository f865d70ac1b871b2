package expand

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Conflict reports that the template at this place and its target are both set.
func (at Place) Conflict(target string) {
	at.run.fail(field.Forbidden(at.Path(), "may not be set together with "+target))
}

// Errors returns the errors of the run and then those of the checks of its result,
// whose details must hold no values. Each is moved to the field that the user
// wrote, and shows the template or nothing.
func (r *Run) Errors(faults field.ErrorList) field.ErrorList {
	if len(faults) == 0 && len(r.faults) == 0 {
		return r.errs
	}
	visits := make(map[string]*visit, len(r.visits))
	for i, seen := range r.visits {
		visits[plainPath(Place{r, seen.step}.ResultPath().String())] = &r.visits[i]
	}
	incomplete := len(r.errs) > 0 || slices.ContainsFunc(r.visits, func(seen visit) bool { return seen.failed })

	errs := r.errs
	reported := map[field.Error]bool{}
	for i, fault := range slices.Concat(r.faults, faults) {
		if isSummary(fault) {
			continue
		}
		placed := field.Error{Type: fault.Type, Field: fault.Field, BadValue: field.OmitValueType{}, Detail: fault.Detail}
		seen := visits[plainPath(fault.Field)]
		// What is said of a value that failed to expand, or of what holds it, is noise.
		if incomplete && i >= len(r.faults) && (seen == nil || seen.failed || seen.moved) {
			continue
		}
		if seen != nil {
			placed.Field = Place{r, seen.step}.Path().String()
		}
		if seen != nil && !seen.isSecret() {
			placed.BadValue, placed.Detail = seen.template, seen.detail(fault)
		}
		if !reported[placed] {
			reported[placed] = true
			errs = append(errs, &placed)
		}
	}
	return errs
}

// isSummary tells the server's note on a failed allOf, which names no field and
// comes with the errors of its branches.
func isSummary(fault *field.Error) bool {
	return fault.Field == (*field.Path)(nil).String() && strings.Contains(fault.Detail, `" must validate all the schemas (allOf)`)
}

// shown returns the BadValue of an error about a template that has no result.
func shown(template string, mode Mode) any {
	if mode&Secret != 0 && !hasReference(template) {
		return field.OmitValueType{}
	}
	return template
}

// isSecret reports whether the template is a variable's value, but for escapes.
func (v *visit) isSecret() bool {
	return v.mode&Secret != 0 && strings.ReplaceAll(v.template, "$", "") == strings.ReplaceAll(v.result, "$", "")
}

// detail says that the fault is in the result of a template. It quotes the
// template for the types of error that do not print BadValue.
func (v *visit) detail(fault *field.Error) string {
	if !IsTemplate(v.template) {
		return fault.Detail
	}
	note := "after expansion"
	if fault.Type == field.ErrorTypeTooLong || fault.Type == field.ErrorTypeRequired || fault.Type == field.ErrorTypeForbidden {
		note = "expanded from " + strconv.Quote(v.template)
	}
	if v.unknown != "" {
		note += "; " + undefinedText + v.unknown
	}
	return strings.TrimSpace(fault.Detail + " (" + note + ")")
}

// plainPath evens out the server's spellings of a map key: a.key, a[key] and a.[key].
func plainPath(path string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(path, "[", "."), "]", ""), "..", ".")
}
