package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/load"
	"github.com/crdwright/crdwright/internal/manifest"
	"github.com/crdwright/crdwright/internal/verify"
)

// The exit statuses of gen validate.
const (
	statusInvalid     = 1
	statusCouldNotRun = 2
)

// validateGCPercent trades memory for time: the server's code leaves much
// garbage for each object, and the live heap is small.
const validateGCPercent = 400

type validateFlags struct {
	crds, types, old, exclude []string
	output                    string
	ignoreMissingSchemas      bool
}

func validateCommand(a *app) *cobra.Command {
	var f validateFlags
	cmd := &cobra.Command{
		Use: "gen validate [flags] [crd:OPTIONS] FILE|DIR|-...",
		Long: `Check manifests as the API server would, with no cluster and no network.
Custom resources get the server's whole verdict; built-in kinds are decoded strictly.
--kube-version and crd: options apply only to the CRDs made from --types.
The exit status is 0 if all is valid, 1 if not, and 2 if the check could not run.`,
		Example: `  gen validate --crds config/crd/bases config/samples
  gen validate --types ./api/... --old deployed.yaml next.yaml
  kustomize build . | gen validate --crds crds.yaml --output json -`,
		Args: cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, args []string) error { return a.validate(f, args) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.crds, "crds", nil, "`PATH` of a file or directory of CRDs (repeatable)")
	flags.StringArrayVar(&f.types, "types", nil, "Go `PACKAGE` to make CRDs from, such as ./api/... (repeatable)")
	flags.StringArrayVar(&f.old, "old", nil, "`PATH` of the objects now in the cluster, to check updates of them (repeatable)")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "skip files and directories whose path ends in `GLOB` (repeatable)")
	flags.StringVarP(&f.output, "output", "o", "text", "`FORMAT` of the report: text or json")
	flags.BoolVar(&f.ignoreMissingSchemas, "ignore-missing-schemas", false, "skip objects of unknown kinds")
	return cmd
}

func (a *app) validate(f validateFlags, args []string) error {
	var paths, options []string
	for _, arg := range args {
		if packages, ok := strings.CutPrefix(arg, "paths="); ok {
			return fmt.Errorf("validate takes no paths=; write --types %s for Go packages, and name the manifests as they are", packages)
		}
		if strings.HasPrefix(arg, "crd:") {
			options = append(options, arg)
		} else {
			paths = append(paths, arg)
		}
	}
	if err := f.check(paths, options); err != nil {
		return err
	}
	if a.options.Verify.KubeVersion != 0 && len(f.types) == 0 {
		return fmt.Errorf("--kube-version applies only to the CRDs made from --types; manifests always get the verdict of Kubernetes %s", verify.KubeVersion(0))
	}
	out, err := a.newProblemWriter(f.output)
	if err != nil {
		return err
	}
	validator := manifest.Validator{IgnoreMissingSchemas: f.ignoreMissingSchemas}
	if err := a.addTypes(&validator.Catalog, f.types, options); err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(validateGCPercent))
	}
	for _, path := range f.crds {
		if err := validator.Catalog.AddFiles(manifest.Input{Paths: []string{path}, Stdin: a.stdin}); err != nil {
			return fmt.Errorf("--crds: %w", err)
		}
	}
	if len(f.old) > 0 {
		if validator.Old, err = manifest.ReadStored(manifest.Input{Paths: f.old, Exclude: f.exclude, Stdin: a.stdin}); err != nil {
			return fmt.Errorf("--old: %w", err)
		}
	}

	summary, err := validator.Validate(manifest.Input{Paths: paths, Exclude: f.exclude, Stdin: a.stdin}, out.problem)
	if err != nil {
		return errors.Join(err, out.finish(nil))
	}
	if err := out.finish(&summary); err != nil {
		return err
	}
	var warnings diagnostic.List
	if len(f.old) > 0 && summary.Updates == 0 {
		warnings.Add(diagnostic.Diagnostic{Severity: diagnostic.Warning, Code: "no-update",
			Message: "no custom resource has the kind, name and namespace of one in --old, so none was checked as an update"})
	}
	if summary.Objects() == 0 {
		warnings.Add(diagnostic.Diagnostic{Severity: diagnostic.Warning, Code: "no-objects", Message: "the input holds no object, so nothing was checked"})
	}
	if failed := a.report(&warnings); failed || summary.Invalid > 0 {
		return exitStatus(statusInvalid)
	}
	return nil
}

func (f validateFlags) check(paths, options []string) error {
	all := slices.Concat(paths, f.crds, f.old)
	switch first := slices.Index(all, "-"); {
	case len(paths) == 0:
		return errors.New("nothing to validate; name files or directories, or - for standard input")
	case first >= 0 && slices.Contains(all[first+1:], "-"):
		return errors.New("standard input (-) can be read only once")
	case len(options) > 0 && len(f.types) == 0:
		return fmt.Errorf("%s applies only to --types", options[0])
	}
	return nil
}

// addTypes puts the CRDs that gen crd would write for packages into the catalog.
func (a *app) addTypes(catalog *manifest.Catalog, packages, options []string) error {
	if len(packages) == 0 {
		return nil
	}
	for _, pkg := range packages {
		options = append(options, fmt.Sprintf("paths=%q", pkg))
	}
	r, err := a.loadTypes(options)
	if bad, ok := errors.AsType[*load.PathError](err); ok {
		return errors.New(bad.For("--types "))
	}
	if err != nil {
		return err
	}
	m := r.Model()
	if failed := a.report(r.Diagnostics); failed {
		return exitStatus(statusCouldNotRun)
	}
	if len(m.CRDs) == 0 {
		return fmt.Errorf("--types: no custom resource in %s", strings.Join(packages, ", "))
	}
	for _, crd := range m.CRDs {
		if err := catalog.Add(crd.Definition); err != nil {
			return err
		}
	}
	return nil
}
