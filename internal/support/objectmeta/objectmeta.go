// Package objectmeta gives the API server's verdict on the metadata of a
// custom resource. What a client or the server fills in is not demanded.
package objectmeta

import (
	"cmp"
	"slices"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/format"
)

// GeneratedName returns the name that the server validates: the given one,
// or else generateName with a suffix that stands for the random one.
func GeneratedName(meta *metav1.ObjectMeta) string {
	const maxPrefixSize = 58
	if meta.Name != "" || meta.GenerateName == "" {
		return meta.Name
	}
	prefix := format.AsSent(meta.GenerateName)
	return prefix[:min(len(prefix), maxPrefixSize)] + "xxxxx"
}

// CreateErrors checks the metadata of a new object.
func CreateErrors(meta *metav1.ObjectMeta, namespaced bool) field.ErrorList {
	if hasPlainName(meta) && (!namespaced || meta.Namespace == "" || format.IsShortName(meta.Namespace)) && hasPlainCollections(meta) &&
		(len(meta.Finalizers) == 0 || arePlainFinalizers(meta.Finalizers)) &&
		(len(meta.ManagedFields) == 0 || arePlainManagedFields(meta.ManagedFields)) {
		return nil
	}
	return explainMetaCreate(meta, namespaced)
}

func explainMetaCreate(meta *metav1.ObjectMeta, namespaced bool) field.ErrorList {
	received, errs := receivedMeta(meta, namespaced)
	if errs != nil {
		return errs
	}
	return inFixedOrder(apivalidation.ValidateObjectMeta(received, received.Namespace != "", apivalidation.NameIsDNSSubdomain, field.NewPath("metadata")))
}

// UpdateErrors checks the metadata of an object that replaces old.
func UpdateErrors(old, meta *metav1.ObjectMeta, namespaced bool) field.ErrorList {
	if keepsIdentity(old, meta) && keepsDeletion(old, meta) && hasPlainCollections(meta) && arePlainManagedFields(meta.ManagedFields) {
		return nil
	}
	return explainMetaUpdate(old, meta, namespaced)
}

// StatusUpdateErrors checks the metadata of a status update, which is the old
// metadata with the new managed fields.
func StatusUpdateErrors(old, meta *metav1.ObjectMeta, namespaced bool) field.ErrorList {
	if hasPlainCollections(old) && arePlainManagedFields(meta.ManagedFields) {
		return nil
	}
	prepared := *old
	prepared.ManagedFields = meta.ManagedFields
	return explainMetaUpdate(old, &prepared, namespaced)
}

func explainMetaUpdate(old, meta *metav1.ObjectMeta, namespaced bool) field.ErrorList {
	stored, oldErrs := receivedMeta(old, namespaced)
	received, errs := receivedMeta(meta, namespaced)
	if oldErrs != nil || errs != nil {
		return append(oldErrs, errs...)
	}
	stored.Namespace = cmp.Or(stored.Namespace, received.Namespace)
	received.Namespace = cmp.Or(received.Namespace, stored.Namespace)
	received.ResourceVersion = cmp.Or(received.ResourceVersion, "1")
	received.UID = cmp.Or(received.UID, stored.UID)
	received.DeletionTimestamp = cmp.Or(received.DeletionTimestamp, stored.DeletionTimestamp)
	received.DeletionGracePeriodSeconds = cmp.Or(received.DeletionGracePeriodSeconds, stored.DeletionGracePeriodSeconds)
	if received.CreationTimestamp.IsZero() {
		received.CreationTimestamp = stored.CreationTimestamp
	}
	return inFixedOrder(apivalidation.ValidateObjectMetaUpdate(received, stored, field.NewPath("metadata")))
}

// receivedMeta returns a copy of meta as the server holds it before validating.
// Passing through JSON cuts times to seconds and replaces invalid UTF-8.
func receivedMeta(meta *metav1.ObjectMeta, namespaced bool) (*metav1.ObjectMeta, field.ErrorList) {
	received, err := decodeMeta(meta)
	if err != nil {
		return nil, field.ErrorList{field.Invalid(field.NewPath("metadata"), field.OmitValueType{}, err.Error())}
	}
	received.Name = GeneratedName(received)
	received.Generation = 0
	if !namespaced {
		received.Namespace = ""
	}
	return received, nil
}

func decodeMeta(value any) (*metav1.ObjectMeta, error) {
	encoded, err := utiljson.Marshal(value)
	if err != nil {
		return nil, err
	}
	meta := &metav1.ObjectMeta{}
	return meta, utiljson.Unmarshal(encoded, meta)
}

// inFixedOrder sorts errors that were found by ranging over maps.
func inFixedOrder(errs field.ErrorList) field.ErrorList {
	if len(errs) == 0 {
		return nil
	}
	slices.SortFunc(errs, func(a, b *field.Error) int { return cmp.Compare(a.Error(), b.Error()) })
	return errs
}
