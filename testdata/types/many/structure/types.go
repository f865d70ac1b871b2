// Package structure: faults of structure, lists and defaults, which mask each other, in a type that two kinds use.
//
// +groupName=structure.example.com
// +versionName=v1
package structure

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// The server reports only the first of these kinds of fault in one answer.
//
// WANT error: did you mean count?
// +kubebuilder:validation:XValidation:rule="self.cuont > 0 && has(self.tree)"
type Spec struct {
	// +kubebuilder:validation:Minimum=1
	// WANT error: greater than or equal to 1
	// +kubebuilder:default=0
	Count int32 `json:"count,omitempty"`

	// WANT error: must be even
	// +kubebuilder:default=3
	// +kubebuilder:validation:XValidation:rule="self % 2 == 0",message="must be even"
	Even int32 `json:"even,omitempty"`

	// A rule that does not compile is no fault of the default.
	// +kubebuilder:default=a
	// WANT error: did you mean startsWith?
	// +kubebuilder:validation:XValidation:rule="self.startswith('a')"
	Prefix string `json:"prefix,omitempty"`

	// WANT error: must be of type string ... quote
	// +kubebuilder:default=8080
	Port string `json:"port,omitempty"`

	// WANT error: must be of type integer ... drop the quotes
	// +kubebuilder:default="1"
	Copies int32 `json:"copies,omitempty"`

	// WANT error: must be of type boolean ... drop the quotes
	// +kubebuilder:default="true"
	Paused *bool `json:"paused,omitempty"`

	// WANT error: must be of type integer ... change the default
	// +kubebuilder:default="1.5"
	Share int32 `json:"share,omitempty"`

	// WANT error: use metav1.Duration
	// +kubebuilder:default="5s"
	Wait time.Duration `json:"wait,omitempty"`

	// WANT error: name: Required value
	// +kubebuilder:default={}
	Owner *Item `json:"owner,omitempty"`

	// WANT error: unknown fields ... did you mean name?
	// +default={"name":"a","nmae":"b"}
	Backup *Item `json:"backup,omitempty"`

	// WANT error: +listType=set
	// +kubebuilder:validation:UniqueItems=true
	Unique []string `json:"unique"`

	// WANT error: +structType=atomic
	// +listType=set
	Set []Item `json:"set"`

	// WANT error: +listMapKey=
	// +listType=map
	NoKey []Item `json:"noKey"`

	// +listType=map
	// +listMapKey=name
	// WANT error: did you mean id?
	// +listMapKey=ID
	WrongKey []Keyed `json:"wrongKey"`

	// +listType=map
	// WANT error: scalar
	// +listMapKey=parts
	ListKey []Keyed `json:"listKey"`

	// WANT error: +listType=set
	// +listType=map
	// +listMapKey=name
	Scalars []string `json:"scalars"`

	// WANT error: backreference
	// +kubebuilder:validation:items:Pattern=`^(a)\1$`
	Pairs []string `json:"pairs"`

	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	First  Word `json:"first"`
	Second Word `json:"second"`

	// WANT error: "text" ... "string"
	// +kubebuilder:validation:Type=text
	Text string `json:"text"`

	// WANT error: PreserveUnknownFields
	// +kubebuilder:validation:Schemaless
	Free runtime.RawExtension `json:"free"`

	// WANT error: must be object
	// +kubebuilder:validation:EmbeddedResource
	Embedded string `json:"embedded"`

	// +kubebuilder:validation:XIntOrString
	// WANT error: int-or-string
	// +kubebuilder:pruning:PreserveUnknownFields
	Either string `json:"either"`

	// WANT error: items
	// +kubebuilder:validation:Type=array
	Limit string `json:"limit"`

	// WANT warning: format "url"
	// +kubebuilder:validation:Format=url
	Link string `json:"link"`

	// WANT error: a map cannot be inlined
	Open Open `json:"open"`

	// WANT error: MaxItems
	// +kubebuilder:validation:XValidation:rule="self.all(street, street.matches('^[a-z]+$'))"
	Streets []string `json:"streets"`

	Tree Tree `json:"tree"`
}

type Labels map[string]string

type Open struct {
	Labels `json:",inline"`
	Name   string `json:"name"`
}

type Item struct {
	Name string `json:"name"`
}

type Keyed struct {
	Name  string   `json:"name"`
	ID    string   `json:"id"`
	Parts []string `json:"parts"`
	// This needs the list to be a map list, which it is.
	// +kubebuilder:validation:XValidation:rule="self >= oldSelf"
	Size int32 `json:"size"`
}

// WANT error: missing closing ]
// +kubebuilder:validation:Pattern=`^[a-z+$`
type Word string

type Tree struct {
	// WANT error: Tree contains itself ... Schemaless
	Children []Tree `json:"children,omitempty"`
}
