// Package names: faults in the names, columns and subresources of a CRD.
//
// +groupName=names.example.com
// +versionName=v1
package names

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// WANT error: "Widgets"
// +kubebuilder:resource:path=Widgets
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// WANT error: "cluster" ... "Cluster"
// WANT error: shortNames ... "g_1"
// +kubebuilder:resource:scope=cluster,shortName=g_1
// +kubebuilder:printcolumn:name=Size,type=integer,JSONPath=.spec.size
// WANT error: "int" ... integer
// +kubebuilder:printcolumn:name=Count,type=int,JSONPath=.spec.size
// WANT error: starting with .
// +kubebuilder:printcolumn:name=Name,type=string,JSONPath=spec.name
// WANT error: specpath ... under .spec
// +kubebuilder:subresource:scale:specpath=.status.size,statuspath=.status.size
// +kubebuilder:selectablefield:JSONPath=.spec.name
// WANT error: did you mean .spec.size?
// +kubebuilder:selectablefield:JSONPath=.spec.sise
// WANT error: string, boolean or integer
// +kubebuilder:selectablefield:JSONPath=.spec.tags
// WANT error: rest of metadata never
// +kubebuilder:selectablefield:JSONPath=.metadata.uid
// WANT error: must not be an empty string
// +kubebuilder:deprecatedversion:warning=""
// +kubebuilder:metadata:labels="tier=gold"
// WANT error: "not valid"
// +kubebuilder:metadata:labels="owner=not valid"
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// +kubebuilder:subresource:status
// WANT error: status subresource
// +kubebuilder:validation:MinProperties=1
type Gizmo struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// WANT error: "Bad_Kind"
type Bad_Kind struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// WANT error: does not serve any version
// +kubebuilder:unservedversion
type Retired struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

type Spec struct {
	Name string   `json:"name"`
	Size int32    `json:"size"`
	Tags []string `json:"tags"`
}
