// Package v2: a kind with two storage versions.
//
// +groupName=both.example.com
package v2

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// WANT error: exactly one version
// +kubebuilder:storageversion
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec string `json:"spec"`
}
