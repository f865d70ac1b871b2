package celgo

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/google/cel-go/cel"
	celchecker "github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/types"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crdwright/crdwright/internal/model"
)

const (
	selfName    = "self"
	oldSelfName = "oldSelf"
)

// baseEnv is the environment in which the server evaluates rules: that of
// stored expressions, which has every library.
var baseEnv = sync.OnceValue(func() *cel.Env {
	return environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).StoredExpressionsEnv()
})

var declarations = sync.OnceValue(func() map[string]*decls.FunctionDecl { return baseEnv().Functions() })

// baseChecker has the declarations of baseEnv. Copying it for each shape costs a
// fraction of cel.Env.Extend, which merges every function anew.
var baseChecker = sync.OnceValues(func() (*celchecker.Env, error) {
	env, err := celchecker.NewEnv(baseEnv().Container, baseEnv().CELTypeProvider())
	if err != nil {
		return nil, err
	}
	enabled := slices.DeleteFunc(slices.Collect(maps.Values(declarations())), (*decls.FunctionDecl).IsDeclarationDisabled)
	return env, errors.Join(env.AddIdents(baseEnv().Variables()...), env.AddFunctions(enabled...))
})

// A checker parses each expression once, and checks it once for each shape. It
// leaves to verification the server's further tests, such as those of literals.
type checker struct {
	parsed  map[string]*cel.Ast
	envs    map[envKey]*celchecker.Env
	checked map[checkedKey]*ast.AST
}

type envKey struct {
	shape           int
	optionalOldSelf bool
}

type checkedKey struct {
	envKey
	source string
}

func newChecker() checker {
	return checker{map[string]*cel.Ast{}, map[envKey]*celchecker.Env{}, map[checkedKey]*ast.AST{}}
}

func (c checker) check(node *model.Node, source string, optionalOldSelf bool, want *types.Type) (*ast.AST, error) {
	key := checkedKey{envKey{node.Shape(), optionalOldSelf}, source}
	if c.checked[key] == nil {
		if err := c.add(key, node); err != nil {
			return nil, err
		}
	}
	checked := c.checked[key]
	if got := checked.GetType(checked.Expr().ID()); !got.IsExactType(want) {
		return nil, fmt.Errorf("the expression must evaluate to %s, not %s", want, got)
	}
	return checked, nil
}

func (c checker) add(key checkedKey, node *model.Node) error {
	if c.envs[key.envKey] == nil {
		env, err := newEnv(node, key.optionalOldSelf)
		if err != nil {
			return err
		}
		c.envs[key.envKey] = env
	}
	if c.parsed[key.source] == nil {
		parsed, issues := baseEnv().Parse(key.source)
		if err := issues.Err(); err != nil {
			return fmt.Errorf("compilation failed: %w", err)
		}
		c.parsed[key.source] = parsed
	}
	// Checking rewrites the tree.
	parsed := c.parsed[key.source]
	checked, faults := celchecker.Check(ast.Copy(parsed.NativeRep()), parsed.Source(), c.envs[key.envKey])
	if len(faults.GetErrors()) > 0 {
		return fmt.Errorf("compilation failed: %s", faults.ToDisplayString())
	}
	c.checked[key] = checked
	return nil
}

func newEnv(node *model.Node, optionalOldSelf bool) (*celchecker.Env, error) {
	structural, err := node.Structural()
	if err != nil {
		return nil, err
	}
	declared := schemacel.SchemaDeclType(structural, node.IsResource())
	if declared == nil {
		return nil, errors.New("a rule cannot read a value whose schema has no type")
	}
	declared = declared.MaybeAssignTypeName("selfType")
	provider := apiservercel.NewDeclTypeProvider(declared)
	provider.SetRecognizeKeywordAsFieldName(true)
	if provider, err = provider.WithTypeProvider(baseEnv().CELTypeProvider()); err != nil {
		return nil, err
	}
	base, err := baseChecker()
	if err != nil {
		return nil, err
	}
	env, err := celchecker.NewEnv(baseEnv().Container, provider, celchecker.ValidatedDeclarations(base), celchecker.CrossTypeNumericComparisons(true))
	if err != nil {
		return nil, err
	}
	oldType := declared.CelType()
	if optionalOldSelf {
		oldType = types.NewOptionalType(oldType)
	}
	return env, env.AddIdents(decls.NewVariable(selfName, declared.CelType()), decls.NewVariable(oldSelfName, oldType))
}

// mentionsOldSelf is the server's test for a transition rule, which a macro's
// variable of that name also passes.
func mentionsOldSelf(checked *ast.AST) bool {
	return mentionsAny(checked, oldSelfName, "."+oldSelfName)
}

func mentionsAny(checked *ast.AST, names ...string) bool {
	for _, reference := range checked.ReferenceMap() {
		if slices.Contains(names, reference.Name) {
			return true
		}
	}
	return false
}
