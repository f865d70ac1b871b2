// Package group: a group and a version that are no DNS names.
//
// WANT error: at least one dot
// +groupName=widgets
// WANT error: "V1"
// +versionName=V1
package group

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec string `json:"spec"`
}
