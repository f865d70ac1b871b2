package server

import (
	"cmp"
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"
)

// MaxRequestBytes is the size of the largest request that the server reads.
const MaxRequestBytes = 3 << 20

// Verdict is the server's whole answer to a request with strict field
// validation. The server stops at the first of these parts that is not empty.
// Here the offending fields are dropped, and the rest is still checked.
type Verdict struct {
	// BadMetadata is set if the apiVersion, kind or metadata of the object, or
	// of a resource embedded in it, has an unknown field or a wrong type.
	BadMetadata bool
	// UnknownFields are the paths of all other fields that the schema lacks.
	UnknownFields []string
	Errors        field.ErrorList
}

// Submit returns the verdict on creating obj or, unless old is nil, on
// replacing old with it. It takes over both maps.
func (r *Resource) Submit(old, obj map[string]any) Verdict {
	dropped := r.decodeInPlace(obj)
	verdict := Verdict{BadMetadata: dropped.malformed != nil || len(dropped.unknownMetadata) > 0, UnknownFields: dropped.unknown}
	u := &unstructured.Unstructured{Object: obj}
	ctx := context.Background()
	r.tidyMetadata(u)
	if old == nil {
		rest.WipeObjectMetaSystemFields(u)
		r.fillNamespace(u, metav1.NamespaceDefault)
		generateName(u)
		r.strategy.PrepareForCreate(ctx, u)
		if !r.screen().accepts(ctx, u) {
			verdict.Errors = rest.ValidateCreate(ctx, u, r.strategy)
		}
		return verdict
	}

	r.decodeInPlace(old)
	stored := &unstructured.Unstructured{Object: old}
	stored.SetGroupVersionKind(r.kind)
	r.tidyMetadata(stored)
	keepSystemFields(stored, u)
	r.fillUpdate(stored, u)
	r.strategy.PrepareForUpdate(ctx, u, stored)
	verdict.Errors = rest.ValidateUpdate(ctx, u, stored, r.strategy)
	return verdict
}

// tidyMetadata repairs what the server's handlers repair before validation.
func (r *Resource) tidyMetadata(u *unstructured.Unstructured) {
	if !r.strategy.NamespaceScoped() {
		u.SetNamespace("")
	}
	if managedfields.ValidateManagedFields(u.GetManagedFields()) != nil {
		u.SetManagedFields(nil)
	}
	if owners := u.GetOwnerReferences(); len(owners) > 1 {
		seen := map[string]bool{}
		u.SetOwnerReferences(slices.DeleteFunc(owners, func(owner metav1.OwnerReference) bool {
			key := owner.String()
			repeated := seen[key]
			seen[key] = true
			return repeated
		}))
	}
}

// keepSystemFields makes old, which may come from a file that was never in a
// cluster, look stored, and overrides the times in u as the server's handler
// does. fillUpdate then gives u what it lacks.
func keepSystemFields(old, u *unstructured.Unstructured) {
	old.SetGeneration(max(old.GetGeneration(), 1))
	old.SetUID(cmp.Or(old.GetUID(), u.GetUID()))
	u.SetCreationTimestamp(old.GetCreationTimestamp())
	if deleted := old.GetDeletionTimestamp(); deleted != nil {
		u.SetDeletionTimestamp(deleted)
	}
}
