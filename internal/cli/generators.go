package cli

import (
	"maps"
	"slices"

	"sigs.k8s.io/controller-tools/pkg/genall"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"
	"sigs.k8s.io/controller-tools/pkg/webhook"

	"github.com/crdwright/crdwright/generators/config"
	"github.com/crdwright/crdwright/generators/crd"
	"github.com/crdwright/crdwright/generators/expansion"
	"github.com/crdwright/crdwright/generators/validation"
	"github.com/crdwright/crdwright/internal/upstream"
)

// generators are the generators by their names on the command line.
var generators = map[string]genall.Generator{
	"applyconfiguration": upstream.ApplyConfiguration{},
	"config":             config.Generator{},
	"crd":                crd.Generator{},
	"expansion":          expansion.Generator{},
	"object":             upstream.Object{},
	"rbac":               upstream.RBAC{},
	"schemapatch":        upstream.SchemaPatch{},
	"validation":         validation.Generator{},
	"webhook":            webhook.Generator{},
}

// outputRules are the last parts of output:RULE and output:GENERATOR:RULE.
var outputRules = map[string]genall.OutputRule{
	"artifacts": genall.OutputArtifacts{},
	"dir":       genall.OutputToDirectory(""),
	"none":      genall.OutputToNothing,
	"stdout":    genall.OutputToStdout,
}

// optionRegistry defines the options, which have the syntax of markers.
func optionRegistry() *ctmarkers.Registry {
	registry := &ctmarkers.Registry{}
	define := func(name string, option any) {
		definition := ctmarkers.Must(ctmarkers.MakeDefinition(name, ctmarkers.DescribesPackage, option))
		must(registry.Register(definition))
		if documented, ok := option.(genall.HasHelp); ok {
			registry.AddHelp(definition, documented.Help())
		}
	}
	define("paths", genall.InputPaths(nil))
	for name, generator := range generators {
		define(name, generator)
	}
	for ruleName, rule := range outputRules {
		define("output:"+ruleName, rule)
		for name := range generators {
			define("output:"+name+":"+ruleName, rule)
		}
	}
	return registry
}

// Markers returns the markers of all generators.
func Markers() *ctmarkers.Registry {
	registry := &ctmarkers.Registry{}
	// In order, as generators that share a marker may differ in its help.
	for _, name := range slices.Sorted(maps.Keys(generators)) {
		must(generators[name].RegisterMarkers(registry))
	}
	return registry
}

// must is for errors that only a fault in the tables above can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
