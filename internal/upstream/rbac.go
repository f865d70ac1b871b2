package upstream

import (
	"cmp"
	"fmt"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/markers"
	"sigs.k8s.io/controller-tools/pkg/rbac"
)

// RBAC is the rbac generator, without its one random choice: when merging
// API groups leaves two rules that differ only in their verbs, the original
// keeps either and drops the other. RBAC keeps the verbs of both.
type RBAC rbac.Generator

// RegisterMarkers implements genall.Generator.
func (RBAC) RegisterMarkers(into *markers.Registry) error {
	return rbac.Generator{}.RegisterMarkers(into)
}

// Help implements genall.HasHelp.
func (RBAC) Help() *markers.DefinitionHelp { return rbac.Generator{}.Help() }

// File returns the name of the file that g writes.
func (g RBAC) File() string { return cmp.Or(g.FileName, "role.yaml") }

// Generate implements genall.Generator.
func (g RBAC) Generate(ctx *genall.GenerationContext) error {
	roles, err := rbac.GenerateRoles(ctx, g.RoleName)
	if err != nil || len(roles) == 0 {
		return err
	}
	for _, role := range roles {
		switch role := role.(type) {
		case rbacv1.ClusterRole:
			restoreVerbs(role.Rules, g.declared(ctx, "", role.Name))
		case rbacv1.Role:
			restoreVerbs(role.Rules, g.declared(ctx, role.Namespace, role.Name))
		}
	}
	header, err := Header(ctx, g.HeaderFile, g.Year)
	if err != nil {
		return err
	}
	return ctx.WriteYAML(g.File(), header, roles, genall.WithTransform(genall.TransformRemoveCreationTimestamp))
}

// declared returns the rules that the markers ask of one role.
func (g RBAC) declared(ctx *genall.GenerationContext, namespace, role string) []rbacv1.PolicyRule {
	var rules []rbacv1.PolicyRule
	for _, root := range ctx.Roots {
		// GenerateRoles has recorded any error.
		values, _ := markers.PackageMarkers(ctx.Collector, root)
		for _, value := range values[rbac.RuleDefinition.Name] {
			if rule := value.(rbac.Rule); rule.Namespace == namespace && cmp.Or(rule.RoleName, g.RoleName) == role {
				rules = append(rules, rule.ToRule())
			}
		}
	}
	return rules
}

// restoreVerbs gives a rule each verb that is declared for all of its targets
// and that one of them has lost.
func restoreVerbs(rules, declared []rbacv1.PolicyRule) {
	wanted, granted := verbsByTarget(declared), verbsByTarget(rules)
	for i := range rules {
		rule := &rules[i]
		all := targets(*rule)
		for _, verb := range wanted[all[0]] {
			lacks := func(verbs map[target][]string) bool {
				return slices.ContainsFunc(all, func(t target) bool {
					return !slices.Contains(verbs[t], verb) && !slices.Contains(verbs[t], "*")
				})
			}
			if !lacks(wanted) && lacks(granted) {
				rule.Verbs = sortedSet(append(rule.Verbs, verb))
			}
		}
		if slices.Contains(rule.Verbs, "*") {
			rule.Verbs = []string{"*"}
		}
	}
}

// target is one thing that a rule grants verbs on.
type target struct{ group, resource, names, url string }

func verbsByTarget(rules []rbacv1.PolicyRule) map[target][]string {
	verbs := map[target][]string{}
	for _, rule := range rules {
		for _, t := range targets(rule) {
			verbs[t] = append(verbs[t], rule.Verbs...)
		}
	}
	return verbs
}

func targets(rule rbacv1.PolicyRule) []target {
	orNone := func(values []string) []string {
		if len(values) == 0 {
			return []string{"<none>"}
		}
		return values
	}
	names := fmt.Sprintf("%q", sortedSet(rule.ResourceNames))
	var all []target
	for _, group := range orNone(rule.APIGroups) {
		for _, resource := range orNone(rule.Resources) {
			for _, url := range orNone(rule.NonResourceURLs) {
				all = append(all, target{group, resource, names, url})
			}
		}
	}
	return all
}

func sortedSet(values []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
