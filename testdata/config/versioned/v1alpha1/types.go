// Package v1alpha1 has config types beside a custom resource.
// +groupName=config.example.com
package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +config:file
type Controller struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Limits            Limits `json:"limits,omitempty"`
}

// +config:file:apiVersion=other.example.com/v2,kind=Renamed
type Stated struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
}

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              Limits `json:"spec"`
}

// +kubebuilder:validation:XValidation:rule="!has(self.burst) || self.burst != 13"
type Limits struct {
	// +kubebuilder:validation:Minimum=1
	Burst int32 `json:"burst,omitempty"`
}
