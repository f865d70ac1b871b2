package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/genall"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/support/suggest"
)

// request is what the options on a command line ask for.
type request struct {
	paths []string
	jobs  []job
}

// job is one generator with its options and the place for its output.
type job struct {
	name      string
	generator genall.Generator
	output    genall.OutputRule
}

func (r *request) has(generator string) bool {
	return slices.ContainsFunc(r.jobs, func(j job) bool { return j.name == generator })
}

func (r *request) generators() genall.Generators {
	var all genall.Generators
	for _, j := range r.jobs {
		all = append(all, &j.generator)
	}
	return all
}

func parseOptions(options []string) (*request, error) {
	registry := optionRegistry()
	req := &request{}
	// The rule for all generators is under "".
	rules := map[string]genall.OutputRule{}
	for _, option := range options {
		name, value, err := parseOption(registry, strings.TrimPrefix(option, "+"))
		if err != nil {
			return nil, err
		}
		switch value := value.(type) {
		case genall.InputPaths:
			req.paths = append(req.paths, value...)
		case genall.OutputRule:
			generator := ""
			if parts := strings.Split(name, ":"); len(parts) == 3 {
				generator = parts[1]
			}
			rules[generator] = value
		case genall.Generator:
			if req.has(name) {
				return nil, fmt.Errorf("the generator %q is named twice; give its options in one list, as in %[1]s:a=1,b=2", name)
			}
			req.jobs = append(req.jobs, job{name: name, generator: value})
		}
	}

	for _, name := range slices.Sorted(maps.Keys(rules)) {
		if name != "" && !req.has(name) {
			return nil, fmt.Errorf("there is an output rule for the generator %q, which is not on the command line; add %[1]s or remove the rule", name)
		}
	}
	for i := range req.jobs {
		req.jobs[i].output = outputFor(req.jobs[i].name, rules)
	}
	return req, nil
}

func outputFor(generator string, rules map[string]genall.OutputRule) genall.OutputRule {
	switch {
	case generator == "applyconfiguration":
		// As in controller-gen, its marker chooses the place and no rule does.
		return genall.OutputToDirectory(".")
	case rules[generator] != nil:
		return rules[generator]
	case rules[""] != nil:
		return rules[""]
	}
	return genall.OutputArtifacts{Config: genall.OutputToDirectory(filepath.Join("config", generator))}
}

func parseOption(registry *ctmarkers.Registry, option string) (name string, value any, err error) {
	definition := registry.Lookup("+"+option, ctmarkers.DescribesPackage)
	if definition == nil {
		return "", nil, unknownOption(registry, option)
	}
	if value, err = definition.Parse("+" + option); err != nil {
		switch {
		case definition.AnonymousField() && strings.TrimSuffix(option, "=") == definition.Name:
			err = fmt.Errorf("it needs a value, as in %s=VALUE with no spaces", definition.Name)
		case !definition.AnonymousField() && !definition.Empty():
			arguments := strings.Join(slices.Sorted(maps.Keys(definition.Fields)), ", ")
			err = fmt.Errorf("%w; %s takes %s", err, definition.Name, arguments)
		}
		return "", nil, fmt.Errorf("unable to parse option %q: %w", option, err)
	}
	return definition.Name, value, nil
}

func unknownOption(registry *ctmarkers.Registry, option string) error {
	name, _, _ := strings.Cut(option, "=")
	if !strings.HasPrefix(name, "output:") {
		name, _, _ = strings.Cut(name, ":")
	}
	if _, ok := subcommands()[name]; ok {
		return fmt.Errorf("%q is a command, and must be the first argument", name)
	}
	if strings.HasPrefix(name, ".") || strings.Contains(name, "/") {
		return fmt.Errorf("unknown option %q: to name packages, write paths=%s", option, option)
	}
	known := slices.Collect(maps.Keys(subcommands()))
	for _, definition := range registry.AllDefinitions() {
		known = append(known, definition.Name)
	}
	remedy := "the generators are " + strings.Join(slices.Sorted(maps.Keys(generators)), ", ") + ", and gen -h lists all options"
	if closest, ok := suggest.Closest(name, known); ok && closest != name {
		remedy = fmt.Sprintf("did you mean %q?", closest)
	}
	return fmt.Errorf("unknown option %q: %s", option, remedy)
}
