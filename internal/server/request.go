package server

import (
	"cmp"
	"context"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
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
	verdict := r.decodeStrictly(obj)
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

	r.decodeStrictly(old)
	stored := &unstructured.Unstructured{Object: old}
	stored.SetGroupVersionKind(r.kind)
	r.tidyMetadata(stored)
	r.fillUpdate(stored, u)
	keepSystemFields(stored, u)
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
// cluster, look stored, and gives u the fields that an update cannot change.
func keepSystemFields(old, u *unstructured.Unstructured) {
	old.SetGeneration(max(old.GetGeneration(), 1))
	u.SetGeneration(old.GetGeneration())
	old.SetUID(cmp.Or(old.GetUID(), u.GetUID()))
	u.SetUID(cmp.Or(u.GetUID(), old.GetUID()))
	u.SetCreationTimestamp(old.GetCreationTimestamp())
	if deleted := old.GetDeletionTimestamp(); deleted != nil {
		u.SetDeletionTimestamp(deleted)
	}
	if u.GetDeletionGracePeriodSeconds() == nil {
		u.SetDeletionGracePeriodSeconds(old.GetDeletionGracePeriodSeconds())
	}
}

// decodeStrictly is Decode in place, noting what it drops.
func (r *Resource) decodeStrictly(obj map[string]any) Verdict {
	unknown := pruning.PruneWithOptions(obj, r.structural, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(obj, r.structural)
	malformed, unknownMetadata := objectmeta.CoerceWithOptions(nil, obj, r.structural, true, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if malformed != nil {
		// With malformed fields dropped, nothing is left that could fail.
		_ = objectmeta.Coerce(nil, obj, r.structural, true, true)
	}
	defaulting.Default(obj, r.structural)
	return Verdict{BadMetadata: malformed != nil || len(unknownMetadata) > 0, UnknownFields: unknown}
}
