package cli

import (
	"errors"
	"fmt"
	"go/token"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/generators/crd"
	"github.com/crdwright/crdwright/internal/drift"
	"github.com/crdwright/crdwright/internal/load"
	"github.com/crdwright/crdwright/internal/run"
)

func generateCommand(a *app) *cobra.Command {
	var (
		check, showVersion     bool
		optionHelp, markerHelp int
	)
	cmd := &cobra.Command{
		Use:     "gen [flags] GENERATOR... paths=PACKAGES [OUTPUT RULE...]",
		Long:    longHelp,
		Example: exampleHelp,
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, options []string) error {
			switch {
			case showVersion:
				return printVersion(a.stdout)
			case optionHelp > 0:
				return printUsage(cmd, helpLevel(optionHelp), a.stderr, a.stdout)
			}
			req, err := parseOptions(options)
			switch {
			case err != nil:
				return err
			case markerHelp > 0:
				return printMarkers(req, helpLevel(markerHelp), a.stderr, a.stdout)
			case len(req.jobs) == 0:
				return errors.New("no generators specified; try gen crd paths=./api/..., or gen -h for all options")
			}
			return withHeapRoom(func() error { return a.generate(req, check) })
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&check, "check", false, "write nothing; print a diff and fail if a generated file is out of date, missing or stale")
	flags.BoolVar(&showVersion, "version", false, "print the versions of crdwright and of the upstream code in it")
	flags.CountVarP(&optionHelp, "detailed-help", "h", "describe the options (-hh and -hhh say more, -hhhh prints JSON)")
	flags.CountVarP(&markerHelp, "which-markers", "w", "describe the markers of the named generators (-ww and -www say more, -wwww prints JSON)")
	flags.Bool("help", false, "print this text")
	cmd.SetHelpFunc(func(cmd *cobra.Command, _ []string) { _ = printUsage(cmd, summaryHelp, a.stdout, a.stdout) })
	return cmd
}

// generate runs the generators in memory, and touches the disk only if all succeed.
func (a *app) generate(req *request, check bool) error {
	r, err := a.load(req)
	if err != nil {
		return err
	}
	var output drift.Output
	if r.Prepare() {
		for _, j := range req.jobs {
			runJob(r, j, &output)
			if check && j.output == genall.OutputToStdout {
				r.Diagnostics.Warnf(token.Position{}, "unchecked-output",
					"%s writes to standard output, so --check has no file to compare; give it output:%[1]s:dir=DIR", j.name)
			}
		}
		r.CollectErrors()
	}
	var stale []drift.Leftover
	if !r.Diagnostics.HasErrors() {
		stale = leftovers(r, req, &output)
		if !check || slices.Contains(a.noWarn, staleFileWarning) {
			stale = removable(r, stale)
		}
	}
	if failed := a.report(r.Diagnostics); failed {
		return exitStatus(1)
	}

	changes, err := output.Changes(stale)
	if err != nil {
		return err
	}
	if check {
		return a.reportDrift(changes)
	}
	if err := drift.Apply(changes); err != nil {
		return err
	}
	for _, leftover := range changes {
		if leftover.State == drift.Stale {
			fmt.Fprintf(a.stderr, "removed %s, which is no longer generated\n", relativeTo(".", leftover.Path))
		}
	}
	_, err = a.stdout.Write(output.Stdout())
	return err
}

func runJob(r *run.Run, j job, output *drift.Output) {
	// controller-tools panics on some Go that it does not expect.
	defer func() {
		if cause := recover(); cause != nil {
			r.Diagnostics.Errorf(token.Position{}, "%s: internal error: %v\n%s", j.name, cause, debug.Stack())
		}
	}()
	ctx := r.Context
	ctx.OutputRule = output.Capture(j.output)
	if err := j.generator.Generate(&ctx); err != nil {
		r.Diagnostics.Errorf(token.Position{}, "%s: %v", j.name, err)
	}
}

// loadTypes starts a run for a subcommand, from paths= and crd: options.
func (a *app) loadTypes(options []string) (*run.Run, error) {
	req, err := parseOptions(options)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(req.jobs, func(j job) bool { return j.name != "crd" }) {
		return nil, errors.New("this command runs no generators; it takes only paths= and crd: options")
	}
	if len(req.jobs) == 0 {
		req.jobs = []job{{name: "crd", generator: crd.Generator{}}}
	}
	return a.load(req)
}

// load finds the packages of req and starts a run on them.
func (a *app) load(req *request) (*run.Run, error) {
	roots, err := load.Roots(req.paths, a.buildTags)
	if err != nil {
		return nil, err
	}
	ctx := genall.GenerationContext{
		Roots:     roots,
		Collector: &ctmarkers.Collector{Registry: &ctmarkers.Registry{}},
		InputRule: genall.InputFromFileSystem,
	}
	selected := req.generators()
	if err := selected.RegisterMarkers(ctx.Collector.Registry); err != nil {
		return nil, err
	}
	if filters := selected.CheckFilters(); len(filters) > 0 {
		ctx.Checker = &loader.TypeChecker{NodeFilters: filters}
	}

	a.options.KnownMarkers = Markers()
	r := run.New(ctx, a.options)
	for _, j := range req.jobs {
		if generator, ok := j.generator.(crd.Generator); ok {
			r.Options.UseCRD(run.CRDOptions(generator))
		}
	}
	return r, nil
}
