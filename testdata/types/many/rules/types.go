// Package rules: rules that the server refuses.
//
// +groupName=rules.example.com
// +versionName=v1
package rules

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// WANT error: only name and generateName
// +kubebuilder:validation:XValidation:rule="has(self.metadata.annotations)"
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// WANT error: did you mean weight? ... | self.items.all(i, i.wieght > 0) ... | ...................^
// +kubebuilder:validation:XValidation:rule="self.items.all(i, i.wieght > 0)"
// WANT error: did you mean weight?
// +kubebuilder:validation:XValidation:rule="self.?items[0].?Weight.orValue(1) > 0"
// WANT error: did you mean url?
// +kubebuilder:validation:XValidation:rule="has(self.Address)"
// WANT error: max__dash__size
// +kubebuilder:validation:XValidation:rule="self.max-size > 0"
// WANT error: self.count
// +kubebuilder:validation:XValidation:rule="count > 0"
// WANT error: no schema
// +kubebuilder:validation:XValidation:rule="has(self.raw.spec)"
// WANT error: no matching overload
// +kubebuilder:validation:XValidation:rule="self.count == 'one'"
// WANT error: undefined field 'cnt'
// WANT error: messageExpression ... undefined field 'counts'
// WANT error: must not contain line breaks
// +kubebuilder:validation:XValidation:rule="self.cnt > 0",message="a\nb",messageExpression="'%d'.format([self.counts])"
// WANT error: fieldPath ... did you mean .count?
// +kubebuilder:validation:XValidation:rule="self.count > 0",fieldPath="count"
// WANT error: fieldPath ... list
// +kubebuilder:validation:XValidation:rule="self.count > 1",fieldPath=".items[0].weight"
// WANT error: rule is not specified
// +kubebuilder:validation:XValidation:rule=""
// WANT error: 1.38
// +kubebuilder:validation:XValidation:rule="[1, 2].includes(self.count)"
// WANT error: messageExpression="'100%% of %d is above %s'.format([self.count, self.url])"
// +kubebuilder:validation:XValidation:rule="self.count > 2",messageExpression=`"100% of " + string(self.count) + " is above " + self.url`
// WANT error: did you mean count?
// +kubebuilder:validation:AtMostOneOf=url;coutn
type Spec struct {
	Count   int32                `json:"count,omitempty"`
	Address string               `json:"url,omitempty"`
	MaxSize int32                `json:"max-size"`
	Raw     runtime.RawExtension `json:"raw"`
	// +kubebuilder:validation:MaxItems=4
	Items []Item `json:"items"`
	// +kubebuilder:validation:MaxItems=4
	Spares []Item `json:"spares"`

	// WANT error: enclosing struct
	// +kubebuilder:validation:XValidation:rule="self <= self.count"
	Used int32 `json:"used"`

	// WANT error: invalid matches argument
	// +kubebuilder:validation:XValidation:rule="self.matches('(')"
	Name string `json:"name"`

	// WANT error: must evaluate to a bool
	// +kubebuilder:validation:items:XValidation:rule="self + 1"
	Sizes []int32 `json:"sizes"`

	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	// WANT error: no type
	// +kubebuilder:validation:XValidation:rule="self != null"
	Free runtime.RawExtension `json:"free"`

	Frozen Frozen `json:"frozen"`
}

type Item struct {
	// WANT error: Spec.Items ... Spec.Spares
	// +k8s:immutable
	Weight int32 `json:"weight"`
}

// +structType=atomic
type Frozen struct {
	// An atomic struct is still matched with its old value.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf"
	Zone int32 `json:"zone"`
}
