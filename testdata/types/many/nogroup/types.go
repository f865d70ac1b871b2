// Package v1 has no group, which is no fault of its version.
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// WANT error: +groupName=
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec string `json:"spec"`
}
