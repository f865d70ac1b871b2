package check

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Report collects the errors of one validation.
type Report struct {
	// HasRules says that the schema has rules, which some errors block.
	HasRules bool
	// StatusOnly checks what an update of the status subresource checks.
	StatusOnly bool
	// Ungated runs rules whatever else has failed.
	Ungated bool
	// Discreet is for values from outside the object. It keeps them out of the
	// errors, and one that is over its size blocks rules even if Ungated.
	Discreet bool

	findings []finding
	// wrongKind stops the checks of metadata, schema and scale.
	wrongKind bool
	blocked   bool
}

// A checkStage is one of the server's steps, in its order.
type checkStage int

const (
	metadataStage checkStage = iota
	schemaStage
	scaleStage
	embeddedStage
	duplicateStage
	ruleStage
)

type finding struct {
	err   *field.Error
	stage checkStage
	// at is the value whose check failed.
	at pathSteps
	// ratchets says that the error does not count if that value is unchanged.
	ratchets bool
	// unevaluated marks a rule that gave an error, and so no answer.
	unevaluated bool
}

func (f finding) blocksRules() bool {
	switch f.err.Type {
	case field.ErrorTypeRequired, field.ErrorTypeNotSupported, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid:
		return !f.isRule()
	}
	return false
}

func (f finding) isOversized() bool {
	return f.err.Type == field.ErrorTypeTooLong || f.err.Type == field.ErrorTypeTooMany
}

func (v *Report) add(f finding) {
	if v.wrongKind && f.stage <= scaleStage || v.StatusOnly && f.stage == embeddedStage {
		return
	}
	if v.Discreet {
		f.err.BadValue = field.OmitValueType{}
	}
	v.findings = append(v.findings, f)
	v.blocked = v.blocked || !v.Ungated && f.blocksRules() || v.Discreet && f.isOversized()
}

// Clean reports whether nothing has failed.
func (v *Report) Clean() bool {
	return len(v.findings) == 0
}

// RulesRun reports whether rules are still worth running. A value that broke its
// bounds could make them arbitrarily slow, and the server would not run them.
func (v *Report) RulesRun() bool {
	return !v.blocked
}

// Errors returns the verdict, in the order of the server's steps and then of paths.
func (v *Report) Errors() field.ErrorList {
	if v.Clean() {
		return nil
	}
	slices.SortStableFunc(v.findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.stage, b.stage), slices.CompareFunc(a.at, b.at, compareSteps))
	})
	errs := make(field.ErrorList, 0, len(v.findings)+1)
	for _, f := range v.findings {
		if !v.blocked || !f.isRule() {
			errs = append(errs, f.err)
		}
	}
	if v.blocked && v.HasRules {
		errs = append(errs, field.Invalid(nil, nil,
			"some validation rules were not checked because the object was invalid; correct the existing errors to complete validation"))
	}
	return errs
}

// UpdateErrors is Errors for an update, in which the server forgives what the old
// object already had. The callbacks repeat the checks of the new object, make
// those of the old one, and compare the two.
func (v *Report) UpdateErrors(checkNew, checkOld func(*Report), compare func(*Ratchet)) field.ErrorList {
	skippedRules := v.blocked && v.HasRules
	v.forgive(compare)
	if skippedRules && !v.blocked {
		again := &Report{StatusOnly: v.StatusOnly, Ungated: true}
		checkNew(again)
		again.forgive(compare)
		v.findings = slices.DeleteFunc(v.findings, finding.isRule)
		for _, f := range again.findings {
			if f.isRule() {
				v.findings = append(v.findings, f)
			}
		}
	}
	if slices.ContainsFunc(v.findings, finding.isDuplicate) {
		old := &Report{blocked: true}
		checkOld(old)
		if slices.ContainsFunc(old.findings, finding.isDuplicate) {
			v.findings = slices.DeleteFunc(v.findings, finding.isDuplicate)
		}
	}
	return v.Errors()
}

func (f finding) isRule() bool {
	return f.stage == ruleStage
}

func (f finding) isDuplicate() bool {
	return f.stage == duplicateStage
}

// forgive drops the errors about values that have not changed.
func (v *Report) forgive(compare func(*Ratchet)) {
	root := &Ratchet{}
	for _, f := range v.findings {
		if f.ratchets {
			root.watch(f.at)
		}
	}
	if root.below != nil {
		compare(root)
		v.findings = slices.DeleteFunc(v.findings, func(f finding) bool { return f.ratchets && root.covers(f.at) })
	}
	v.blocked = slices.ContainsFunc(v.findings, finding.blocksRules)
}
