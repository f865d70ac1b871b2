// Package nested: bounds for lists in lists, and around the types of a dependency.
//
// +groupName=nested.example.com
// +versionName=v1
package nested

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Oven struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

type Spec struct {
	// WANT error: :MaxItems= ... Spec.Grid ... items:MaxItems= ... Spec.Grid ... named type
	// +kubebuilder:validation:XValidation:rule="self.all(row, row.all(cell, cell.contains('x')))"
	Grid [][]string `json:"grid"`

	// +kubebuilder:validation:MaxItems=1000
	// +kubebuilder:validation:items:MaxLength=1000
	// WANT error: to MaxItems= ... to items:MaxLength=
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.all(b, a.contains(b)))"
	Names []string `json:"names"`

	// +kubebuilder:validation:MaxItems=64
	// WANT error: it fits with MaxItems=15 on spec.owners ... lower the bound on Owners
	// +kubebuilder:validation:XValidation:rule="self.all(o, o.name.matches('^[a-z]+$'))"
	Owners []metav1.OwnerReference `json:"owners"`
}
