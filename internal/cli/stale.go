package cli

import (
	"go/token"

	"sigs.k8s.io/controller-tools/pkg/webhook"

	"github.com/crdwright/crdwright/generators/crd"
	"github.com/crdwright/crdwright/internal/drift"
	"github.com/crdwright/crdwright/internal/load"
	"github.com/crdwright/crdwright/internal/run"
	"github.com/crdwright/crdwright/internal/stale"
	"github.com/crdwright/crdwright/internal/upstream"
)

// staleFileWarning is the code of the warning about a leftover that is not certain.
const staleFileWarning = "stale-file"

// leftovers returns the files that the generators of req wrote in an earlier
// run but not in this one.
func leftovers(r *run.Run, req *request, output *drift.Output) []drift.Leftover {
	var all []drift.Leftover
	for _, j := range req.jobs {
		finder := stale.Finder{Paths: req.paths, Roots: r.Context.Roots, Rule: j.output, Output: output}
		if name, ok := load.GeneratedFiles[j.name]; ok {
			all = append(all, finder.Code(name)...)
		}
		switch generator := j.generator.(type) {
		case crd.Generator:
			all = append(all, finder.CRDs(generator, r.Model())...)
		case upstream.RBAC:
			all = append(all, finder.Roles(generator)...)
		case webhook.Generator:
			all = append(all, finder.Webhooks(generator)...)
		case upstream.ApplyConfiguration:
			all = append(all, finder.ApplyConfigurations()...)
		}
	}
	return all
}

// removable returns the leftovers that a run may delete, and warns of the others.
func removable(r *run.Run, all []drift.Leftover) []drift.Leftover {
	var certain []drift.Leftover
	for _, leftover := range all {
		if leftover.Certain {
			certain = append(certain, leftover)
			continue
		}
		r.Diagnostics.Warnf(token.Position{Filename: leftover.Path}, staleFileWarning,
			"this file is no longer generated; delete it, or put a comment in it if you now maintain it yourself")
	}
	return certain
}
