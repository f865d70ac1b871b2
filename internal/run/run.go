// Package run holds what the generators of one command line share: the
// diagnostics and the model, which is built and verified once.
package run

import (
	"errors"
	"sync"

	"sigs.k8s.io/controller-tools/pkg/genall"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/expand"
	"github.com/crdwright/crdwright/internal/load"
	"github.com/crdwright/crdwright/internal/markerlint"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/verify"
)

// Run is one invocation of the generators.
type Run struct {
	// InputRule lets a Run travel in a genall.GenerationContext.
	genall.InputRule

	Context     genall.GenerationContext
	Options     Options
	Diagnostics *diagnostic.List

	linter               *markerlint.Linter
	prepared             func() bool
	unverified, verified func() *model.Model
}

// New starts a run on the packages of ctx.
func New(ctx genall.GenerationContext, options Options) *Run {
	r := &Run{InputRule: ctx.InputRule, Context: ctx, Options: options, Diagnostics: &diagnostic.List{}}
	r.Context.InputRule = r
	known := options.KnownMarkers
	if known == nil {
		known = ctx.Collector.Registry
	}
	r.linter = markerlint.New(ctx.Roots, known)
	r.prepared = sync.OnceValue(r.prepare)
	r.unverified = sync.OnceValue(r.build)
	r.verified = sync.OnceValue(r.verify)
	return r
}

// With calls generate with the run that ctx belongs to. A generator used
// outside gen gets a run of its own, whose errors are returned.
func With(ctx *genall.GenerationContext, generate func(*Run) error) error {
	if r, ok := ctx.InputRule.(*Run); ok {
		return generate(r)
	}
	r := New(*ctx, Options{})
	errs := []error{generate(r)}
	for _, d := range r.Diagnostics.Sorted() {
		if d.Severity == diagnostic.Error {
			errs = append(errs, errors.New(d.String()))
		}
	}
	return errors.Join(errs...)
}

// Prepare parses and type-checks the packages, and reports whether they are
// sound enough for generators to run on.
func (r *Run) Prepare() bool { return r.prepared() }

// Unverified returns the model before the server has judged it, with any
// faults that Diagnostics names. It is nil if the packages do not compile.
func (r *Run) Unverified() *model.Model { return r.unverified() }

// Model returns the verified model, or nil if Diagnostics has errors.
func (r *Run) Model() *model.Model { return r.verified() }

// CollectErrors adds to Diagnostics what controller-tools has recorded so far.
func (r *Run) CollectErrors() {
	load.ReportErrors(r.Context.Roots, r.linter.Explain, r.Diagnostics)
}

func (r *Run) prepare() bool {
	load.Parse(r.Context.Roots)
	r.CollectErrors()
	if r.Diagnostics.HasErrors() {
		return false
	}
	if r.Context.Checker != nil {
		model.SettleMarkers(r.Context.Collector, load.Check(&r.Context, r.Diagnostics))
		r.CollectErrors()
	}
	if r.Options.KnownMarkers != nil {
		r.linter.Check(r.Diagnostics)
	}
	return !r.Diagnostics.HasErrors()
}

func (r *Run) build() *model.Model {
	if !r.Prepare() {
		return nil
	}
	defer r.linter.ExplainCrash(r.Diagnostics)
	m := model.Build(&r.Context, r.Options.Model)
	r.CollectErrors()
	expand.Rewrite(m, r.Diagnostics)
	return m
}

func (r *Run) verify() *model.Model {
	m := r.Unverified()
	if m == nil {
		return nil
	}
	verify.Model(m, r.Options.Verify, r.Diagnostics)
	if r.Diagnostics.HasErrors() {
		return nil
	}
	return m
}
