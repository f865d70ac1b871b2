package objectmeta

import (
	"slices"
	"strings"
	"unicode/utf8"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"

	"github.com/crdwright/crdwright/internal/support/dfa"
	"github.com/crdwright/crdwright/internal/support/format"
)

// The functions in this file recognise ordinary valid metadata without
// allocating. They never refuse: false means that apimachinery must be asked.

func hasPlainName(meta *metav1.ObjectMeta) bool {
	if meta.GenerateName == "" {
		return format.IsLongName(meta.Name)
	}
	stem := strings.TrimSuffix(meta.GenerateName, "-")
	return len(stem) < 253 && format.IsLongName(stem) && (meta.Name == "" || format.IsLongName(meta.Name))
}

// hasPlainCollections covers what is checked on create and on update alike.
func hasPlainCollections(meta *metav1.ObjectMeta) bool {
	return (len(meta.Labels) == 0 || arePlainLabels(meta.Labels)) &&
		(len(meta.Annotations) == 0 || arePlainAnnotations(meta.Annotations)) &&
		(len(meta.OwnerReferences) == 0 || arePlainOwners(meta.OwnerReferences))
}

var labelTextAutomaton = dfa.NewPacked([]dfa.State{
	0: {Moves: []dfa.Move{{On: "0-9A-Za-z", To: 1}}},
	1: {Moves: []dfa.Move{{On: "0-9A-Za-z", To: 1}, {On: "-._", To: 2}}, Accepts: true},
	2: {Moves: []dfa.Move{{On: "0-9A-Za-z", To: 1}, {On: "-._", To: 2}}},
})

// IsLabelText reports whether s is a label value other than "", or the name in a key.
func IsLabelText(s string) bool {
	return len(s) <= 63 && labelTextAutomaton.Match(s)
}

// IsLabelKey reports whether s is a name with an optional prefix.
func IsLabelKey(s string) bool {
	if prefix, name, found := strings.Cut(s, "/"); found {
		return format.IsLongName(prefix) && IsLabelText(name)
	}
	return IsLabelText(s)
}

func arePlainLabels(labels map[string]string) bool {
	for key, value := range labels {
		if !IsLabelKey(key) || value != "" && !IsLabelText(value) {
			return false
		}
	}
	return true
}

func arePlainAnnotations(annotations map[string]string) bool {
	size := 0
	for key, value := range annotations {
		if !IsLabelKey(key) {
			return false
		}
		size += len(key) + len(value)
	}
	// Encoding turns each byte of invalid UTF-8 into three.
	if 3*size > apivalidation.TotalAnnotationSizeLimitB {
		for _, value := range annotations {
			if !utf8.ValidString(value) {
				return false
			}
		}
	}
	return size <= apivalidation.TotalAnnotationSizeLimitB
}

func arePlainOwners(owners []metav1.OwnerReference) bool {
	controllers := 0
	for i := range owners {
		owner := &owners[i]
		_, version, grouped := strings.Cut(owner.APIVersion, "/")
		if owner.APIVersion == "" || grouped && (version == "" || strings.Contains(version, "/")) ||
			owner.Kind == "" || owner.Kind == "Event" || owner.Name == "" || owner.UID == "" {
			return false
		}
		if owner.Controller != nil && *owner.Controller {
			controllers++
		}
	}
	return controllers <= 1
}

func arePlainFinalizers(finalizers []string) bool {
	var orphans, deletes bool
	for _, finalizer := range finalizers {
		if !IsLabelKey(finalizer) {
			return false
		}
		orphans = orphans || finalizer == metav1.FinalizerOrphanDependents
		deletes = deletes || finalizer == metav1.FinalizerDeleteDependents
	}
	return !orphans || !deletes
}

func arePlainManagedFields(entries []metav1.ManagedFieldsEntry) bool {
	for i := range entries {
		entry := &entries[i]
		if entry.Operation != metav1.ManagedFieldsOperationApply && entry.Operation != metav1.ManagedFieldsOperationUpdate ||
			entry.FieldsType != "" && entry.FieldsType != "FieldsV1" ||
			!isPrintableASCII(entry.Manager, metavalidation.FieldManagerMaxLength) ||
			!isPrintableASCII(entry.Subresource, metavalidation.MaxSubresourceNameLength) {
			return false
		}
	}
	return true
}

func isPrintableASCII(s string, maxSize int) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return len(s) <= maxSize
}

func keepsIdentity(old, meta *metav1.ObjectMeta) bool {
	return meta.Name == old.Name && (meta.Name != "" || meta.GenerateName == old.GenerateName) &&
		(meta.Namespace == old.Namespace || meta.Namespace == "" || old.Namespace == "") &&
		(meta.UID == old.UID || meta.UID == "") &&
		keepsTime(&old.CreationTimestamp, &meta.CreationTimestamp)
}

func keepsDeletion(old, meta *metav1.ObjectMeta) bool {
	if old.DeletionTimestamp != nil {
		for _, finalizer := range meta.Finalizers {
			if !slices.Contains(old.Finalizers, finalizer) {
				return false
			}
		}
	}
	oldGrace, grace := old.DeletionGracePeriodSeconds, meta.DeletionGracePeriodSeconds
	return keepsTime(old.DeletionTimestamp, meta.DeletionTimestamp) && (grace == nil || oldGrace != nil && *grace == *oldGrace)
}

func keepsTime(old, current *metav1.Time) bool {
	return current.IsZero() || current.Equal(old)
}
