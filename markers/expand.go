package markers

import (
	"fmt"

	"sigs.k8s.io/controller-tools/pkg/markers"
)

// The names of the expand markers, all of which go on fields. Strict parses to
// a *bool, and Into and Flag to a *string: nil where the value was left out.
const (
	ExpandEnv    = "expand:env"
	ExpandStrict = "expand:env:strict"
	ExpandInto   = "expand:env:into"
	ExpandSource = "expand:env:source"
	ExpandFlag   = "expand:env:source:flag"
)

func expandDefinitions() []definition {
	return []definition{
		expandDefinition(ExpandEnv, noArguments{},
			"expands $(NAME) in this field, in place.",
			"The field is a string, a pointer to one, or a list or map of them. Its pattern, enum, format, minimum length "+
				"and own rules describe the expanded value, so the CRD admits a template and still checks a literal. "+
				"An unknown name is left as written, and $$ stands for one $."),
		expandDefinition(ExpandStrict, (*bool)(nil),
			"expands this field in place, and makes an unknown name an error.",
			"It is otherwise the same as +expand:env, which need not be written beside it."),
		expandDefinition(ExpandInto, (*string)(nil),
			"makes this field a template whose result goes to the sibling with the given JSON name.",
			"This adds expansion to a released field without changing what its stored values mean. Both fields are optional, "+
				"the CRD forbids setting both, and an unknown name is an error."),
		expandDefinition(ExpandSource, noArguments{},
			"makes this list of name, value and optional valueFrom the variables of the struct that holds it, and of all below.",
			"Inner sources win over outer ones, and those over Lookup. An entry's value sees earlier entries only, "+
				"the last of a name wins, and what valueFrom yields is never expanded."),
		expandDefinition(ExpandFlag, (*string)(nil),
			"makes this list a source in which only entries that set the named bool field have their value expanded.",
			"It is otherwise the same as +expand:env:source, which need not be written beside it."),
	}
}

func expandDefinition(name string, value any, summary, details string) definition {
	d := markers.Must(markers.MakeDefinition(name, markers.DescribesField, value))
	if argument, ok := d.Fields[""]; ok {
		// The value is required, but its absence is refused later, with a remedy.
		argument.Optional = false
		d.Fields[""] = argument
		d.Strict = false
	}
	return definition{d, markers.DefinitionHelp{
		Category:     "expansion",
		DetailedHelp: markers.DetailedHelp{Summary: summary, Details: details},
	}}
}

// noArguments is the value of a marker that takes none.
type noArguments struct{}

// ParseMarker also sees misspellings of the longer markers, as controller-tools
// reads +expand:env:stirct=true as +expand:env with an argument.
func (*noArguments) ParseMarker(name, fullName, rest string) error {
	if name == fullName && rest == "" {
		return nil
	}
	return fmt.Errorf("+%s=%s is not an expand marker; write +%s, +%s=true, +%s=FIELD, +%s or +%s=FIELD",
		fullName, rest, ExpandEnv, ExpandStrict, ExpandInto, ExpandSource, ExpandFlag)
}
