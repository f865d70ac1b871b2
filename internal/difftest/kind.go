// Package difftest runs generated validators beside the API server's own code,
// on seeded objects near the boundaries of a schema, and reports where they
// disagree and which rules the objects exercised.
package difftest

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/server"
)

// Object is a resource as decoded JSON.
type Object = map[string]any

// Operation is a kind of request.
type Operation string

// The operations. Default stands for the defaulting that each request undergoes.
const (
	Create       Operation = "create"
	Update       Operation = "update"
	StatusUpdate Operation = "status update"
	Default      Operation = "default"
)

// Request is one input. Both objects pass through the Go type on their way to
// either side. Old is nil but for updates.
type Request struct {
	Operation Operation
	Old, New  Object
}

func (r Request) String() string {
	text := string(r.Operation)
	if r.Old != nil {
		text += "\nold: " + show(r.Old)
	}
	return text + "\nnew: " + show(r.New)
}

func show(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return strings.ReplaceAll(string(encoded), invalidByte, `\xff`)
}

// Funcs are the generated functions of a kind. StatusUpdate may be nil.
type Funcs[T any] struct {
	Create               func(obj *T) field.ErrorList
	Update, StatusUpdate func(old, obj *T) field.ErrorList
	Default              func(obj *T)
}

// Kind is one version of a CRD with its generated functions.
type Kind struct {
	CRD     *apiextensionsv1.CustomResourceDefinition
	Version string
	// Server compiles the reference when first called.
	Server func() (*server.Resource, error)

	goType    reflect.Type
	hasStatus bool
	bind      func(op Operation, old, obj any) func() field.ErrorList
}

// NewKind joins a version of crd to its functions.
func NewKind[T any](crd *apiextensionsv1.CustomResourceDefinition, version string, funcs Funcs[T]) *Kind {
	return &Kind{
		CRD:       crd,
		Version:   version,
		Server:    sync.OnceValues(func() (*server.Resource, error) { return server.New(crd, version) }),
		goType:    reflect.TypeFor[T](),
		hasStatus: funcs.StatusUpdate != nil,
		bind:      funcs.bind,
	}
}

func (f Funcs[T]) bind(op Operation, anyOld, anyObj any) func() field.ErrorList {
	old, _ := anyOld.(*T)
	obj, _ := anyObj.(*T)
	switch op {
	case Create:
		return func() field.ErrorList { return f.Create(obj) }
	case Update:
		return func() field.ErrorList { return f.Update(old, obj) }
	case StatusUpdate:
		return func() field.ErrorList { return f.StatusUpdate(old, obj) }
	}
	return func() field.ErrorList { f.Default(obj); return nil }
}

// Name returns the kind's name, such as HTTPRoute.
func (k *Kind) Name() string { return k.CRD.Spec.Names.Kind }

// HasStatus reports whether the kind has a status subresource.
func (k *Kind) HasStatus() bool { return k.hasStatus }

// Call is a request with its objects in the Go type.
type Call struct {
	// Old and New are pointers to the Go type.
	Old, New any
	// Sent is the request as a typed client would encode it.
	Sent Request
	// Run calls the generated function, and allocates nothing of its own.
	Run func() field.ErrorList
}

// Call fails if the Go type cannot hold the objects of r.
func (k *Kind) Call(r Request) (Call, error) {
	call := Call{Sent: Request{Operation: r.Operation}}
	var err error
	if r.Old != nil {
		if call.Old, call.Sent.Old, err = k.send(r.Old, oldSpelling); err != nil {
			return Call{}, err
		}
	}
	if call.New, call.Sent.New, err = k.send(r.New, newSpelling); err != nil {
		return Call{}, err
	}
	call.Run = k.bind(r.Operation, call.Old, call.New)
	return call, nil
}

func (k *Kind) send(obj Object, s spelling) (typed any, sent Object, err error) {
	if typed, err = k.typed(obj, s); err == nil {
		err = convert(typed, &sent)
	}
	return typed, sent, err
}

func (k *Kind) typed(obj Object, s spelling) (any, error) {
	if obj == nil {
		return nil, nil
	}
	typed := reflect.New(k.goType)
	if err := convert(obj, typed.Interface()); err != nil {
		return nil, err
	}
	s.apply(typed)
	return typed.Interface(), nil
}

func convert(from, to any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return utiljson.Unmarshal(encoded, to)
}

// API is the kinds of one Go package.
type API struct {
	Name  string
	Kinds []*Kind
}

// Kind returns the kind with a name, or nil.
func (a *API) Kind(name string) *Kind {
	for _, kind := range a.Kinds {
		if kind.Name() == name {
			return kind
		}
	}
	return nil
}
