// Package markers defines crdwright's own comment markers and their help.
package markers

import (
	"slices"

	"sigs.k8s.io/controller-tools/pkg/markers"
)

// definition is a marker with the help that -w prints for it.
type definition struct {
	*markers.Definition
	help markers.DefinitionHelp
}

// Register adds all of crdwright's markers to a registry.
func Register(into *markers.Registry) error {
	for _, d := range slices.Concat(expandDefinitions(), []definition{configDefinition()}, noWarnDefinitions()) {
		if err := into.Register(d.Definition); err != nil {
			return err
		}
		into.AddHelp(d.Definition, &d.help)
	}
	return nil
}
