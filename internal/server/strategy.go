package server

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/storage/names"
)

// generatedSuffix stands for the random end of a generated name.
const generatedSuffix = "xxxxx"

// Create returns what the server's strategy says to the creation of obj. Like
// Update and UpdateStatus, it leaves its arguments alone, fills in what a
// client or a request would, and fails only where Decode does.
func (r *Resource) Create(obj map[string]any) (field.ErrorList, error) {
	return validate(r.PrepareCreate(obj))
}

// Update returns what the server's strategy says when obj replaces old.
func (r *Resource) Update(old, obj map[string]any) (field.ErrorList, error) {
	return validate(r.PrepareUpdate(old, obj))
}

// UpdateStatus is Update for the status subresource.
func (r *Resource) UpdateStatus(old, obj map[string]any) (field.ErrorList, error) {
	return validate(r.PrepareStatusUpdate(old, obj))
}

// Prepared is a request that has been decoded and prepared, so that a
// benchmark can time its validation alone.
type Prepared struct {
	// Object is the object that would be stored.
	Object map[string]any
	// Validate runs the strategy's Validate or ValidateUpdate, and nothing else.
	Validate func() field.ErrorList
}

func validate(p Prepared, err error) (field.ErrorList, error) {
	if err != nil {
		return nil, err
	}
	return p.Validate(), nil
}

// PrepareCreate does all of Create but the validation.
func (r *Resource) PrepareCreate(obj map[string]any) (Prepared, error) {
	u, err := r.receive(obj)
	if err != nil {
		return Prepared{}, err
	}
	r.fillNamespace(u, metav1.NamespaceDefault)
	ctx := context.Background()
	r.strategy.PrepareForCreate(ctx, u)
	return Prepared{u.Object, func() field.ErrorList { return r.strategy.Validate(ctx, u) }}, nil
}

// PrepareUpdate does all of Update but the validation.
func (r *Resource) PrepareUpdate(old, obj map[string]any) (Prepared, error) {
	return r.prepareUpdate(r.strategy, old, obj)
}

// PrepareStatusUpdate does all of UpdateStatus but the validation.
func (r *Resource) PrepareStatusUpdate(old, obj map[string]any) (Prepared, error) {
	if !r.HasStatus() {
		return Prepared{}, fmt.Errorf("%s has no status subresource", r.kind.Kind)
	}
	return r.prepareUpdate(r.statusStrategy, old, obj)
}

func (r *Resource) prepareUpdate(strategy rest.RESTUpdateStrategy, old, obj map[string]any) (Prepared, error) {
	stored, err := r.receive(old)
	if err != nil {
		return Prepared{}, fmt.Errorf("old object: %w", err)
	}
	u, err := r.receive(obj)
	if err != nil {
		return Prepared{}, err
	}
	r.fillUpdate(stored, u)
	ctx := context.Background()
	strategy.PrepareForUpdate(ctx, u, stored)
	return Prepared{u.Object, func() field.ErrorList { return strategy.ValidateUpdate(ctx, u, stored) }}, nil
}

// receive decodes a copy of obj, and gives it a type and a name where it has none.
func (r *Resource) receive(obj map[string]any) (*unstructured.Unstructured, error) {
	decoded, err := r.Decode(obj)
	if err != nil {
		return nil, err
	}
	u := &unstructured.Unstructured{Object: decoded}
	u.SetAPIVersion(cmp.Or(u.GetAPIVersion(), r.kind.GroupVersion().String()))
	u.SetKind(cmp.Or(u.GetKind(), r.kind.Kind))
	generateName(u)
	return u, nil
}

func generateName(u *unstructured.Unstructured) {
	if base := u.GetGenerateName(); base != "" && u.GetName() == "" {
		u.SetName(base[:min(len(base), names.MaxGeneratedNameLength)] + generatedSuffix)
	}
}

func (r *Resource) fillNamespace(u *unstructured.Unstructured, namespace string) {
	if r.strategy.NamespaceScoped() {
		u.SetNamespace(cmp.Or(u.GetNamespace(), namespace))
	} else {
		u.SetNamespace("")
	}
}

// fillUpdate gives each side of an update the namespace and resourceVersion
// that it lacks, from the other side if possible. The new side also gets the
// fields that the server keeps for an object.
func (r *Resource) fillUpdate(old, u *unstructured.Unstructured) {
	r.fillNamespace(old, cmp.Or(u.GetNamespace(), metav1.NamespaceDefault))
	r.fillNamespace(u, old.GetNamespace())
	old.SetResourceVersion(cmp.Or(old.GetResourceVersion(), u.GetResourceVersion(), "1"))
	u.SetResourceVersion(cmp.Or(u.GetResourceVersion(), old.GetResourceVersion()))
	u.SetGeneration(old.GetGeneration())
	u.SetUID(cmp.Or(u.GetUID(), old.GetUID()))
	u.SetCreationTimestamp(cmp.Or(u.GetCreationTimestamp(), old.GetCreationTimestamp()))
	u.SetDeletionTimestamp(cmp.Or(u.GetDeletionTimestamp(), old.GetDeletionTimestamp()))
	u.SetDeletionGracePeriodSeconds(cmp.Or(u.GetDeletionGracePeriodSeconds(), old.GetDeletionGracePeriodSeconds()))
}
