// Package verify runs the API server's own validation of CRDs, and reports each
// refusal at the marker that caused it, with a remedy.
package verify

import (
	"slices"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/parallel"
)

// Options say how strictly, and against which server, CRDs are verified.
type Options struct {
	// Lenient turns the refusals of a CRD into warnings.
	Lenient     bool
	KubeVersion KubeVersion
}

// Model reports everything in m that the API server would refuse.
func Model(m *model.Model, opts Options, diagnostics *diagnostic.List) {
	v := verifier{version: opts.KubeVersion.orDefault(), incomplete: diagnostics.HasErrors()}
	findings := slices.Concat(append(parallel.Map(m.CRDs, v.crd), parallel.Map(m.Configs, v.config)...)...)
	reportAll(findings, opts, diagnostics)
}

func reportAll(findings []finding, opts Options, diagnostics *diagnostic.List) {
	for _, f := range merge(findings) {
		diagnostics.Add(f.diagnostic(opts.Lenient))
	}
}

type verifier struct {
	version KubeVersion
	// incomplete says that errors were reported while the schemas were built, so
	// that gaps in them have been explained already.
	incomplete bool
}

func (v verifier) crd(resource *model.CRD) (findings []finding) {
	defer blameCrash(&findings, resource.Kinds...)
	refusals, err := definitionRefusals(resource.Definition)
	if err != nil {
		return []finding{{pos: resource.Kinds[0].Pos(), cause: err.Error()}}
	}
	refusedSchemas := map[*model.Kind]bool{}
	for _, refusal := range refusals {
		kinds, part := partOfDefinition(resource, refusal.Field)
		for _, kind := range kinds {
			if isSchemaPart(part) {
				refusedSchemas[kind] = true
			} else {
				findings = append(findings, definitionFindings(kind, part, refusal)...)
			}
		}
	}
	for _, kind := range resource.Kinds {
		if refusedSchemas[kind] {
			findings = append(findings, v.diagnose(kind)...)
		}
	}
	// Refusals that follow from others are left out, which must never let a CRD pass.
	if !v.incomplete && !slices.ContainsFunc(findings, func(f finding) bool { return f.warning == "" }) {
		for _, refusal := range slices.DeleteFunc(refusals, lacksApproval) {
			findings = append(findings, finding{pos: resource.Kinds[0].Pos(), cause: refusal.Error()})
		}
	}
	for _, kind := range resource.Kinds {
		findings = append(findings, v.unsupported(kind)...)
	}
	return findings
}

// config checks a config file's schema as that of a CRD, since its loader
// gives it the same meaning. No server runs its rules, so they have no budget.
func (v verifier) config(kind *model.Kind) (findings []finding) {
	defer blameCrash(&findings, kind)
	v.version = linkedVersion()
	return v.diagnose(kind)
}
