// Package approval: a protected group.
//
// WANT warning: api-approved.kubernetes.io
// +groupName=approval.k8s.io
// +versionName=v1
package approval

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec string `json:"spec"`
}

// WANT error: URL
// +kubebuilder:metadata:annotations="api-approved.kubernetes.io=yes"
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec string `json:"spec"`
}
