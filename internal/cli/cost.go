package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crdwright/crdwright/internal/verify"
)

func costCommand(a *app) *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "gen cost [flags] paths=PACKAGES [crd:OPTIONS]",
		Short: "List the API server's cost estimate for each CEL rule and messageExpression, dearest first.",
		Args:  cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, options []string) error {
			if output != "text" && output != "json" {
				return fmt.Errorf("unknown output %q: use text or json", output)
			}
			return a.cost(options, output == "json")
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "text", "text or json")
	return cmd
}

func (a *app) cost(options []string, asJSON bool) error {
	r, err := a.loadTypes(options)
	if err != nil {
		return err
	}
	if m := r.Unverified(); m != nil {
		if err := a.printCosts(verify.Costs(m, r.Options.Verify, r.Diagnostics), asJSON); err != nil {
			return err
		}
	}
	if failed := a.report(r.Diagnostics); failed {
		return exitStatus(1)
	}
	return nil
}

func (a *app) printCosts(report verify.CostReport, asJSON bool) error {
	for i, e := range report.Expressions {
		report.Expressions[i].File = relativeTo(".", e.File)
	}
	if !asJSON {
		_, err := fmt.Fprint(a.stdout, logText(report.Table()))
		return err
	}
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
