// Package comments: markers that are misspelt, misplaced or on the wrong type.
//
// +groupName=comments.example.com
// +versionName=v1
package comments

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// WANT warning: is ignored where it stands
// +kubebuilder:subresource:status

// The marker above is one comment too far from the type.

// +kubebuilder:rbac:groups="",resources=pods,verbs=get

// WANT warning: did you mean +kubebuilder:printcolumn?
// +kubebuilder:printcolum:name=Size,type=integer,JSONPath=.spec.size
// WANT warning: ignored on a type ... package
// +kubebuilder:rbac:groups="",resources=nodes,verbs=get
// +genclient
// +k8s:openapi-gen=true
// +operator-sdk:csv:customresourcedefinitions:displayName=Widget
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// WANT warning: Spec, which is not a kind
// +kubebuilder:storageversion
// WANT warning: ignored on a type ... a field
// +kubebuilder:default={}
// WANT warning: did you mean +config:file?
// +config:files
type Spec struct {
	// WANT warning: did you mean +kubebuilder:validation:MaxLength?
	// +kubebuilder:validation:maxLength=3
	// WANT warning: did you mean +kubebuilder:validation:MinLength?
	// +kubebuilder:MinLength=1
	// WANT warning: did you mean +kubebuilder:default?
	// +kubebuilder:validation:default=a
	// WANT warning: did you mean +kubebuilder:validation:Pattern?
	// +kubebulder:validation:Pattern=a
	// WANT warning: write +kubebuilder:validation:Enum=a;b
	// +kubebuilder:validation:Enum:a;b
	// WANT warning: did you mean +kubebuilder:validation:XValidation?
	// +kubebuilder:validation:XValidations:rule="self != 'a'"
	// WANT warning: did you mean +expand:env?
	// +expand:evn
	// WANT warning: plus sign
	// kubebuilder:validation:MinLength=1
	// WANT warning: ignored on a field ... a type
	// +kubebuilder:validation:ExactlyOneOf=a;b
	Name string `json:"name"`

	// WANT warning: line of its own
	Size int32 `json:"size"` // +kubebuilder:validation:Minimum=1

	// WANT warning: /* */
	/* +kubebuilder:validation:Minimum=1 */
	Count int32 `json:"count"`

	// WANT error: use +kubebuilder:validation:MaxLength
	// +kubebuilder:validation:MaxItems=3
	// WANT error: not a list
	// +kubebuilder:validation:items:MinLength=3
	Owner string `json:"owner"`

	// +kubebuilder:validation:items:MaxLength=3
	// WANT error: items:MaxLength ... MaxItems
	// +kubebuilder:validation:MaxLength=3
	// WANT error: add +listType=map
	// +listMapKey=name
	Hosts []string `json:"hosts"`

	// WANT error: named type
	// +kubebuilder:validation:Pattern=a
	Labels map[string]string `json:"labels"`

	// WANT error: XIntOrString
	// +kubebuilder:validation:MaxLength=3
	Load resource.Quantity `json:"load"`

	// WANT error: Type=string
	// +kubebuilder:validation:MaxLength=36
	UID types.UID `json:"uid"`

	// WANT error: whole number
	// +kubebuilder:validation:Maximum=1.5
	// +kubebuilder:validation:XValidation:rule="self > 0",reason=FieldValueInvalid
	// WANT error: invalid reason Invalid
	// +kubebuilder:validation:XValidation:rule="self > 1",reason=Invalid
	Ratio int32 `json:"ratio"`

	// WANT error: conflicts with the schema of Choice
	// +kubebuilder:validation:Type=string
	Chosen Choice `json:"chosen"`

	Choice Choice `json:"choice"`

	Inlined `json:",inline"`
	// WANT error: inlined field Weight, which is integer
	Mass string `json:"weight"`

	// WANT error: json tag
	Untagged string

	// WANT warning: is ignored where it stands
	// +kubebuilder:validation:MinLength=1
}

type Inlined struct {
	Weight int32 `json:"weight"`
}

// WANT error: omitempty
// +kubebuilder:validation:ExactlyOneOf=a;b
type Choice struct {
	A string `json:"a"`
	B string `json:"b,omitempty"`
}

// WANT warning: blank line
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get
func Reconcile() {
	// +kubebuilder:scaffold:builder
}
