package celtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/interpreter"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	servercel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	servermodel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/environment"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/genall"

	"github.com/crdwright/crdwright/internal/celgo/celtest/fixture"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/server"
)

var baseEnvs = environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())

var loadFixture = sync.OnceValues(func() (*model.Kind, error) {
	var generator genall.Generator = crd.Generator{}
	runtime, err := genall.Generators{&generator}.ForRoots("./fixture")
	if err != nil {
		return nil, err
	}
	kinds := model.Build(&runtime.GenerationContext, model.Options{AllowDangerousTypes: true}).Kinds()
	if len(kinds) != 1 {
		return nil, fmt.Errorf("the fixture has %d kinds: %v", len(kinds), runtime.Roots[0].Errors)
	}
	return kinds[0], nil
})

func fixtureKind(t *testing.T) *model.Kind {
	kind, err := loadFixture()
	must(t, err)
	return kind
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A site is a place for rules in the fixture, with the server's view of it.
type site struct {
	path            []string
	optionalOldSelf bool
	schema          *structuralschema.Structural
	view            common.Schema
	declType        *apiservercel.DeclType
	env             *cel.Env
}

// A wideSchema keeps the map of properties that the server builds anew at each
// selection, which for the fixture's spec is most of the cost of a test.
type wideSchema struct {
	common.Schema
	properties map[string]common.Schema
}

func (s wideSchema) Properties() map[string]common.Schema { return s.properties }

// newSite takes a path of properties such as "spec.item", or "." for the root.
func newSite(t *testing.T, path string, optionalOldSelf bool) *site {
	s := &site{path: strings.FieldsFunc(path, func(r rune) bool { return r == '.' }), optionalOldSelf: optionalOldSelf}
	node := fixtureKind(t).Root
	for _, name := range s.path {
		if node = node.Property(name); node == nil {
			t.Fatalf("the fixture has no %s", path)
		}
	}
	var err error
	s.schema, err = node.Structural()
	must(t, err)
	if node.IsResource() {
		s.schema = servermodel.WithTypeAndObjectMeta(s.schema)
	}
	view := &servermodel.Structural{Structural: s.schema}
	s.view = wideSchema{view, view.Properties()}
	s.declType = servermodel.SchemaDeclType(s.schema, node.IsResource()).MaybeAssignTypeName("Self")
	oldType := s.declType.CelType()
	if optionalOldSelf {
		oldType = types.NewOptionalType(oldType)
	}
	envs, err := baseEnvs.Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0),
		EnvOptions:        []cel.EnvOption{cel.Variable("self", s.declType.CelType()), cel.Variable("oldSelf", oldType)},
		DeclTypes:         []*apiservercel.DeclType{s.declType},
	})
	must(t, err)
	s.env = envs.StoredExpressionsEnv()
	return s
}

// An expression is one case. A bool is tested as a rule, and a value of any other
// type through a messageExpression.
type expression struct {
	source string
	// origin says where the case comes from.
	origin string
	site   *site
	// allocationFree demands that it mostly allocates nothing when it is true.
	allocationFree bool

	checked *cel.Ast
	rule    apiextensionsv1.ValidationRule
	server  servercel.CompilationResult
}

func (s *site) newExpression(source, origin string) (e *expression, err error) {
	// The checker panics on [?x] where x is a dyn, so no server accepts that.
	defer func() {
		if cause := recover(); cause != nil {
			e, err = nil, fmt.Errorf("the checker panicked: %v", cause)
		}
	}()
	checked, issues := s.env.Compile(source)
	if issues.Err() != nil {
		return nil, issues.Err()
	}
	e = &expression{source: source, origin: origin, site: s, checked: checked}
	e.rule.Rule = "true"
	if strings.Contains(source, "oldSelf") {
		e.rule.Rule = "dyn(oldSelf) == self"
	}
	if s.optionalOldSelf {
		e.rule.OptionalOldSelf = &s.optionalOldSelf
	}
	switch typ := checked.OutputType(); {
	case typ == cel.BoolType:
		e.rule.Rule = source
	case typ == cel.StringType:
		e.rule.MessageExpression = source
	case typ.TypeName() == types.OptionalType.TypeName():
		e.rule.MessageExpression = "'%s'.format([dyn([?" + source + "])])"
	case typ.Kind() == types.DynKind || typ.Kind() == types.StructKind || typ.Kind() == types.BytesKind:
		// Inside a list, the text shows the type.
		e.rule.MessageExpression = "'%s'.format([dyn([" + source + "])])"
	default:
		e.rule.MessageExpression = "'%s'.format([" + source + "])"
	}
	return e, nil
}

