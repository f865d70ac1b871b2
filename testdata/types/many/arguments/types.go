// Package arguments: markers whose arguments do not parse.
//
// +groupName=arguments.example.com
// +versionName=v1
package arguments

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// WANT error: did you mean messageExpression?
// +kubebuilder:validation:XValidation:rule="true",messageExpresion="'a'"
// WANT error: backquotes
// +kubebuilder:validation:XValidation:rule="self.name.matches('\d')"
type Spec struct {
	// WANT error: MaxLength=<int>
	// +kubebuilder:validation:MaxLength=ten
	Name string `json:"name"`

	// WANT error: into is always strict; write +expand:env:into=name
	// +expand:env:into=name,strict=true
	NameExpr string `json:"nameExpr,omitempty"`

	// WANT error: write +expand:env:strict=<bool>
	// +expand:env:strict=yes
	Host string `json:"host"`
}
