// Package v2 is a second version of one kind of the test API.
//
// +groupName=features.example.com
package v2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/crdwright/crdwright/testdata/realapis/features/v1"
)

// Transition has other checks than in v1, partly on the same Go types.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Transition struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec TransitionSpec `json:"spec"`
	// +kubebuilder:default={phase: Pending}
	Status TransitionStatus `json:"status,omitempty,omitzero"`
}

// TransitionSpec is required.
type TransitionSpec struct {
	// +kubebuilder:validation:Minimum=1
	Replicas int32 `json:"replicas"`
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=2
	Volumes []v1.Volume `json:"volumes,omitempty"`
}

// TransitionStatus has a default, which a new object does not keep.
type TransitionStatus struct {
	// +kubebuilder:validation:Enum=Pending;Ready
	Phase string `json:"phase"`
}
