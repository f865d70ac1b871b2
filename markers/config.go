package markers

import "sigs.k8s.io/controller-tools/pkg/markers"

// ConfigFile is the name of the marker that asks for a loader. It goes on a
// struct type, and parses to a Config.
const ConfigFile = "config:file"

// Config holds the arguments of +config:file.
type Config struct {
	// APIVersion is the apiVersion that a file may state.
	APIVersion string `marker:"apiVersion,optional"`
	// Kind is the kind that a file may state.
	Kind string `marker:"kind,optional"`
}

func configDefinition() definition {
	return definition{
		Definition: markers.Must(markers.MakeDefinition(ConfigFile, markers.DescribesType, Config{})),
		help: markers.DefinitionHelp{
			Category: "config files",
			DetailedHelp: markers.DetailedHelp{
				Summary: "makes the config generator write Load<Type>, which reads this struct from YAML or JSON.",
				Details: "The loader decodes strictly, applies defaults, runs the schema checks and rules, and reports " +
					"every problem with its line. The type needs no ObjectMeta or API group, and yields no CRD.",
			},
			FieldHelp: map[string]markers.DetailedHelp{
				"APIVersion": {Summary: "is the apiVersion that a file may state. The default is the package's group and version, if it has a +groupName."},
				"Kind":       {Summary: "is the kind that a file may state. The default is the name of the type."},
			},
		},
	}
}
