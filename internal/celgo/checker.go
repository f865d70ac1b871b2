package celgo

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/google/cel-go/cel"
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

// A checker parses and checks expressions, with one environment for each shape.
type checker struct {
	envs map[envKey]*cel.Env
}

type envKey struct {
	shape           int
	optionalOldSelf bool
}

func (c *checker) check(node *model.Node, source string, optionalOldSelf bool, want *types.Type) (*ast.AST, error) {
	key := envKey{node.Shape(), optionalOldSelf}
	if c.envs[key] == nil {
		env, err := newEnv(node, optionalOldSelf)
		if err != nil {
			return nil, err
		}
		if c.envs == nil {
			c.envs = map[envKey]*cel.Env{}
		}
		c.envs[key] = env
	}
	checked, issues := c.envs[key].Compile(source)
	if err := issues.Err(); err != nil {
		return nil, fmt.Errorf("compilation failed: %w", err)
	}
	if got := checked.OutputType(); !got.IsExactType(want) {
		return nil, fmt.Errorf("the expression must evaluate to %s, not %s", want, got)
	}
	return checked.NativeRep(), nil
}

func newEnv(node *model.Node, optionalOldSelf bool) (*cel.Env, error) {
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
	options, err := provider.EnvOptions(baseEnv().CELTypeProvider())
	if err != nil {
		return nil, err
	}
	oldType := declared.CelType()
	if optionalOldSelf {
		oldType = types.NewOptionalType(oldType)
	}
	return baseEnv().Extend(append(options, cel.Variable(selfName, declared.CelType()), cel.Variable(oldSelfName, oldType))...)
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
