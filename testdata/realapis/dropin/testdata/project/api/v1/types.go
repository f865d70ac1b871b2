// +groupName=example.com
// +kubebuilder:object:generate=true
// +kubebuilder:ac:generate=true
// +kubebuilder:ac:output:package=../../applyconfiguration
package v1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Widget is a kind. Its description has “quotes”, <brackets> and a second sentence.
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=w,categories=all
// +kubebuilder:storageversion
// +kubebuilder:subresource:status
// +kubebuilder:metadata:labels="tier=core",annotations="note=yes"
// +kubebuilder:printcolumn:name=Size,type=integer,JSONPath=.spec.size
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec"`
	Status WidgetStatus `json:"status,omitempty"`
}

// +kubebuilder:validation:XValidation:rule="self.size < 10 || has(self.memory)",message="a large widget needs memory"
type WidgetSpec struct {
	// +kubebuilder:validation:Maximum=9007199254740993
	// +kubebuilder:validation:Minimum=-1e18
	// +kubebuilder:default=9007199254740991
	Size int64 `json:"size"`
	// +kubebuilder:validation:Enum=on;off;"1";"null"
	Power    string              `json:"power,omitempty"`
	Memory   *resource.Quantity  `json:"memory,omitempty"`
	Port     *intstr.IntOrString `json:"port,omitempty"`
	Template Template            `json:"template,omitempty"`
	Tree     *Tree               `json:"tree,omitempty"`
	V2       string              `json:"v2,omitempty"`
	V10      string              `json:"v10,omitempty"`
	V1Beta1  string              `json:"v0beta1,omitempty"`
}

type Template struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

// Tree contains itself.
type Tree struct {
	// Next is not described further.
	// +kubebuilder:pruning:PreserveUnknownFields
	Next *Tree `json:"next,omitempty"`
}

type WidgetStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
