package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/server"
)

// Catalog holds the CRDs of a run. A version is compiled once, when the first
// object needs it. The zero value is empty. Once filled, it is safe for concurrent use.
type Catalog struct {
	definitions map[schema.GroupKind]*definition
}

// definition is one CRD.
type definition struct {
	// source is nil for a CRD made from Go types.
	source *object
	load   func() (*loadedCRD, error)
}

type loadedCRD struct {
	*apiextensionsv1.CustomResourceDefinition
	// served compiles each served version.
	served map[string]func() (*server.Resource, error)
}

// Add registers a CRD that has been verified already.
func (c *Catalog) Add(crd *apiextensionsv1.CustomResourceDefinition) error {
	loaded := newLoadedCRD(crd, func(v apiextensionsv1.CustomResourceDefinitionVersion) (*server.Resource, error) {
		return server.New(crd, v.Name)
	})
	return c.register(schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind},
		&definition{load: func() (*loadedCRD, error) { return loaded, nil }})
}

// AddFiles registers the CRDs in a file or a directory. Other objects are
// passed over, and so are patches, which name no kind.
func (c *Catalog) AddFiles(in Input) error {
	found := false
	err := eachObject(in, func(o *object) error {
		kind := schema.GroupKind{Group: o.node.StringAt("spec", "group"), Kind: o.node.StringAt("spec", "names", "kind")}
		if o.groupVersionKind().GroupKind() != apiextensionsv1.Kind("CustomResourceDefinition") || kind.Kind == "" {
			return nil
		}
		found = true
		return c.register(kind, &definition{source: o, load: sync.OnceValues(func() (*loadedCRD, error) { return loadCRD(o) })})
	})
	if err == nil && !found {
		return fmt.Errorf("no CustomResourceDefinition in %s", strings.Join(in.Paths, ", "))
	}
	return err
}

func (c *Catalog) register(kind schema.GroupKind, d *definition) error {
	earlier := c.definitions[kind]
	switch {
	case earlier == nil:
		if c.definitions == nil {
			c.definitions = map[schema.GroupKind]*definition{}
		}
		c.definitions[kind] = d
	case earlier.source == nil || d.source == nil || !reflect.DeepEqual(earlier.source.value()["spec"], d.source.value()["spec"]):
		return fmt.Errorf("%s is defined both in %s and in %s; give only one", kind, earlier.origin(), d.origin())
	}
	return nil
}

func (d *definition) origin() string {
	if d.source == nil {
		return "the Go types"
	}
	return fmt.Sprintf("%s:%d", d.source.file, d.source.node.Pos.Line)
}

func newLoadedCRD(crd *apiextensionsv1.CustomResourceDefinition, compile func(apiextensionsv1.CustomResourceDefinitionVersion) (*server.Resource, error)) *loadedCRD {
	loaded := &loadedCRD{CustomResourceDefinition: crd, served: map[string]func() (*server.Resource, error){}}
	for _, v := range crd.Spec.Versions {
		if v.Served {
			loaded.served[v.Name] = sync.OnceValues(func() (*server.Resource, error) { return compile(v) })
		}
	}
	return loaded
}

func loadCRD(o *object) (*loadedCRD, error) {
	if want := apiextensionsv1.SchemeGroupVersion.String(); o.apiVersion != want {
		return nil, o.failure(problemAt(o.node.Locate("apiVersion").Pos, "apiVersion", "the server takes only CRDs of %s", want))
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if problems := faultProblems(o.node.CheckType(reflect.TypeOf(crd), nil)); len(problems) > 0 {
		return nil, o.failure(problems[0])
	}
	data, err := json.Marshal(o.value())
	if err == nil {
		err = utiljson.Unmarshal(data, crd)
	}
	if err != nil {
		return nil, o.failure(problemAt(o.node.Pos, "", "%v", err))
	}
	return newLoadedCRD(crd, func(v apiextensionsv1.CustomResourceDefinitionVersion) (*server.Resource, error) {
		return compileChecked(o, crd, v)
	}), nil
}

// compileChecked refuses a schema that the server would, as no verdict can rest on it.
func compileChecked(o *object, crd *apiextensionsv1.CustomResourceDefinition, v apiextensionsv1.CustomResourceDefinitionVersion) (*server.Resource, error) {
	var resource *server.Resource
	var compileErr error
	var compiling sync.WaitGroup
	compiling.Go(func() { resource, compileErr = server.New(crd, v.Name) })
	refusals, err := server.SchemaErrors(crd, v)
	compiling.Wait()
	if len(refusals) > 0 {
		return nil, schemaFailure(o, crd, v.Name, refusals)
	}
	if err := cmp.Or(err, compileErr); err != nil {
		return nil, fmt.Errorf("%s: %w", o.file, err)
	}
	return resource, nil
}

// schemaFailure places the server's refusals of one version's schema in the CRD's file.
func schemaFailure(o *object, crd *apiextensionsv1.CustomResourceDefinition, version string, refusals field.ErrorList) error {
	index := slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version })
	var problems []Problem
	for _, refusal := range refusals {
		path := fmt.Sprintf("spec.versions[%d].schema.%s", index, refusal.Field)
		// The value is a dump of the schema, and the rest of the detail repeats the rule.
		refusal.BadValue = field.OmitValueType{}
		refusal.Detail, _, _ = strings.Cut(refusal.Detail, "\n")
		problems = append(problems, problemAt(o.node.Locate(path).Pos, path, "%s", refusal.ErrorBody()))
	}
	var errs []error
	for _, p := range inReadingOrder(problems) {
		errs = append(errs, o.failure(p))
	}
	return fmt.Errorf("the server would refuse version %s of %s:\n%w", version, crd.Name, errors.Join(errs...))
}
