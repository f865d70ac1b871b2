// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec WidgetSpec `json:"spec"`
}

// +kubebuilder:validation:XValidation:rule="self.replcas <= self.limit"
type WidgetSpec struct {
	Replicas int32 `json:"replicas"`
	Limit    int32 `json:"limit"`
}
