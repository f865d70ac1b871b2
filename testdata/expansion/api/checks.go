package api

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Checks struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ChecksSpec `json:"spec"`
}

// +kubebuilder:validation:XValidation:rule="!has(self.left) || !has(self.right) || self.left != self.right",messageExpression="'both are ' + self.left",fieldPath=".right"
// +kubebuilder:validation:XValidation:rule="!has(self.port) || int(self.port) > 0",message="port must be positive"
// +kubebuilder:validation:XValidation:rule="!has(self.replicas) || self.replicas != 13",message="unlucky"
// +kubebuilder:validation:XValidation:rule="!has(self.note) || has(self.left)",message="a note needs left"
type ChecksSpec struct {
	// +expand:env
	Name *Name `json:"name,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Pattern=`^[^b]*$`
	// +kubebuilder:validation:MaxLength=12
	Narrowed *Name `json:"narrowed,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Enum=a;ab
	Mode *string `json:"mode,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Format=ipv4
	Address *string `json:"address,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Format=duration
	Wait *string `json:"wait,omitempty"`
	// +expand:env
	Path *Path `json:"path,omitempty"`
	// +expand:env
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="self != 'a' // a comment"
	Commented *string `json:"commented,omitempty"`
	// +expand:env
	// +listType=set
	// +kubebuilder:validation:MaxItems=4
	Set []Name `json:"set,omitempty"`
	// +listType=set
	Pairs []Pair `json:"pairs,omitempty"`
	// +expand:env
	// +kubebuilder:validation:MaxProperties=4
	Paths map[string]Path `json:"paths,omitempty"`

	// +expand:env:into=dir
	DirExpr string `json:"dirExpr,omitempty"`
	// +kubebuilder:validation:MinLength=1
	Dir Path `json:"dir,omitempty"`
	// +expand:env
	Vanishing Name `json:"vanishing,omitempty"`

	// +expand:env
	// +kubebuilder:validation:MaxLength=20
	Left string `json:"left,omitempty"`
	// +expand:env
	// +kubebuilder:validation:MaxLength=20
	Right *string `json:"right,omitempty"`
	// +expand:env
	// +kubebuilder:validation:MaxLength=20
	Port *string `json:"port,omitempty"`

	Literal *Name `json:"literal,omitempty"`
	// +kubebuilder:validation:Minimum=1
	Replicas int32 `json:"replicas,omitempty"`
	// +kubebuilder:validation:Enum=hello
	Note  string `json:"note,omitempty"`
	Inner *Inner `json:"inner,omitempty"`
}

// +kubebuilder:validation:Pattern=`^[a-z]+$`
// +kubebuilder:validation:MinLength=2
// +kubebuilder:validation:MaxLength=16
type Name string

// +kubebuilder:validation:MaxLength=20
// +kubebuilder:validation:XValidation:rule="!self.contains('..')",message="must not contain '..'",messageExpression="self + ' leaves the directory'"
type Path string

// +structType=atomic
type Pair struct {
	// +expand:env
	Text string `json:"text"`
}

// +kubebuilder:validation:MinProperties=1
type Inner struct {
	// +expand:env
	// +required
	Needed string `json:"needed,omitempty"`
	// +required
	Other *string `json:"other,omitempty"`
}
