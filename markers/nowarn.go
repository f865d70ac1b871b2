package markers

import (
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/diagnostic"
)

// NoWarn is the name of the marker that silences warnings. It parses to a
// []string of their codes.
const NoWarn = diagnostic.NoWarnMarker

func noWarnDefinitions() []definition {
	var definitions []definition
	for _, target := range []markers.TargetType{markers.DescribesPackage, markers.DescribesType, markers.DescribesField} {
		definitions = append(definitions, definition{
			Definition: markers.Must(markers.MakeDefinition(NoWarn, target, []string(nil))),
			help: markers.DefinitionHelp{
				Category: "warnings",
				DetailedHelp: markers.DetailedHelp{
					Summary: "silences the warnings with these codes on one declaration and in its comments.",
					Details: "A warning shows its code in square brackets. Separate several codes with semicolons.",
				},
			},
		})
	}
	return definitions
}
