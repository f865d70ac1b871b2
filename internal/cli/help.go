package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-tools/pkg/genall/help"
	"sigs.k8s.io/controller-tools/pkg/genall/help/pretty"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"
)

const longHelp = `gen turns marked Go types into CRDs that the API server's own code has accepted,
Go validators, expansion functions and config loaders. It takes every
controller-gen command line and writes the same files.

Commands (each has its own --help):
  gen validate   check manifests as the API server would
  gen cost       list the estimated cost of every CEL rule`

const exampleHelp = `  # Generate CRDs, and Go code beside the types
  gen crd object validation expansion paths=./api/... output:crd:dir=config/crd/bases

  # Fail, with a diff, if those files are not up to date
  gen --check crd object validation expansion paths=./api/... output:crd:dir=config/crd/bases

  # Explain the markers that the crd generator reads
  gen crd -ww`

// helpLevel is the number of times that -h or -w was given.
type helpLevel int

const (
	summaryHelp helpLevel = iota + 1
	detailedHelp
	fullHelp
	jsonHelp
)

// printUsage and printMarkers have two writers because controller-gen prints
// text to standard error and JSON to standard output.
func printUsage(cmd *cobra.Command, level helpLevel, text, data io.Writer) error {
	if _, err := fmt.Fprintf(text, "%s\n\n%s\n\nOptions\n\n", cmd.Long, cmd.UsageString()); err != nil {
		return err
	}
	return printHelp(help.ByCategory(optionRegistry(), help.SortByOption), level, text, data)
}

func printMarkers(req *request, level helpLevel, text, data io.Writer) error {
	registry := &ctmarkers.Registry{}
	if err := req.generators().RegisterMarkers(registry); err != nil {
		return err
	}
	if len(req.jobs) == 0 {
		registry = Markers()
	}
	return printHelp(help.ByCategory(registry, help.SortByCategory), level, text, data)
}

func printHelp(categories []help.CategoryDoc, level helpLevel, text, data io.Writer) error {
	if level >= jsonHelp {
		return json.NewEncoder(data).Encode(categories)
	}
	for _, category := range categories {
		if category.Category == "" {
			continue
		}
		span := pretty.MarkersSummary(category.Category, category.Markers)
		if level >= detailedHelp {
			span = pretty.MarkersDetails(level == fullHelp, category.Category, category.Markers)
		}
		if err := span.Write(text); err != nil {
			return err
		}
	}
	return nil
}
