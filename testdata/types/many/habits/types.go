// Package habits: what people write who know other languages better than CEL.
//
// +groupName=habits.example.com
// +versionName=v1
package habits

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// WANT error: did you mean spec.heat?
// +kubebuilder:validation:XValidation:rule="self.heat > 0"
// WANT error: did you mean name?
// +kubebuilder:validation:XValidation:rule="self.metadata.Name != 'a'"
type Oven struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// WANT error: has(self.name)
// +kubebuilder:validation:XValidation:rule="self.heat != null"
// WANT error: has(self.name)
// +kubebuilder:validation:XValidation:rule="self.heat == nil"
// WANT error: did you mean self?
// +kubebuilder:validation:XValidation:rule="this.heat > 0"
// WANT error: 'key' in
// +kubebuilder:validation:XValidation:rule="has(self.trays[0])"
// WANT error: 'a' in self.names
// +kubebuilder:validation:XValidation:rule="self.trays.contains(1)"
// WANT error: size()
// +kubebuilder:validation:XValidation:rule="self.trays.length > 0"
// WANT error: ends too early
// +kubebuilder:validation:XValidation:rule="(self.heat > 0"
// WANT error: optionalOldSelf=true
// +kubebuilder:validation:XValidation:rule="oldSelf.hasValue()"
// WANT error: the units are
// +kubebuilder:validation:XValidation:rule="duration('1d') > duration('1s')"
// WANT error: RFC 3339
// +kubebuilder:validation:XValidation:rule="timestamp('today') > timestamp(0)"
// WANT error: dyn()
// +kubebuilder:validation:XValidation:rule="self.heat in [1, 'a']"
// WANT error: both branches
// +kubebuilder:validation:XValidation:rule="self.heat > 0 ? true : 1"
// WANT error: did you mean label?
// +kubebuilder:validation:XValidation:rule="self.trays.filter(t, true).all(u, u.lable != 'a')"
// WANT error: spec.heat has no fields
// +kubebuilder:validation:XValidation:rule="self.heat.value > 0"
// WANT error: generateEmbeddedObjectMeta
// +kubebuilder:validation:XValidation:rule="has(self.metadata.labels)"
// WANT error: put values into a message with format
// +kubebuilder:validation:XValidation:rule="true",messageExpression="'got ' + self.heat"
// WANT error: format takes a list
// +kubebuilder:validation:XValidation:rule="true",messageExpression="'got %d'.format(self.heat)"
// WANT error: one list item for each
// +kubebuilder:validation:XValidation:rule="true",messageExpression="'%d of %d'.format([self.heat])"
// WANT error: one list item for each
// +kubebuilder:validation:XValidation:rule="true",messageExpression="'%d'.format([self.heat, 1])"
// WANT error: message="..."
// +kubebuilder:validation:XValidation:rule="true",messageExpression="it is too hot"
// WANT error: no function math.greatest
// +kubebuilder:validation:XValidation:rule="math.greatest(self.heat, 1) > 1"
// WANT error: does not escape names ... top__dash__heat
// +kubebuilder:validation:AtMostOneOf=top-heat;fan
type Spec struct {
	Heat    int32             `json:"heat"`
	Meta    metav1.ObjectMeta `json:"metadata"`
	Trays   []Tray            `json:"trays"`
	TopHeat *bool             `json:"top-heat,omitempty"`
	Fan     *bool             `json:"fan,omitempty"`

	// WANT error: must be of type string ... quote
	// +kubebuilder:default=true
	Mode Mode `json:"mode,omitempty"`

	// WANT error: did you mean Grill?
	// +kubebuilder:default={Bake,Gril}
	Modes []Mode `json:"modes,omitempty"`

	// +kubebuilder:default=Bake
	// WANT error: "Roast"
	// +kubebuilder:default=Roast
	Last Mode `json:"last,omitempty"`

	// WANT error: did you mean depth?
	// +kubebuilder:validation:XValidation:rule="self.dept > 0"
	Drawer Drawer `json:"drawer"`

	// +kubebuilder:validation:MaxItems=3
	// +listType=set
	// WANT error: move the rule to Spec.Levels
	// +kubebuilder:validation:items:XValidation:rule="self == oldSelf"
	Levels []int32 `json:"levels"`

	// +kubebuilder:validation:EmbeddedResource
	// +kubebuilder:pruning:PreserveUnknownFields
	// WANT error: only name and generateName
	// +kubebuilder:validation:XValidation:rule="self.metadata.namespace == 'a'"
	Recipe runtime.RawExtension `json:"recipe"`

	// WANT warning: items:Format
	// +kubebuilder:validation:Format=cidr
	Networks []string `json:"networks"`

	// WANT warning: did you mean +k8s:immutable?
	// +kubebuilder:validation:Immutable
	// WANT warning: did you mean +kubebuilder:validation:Pattern?
	// +kubebuilder:validation:Regex=a
	// WANT warning: lists the markers
	// +kubebuilder:validation:Colour=red
	// WANT warning: did you mean +kubebuilder:validation:MaxLength?
	// +kubebuilder.validation.MaxLength=3
	// WANT warning: did you mean +kubebuilder:validation:MinLength?
	// +kubebuidler:validation:MinLenght=1
	// WANT warning: after other text
	// Name is short. +kubebuilder:validation:MaxLength=3
	// A marker such as +kubebuilder:validation:MaxLength=3 may be mentioned.
	// +kubernetes:validation:Colour=red
	Name string `json:"name"`
}

// WANT error: did you mean depth?
// +kubebuilder:validation:XValidation:rule="self.dept > 0"
type Drawer struct {
	Depth int32 `json:"depth"`
}

type Tray struct {
	Label string `json:"label"`
}

// +kubebuilder:validation:Enum=Bake;Grill
type Mode string
