// Package v1 is the API of a small backup operator.
// +kubebuilder:object:generate=true
// +groupName=backup.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

//go:generate gen crd object validation expansion paths=. output:crd:dir=../../config/crd

var (
	// GroupVersion is the group and version of this package's kinds.
	GroupVersion = schema.GroupVersion{Group: "backup.example.com", Version: "v1"}
	// BackupKind names Backup in API errors.
	BackupKind = GroupVersion.WithKind("Backup").GroupKind()
)

// AddToScheme registers this package's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Backup{}, &BackupList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
