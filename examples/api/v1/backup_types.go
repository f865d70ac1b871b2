package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Backup dumps a database to a bucket.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Backup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   BackupSpec   `json:"spec"`
	Status BackupStatus `json:"status,omitzero"`
}

// BackupSpec says what to dump, and where to.
type BackupSpec struct {
	// Env holds the variables of this backup.
	// +expand:env:source
	// +kubebuilder:validation:MaxItems=64
	Env []corev1.EnvVar `json:"env,omitempty"`

	// Database is the name of the database to dump.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="is immutable"
	Database string `json:"database"`

	// Bucket receives the dumps.
	// +expand:env
	// +kubebuilder:validation:Pattern=`^[a-z0-9-]+$`
	// +kubebuilder:validation:MaxLength=63
	Bucket string `json:"bucket"`

	// SubPath is the directory within the bucket.
	// +kubebuilder:validation:XValidation:rule="!self.contains('..')",message="must not contain '..'"
	// +kubebuilder:validation:MaxLength=255
	SubPath string `json:"subPath,omitempty"`

	// SubPathExpr is SubPath as a template.
	// +expand:env:into=subPath
	SubPathExpr string `json:"subPathExpr,omitempty"`

	// Tier is the class of storage.
	// +expand:env:strict=true
	// +kubebuilder:default=Standard
	Tier Tier `json:"tier,omitempty"`

	// Args are passed to the dump tool.
	// +expand:env
	// +kubebuilder:validation:MaxItems=16
	Args []string `json:"args,omitempty"`

	// Retention says how many dumps stay in the bucket.
	Retention Retention `json:"retention"`
}

// Tier is a class of storage.
// +kubebuilder:validation:Enum=Standard;Archive
type Tier string

// Retention limits the number of dumps.
// +kubebuilder:validation:XValidation:rule="self.keep <= self.maxKeep",messageExpression="'cannot keep %d dumps, as the limit is %d'.format([self.keep, self.maxKeep])",fieldPath=".keep"
type Retention struct {
	// Keep is the number of dumps to keep.
	// +kubebuilder:validation:Minimum=1
	Keep int32 `json:"keep"`

	// MaxKeep is the most that Keep may be.
	// +kubebuilder:default=30
	MaxKeep int32 `json:"maxKeep,omitempty"`
}

// BackupStatus is what the operator saw last. It holds no expanded value, as
// whoever can read a Backup need not be allowed to read its Secrets.
type BackupStatus struct {
	// Phase is how far the last dump got.
	// +kubebuilder:validation:Enum=Running;Succeeded;Failed
	Phase string `json:"phase,omitempty"`
}

// BackupList is a list of Backups.
// +kubebuilder:object:root=true
type BackupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Backup `json:"items"`
}