// compileOnServer fills in each expression's server, or its errors.
func compileOnServer(t *testing.T, expressions []*expression) {
	bySite := map[*site][]*expression{}
	for _, e := range expressions {
		bySite[e.site] = append(bySite[e.site], e)
	}
	for s, batch := range bySite {
		schema := *s.schema
		schema.XValidations = make(apiextensionsv1.ValidationRules, len(batch))
		for i, e := range batch {
			schema.XValidations[i] = e.rule
		}
		results, err := servercel.Compile(&schema, s.declType, celconfig.PerCallLimit, baseEnvs, servercel.StoredExpressionsEnvLoader())
		must(t, err)
		for i, e := range batch {
			e.server = results[i]
		}
	}
}

// refusal is why the server would not take the expression, or nil.
func (e *expression) refusal() error {
	for _, err := range []*apiservercel.Error{e.server.Error, e.server.MessageExpressionError} {
		if err != nil {
			return err
		}
	}
	return nil
}

// A storedUpdate holds the objects of a fixture.Update as the server has them.
type storedUpdate struct {
	old, obj map[string]any
}

func storedUpdates(t *testing.T, updates []fixture.Update) []storedUpdate {
	kind := fixtureKind(t)
	resource, err := server.New(kind.CRD.Definition, kind.Version)
	must(t, err)
	store := func(sample *fixture.Sample) map[string]any {
		if sample == nil {
			return nil
		}
		data, err := json.Marshal(sample)
		must(t, err)
		var obj map[string]any
		must(t, utiljson.Unmarshal(data, &obj))
		faults, err := resource.Create(obj)
		must(t, err)
		// Duplicates do not stop the server from running rules; other faults may.
		must(t, faults.Filter(field.NewErrorTypeMatcher(field.ErrorTypeDuplicate)).ToAggregate())
		obj, err = resource.Decode(obj)
		must(t, err)
		return obj
	}
	stored := make([]storedUpdate, len(updates))
	for i, update := range updates {
		stored[i] = storedUpdate{store(update.Old), store(update.New)}
	}
	return stored
}

// onServer evaluates the expression. It is not ok if the server would not, or gives up.
func (e *expression) onServer(update storedUpdate) (outcome string, ok bool) {
	self, _, _ := unstructured.NestedFieldNoCopy(update.obj, e.site.path...)
	oldSelf, _, _ := unstructured.NestedFieldNoCopy(update.old, e.site.path...)
	hasOld := update.old != nil && oldSelf != nil
	if self == nil || e.server.UsesOldSelf && !hasOld && !e.site.optionalOldSelf {
		return "", false
	}
	program, isRule := e.server.MessageExpression, e.rule.MessageExpression == ""
	if isRule {
		program = e.server.Program
	}
	variables := map[string]any{"self": common.UnstructuredToVal(self, e.site.view)}
	// A messageExpression gets the old value bare, also under optionalOldSelf.
	switch optional := isRule && e.site.optionalOldSelf; {
	case hasOld && optional:
		variables["oldSelf"] = types.OptionalOf(common.UnstructuredToVal(oldSelf, e.site.view))
	case hasOld:
		variables["oldSelf"] = common.UnstructuredToVal(oldSelf, e.site.view)
	case optional:
		variables["oldSelf"] = types.OptionalNone
	}
	result, _, err := program.Eval(variables)
	switch {
	case errors.As(err, &interpreter.EvalCancelledError{}):
		return "", false
	case err != nil:
		return fixture.Outcome(nil, err), true
	case isRule:
		return fixture.Outcome(result == types.True, nil), true
	}
	text, isText := result.Value().(string)
	return fixture.Outcome(text, nil), isText
}

var selectedField = regexp.MustCompile(`(self|oldSelf)\.\??(\w+)`)

// describe shows the part of the objects that the expression seems to read.
func (u storedUpdate) describe(e *expression) string {
	variables := map[string]map[string]any{"self": u.obj, "oldSelf": u.old}
	selections := selectedField.FindAllStringSubmatch(e.source, -1)
	if len(selections) == 0 && len(e.site.path) > 1 {
		selections = [][]string{{"self", "self"}, {"oldSelf", "oldSelf"}}
	}
	var text string
	for _, selection := range selections {
		value, _, _ := unstructured.NestedFieldNoCopy(variables[selection[1]], slices.Concat(e.site.path, selection[2:])...)
		data, _ := json.Marshal(value)
		if part := fmt.Sprintf(" %s=%.200s", selection[0], data); !strings.Contains(text, part) {
			text += part
		}
	}
	return text
}
