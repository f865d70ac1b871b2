package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/crdwright/crdwright/testdata/realapis/features/shared"
)

// Collection has lists and maps.
// +kubebuilder:object:root=true
type Collection struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Lists *Lists `json:"lists,omitempty"`
	Maps  *Maps  `json:"maps,omitempty"`
}

// Lists are of each list type.
// +kubebuilder:validation:XValidation:rule="!has(self.set) || !has(self.otherSet) || self.set != self.otherSet",message="the sets must differ"
// +kubebuilder:validation:XValidation:rule="!has(self.set) || !has(self.otherSet) || size(self.set + self.otherSet) < 5",message="the union is too large"
type Lists struct {
	// +kubebuilder:validation:MinItems=2
	// +kubebuilder:validation:MaxItems=3
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=8
	// +kubebuilder:validation:XValidation:rule="self.isSorted()"
	Atomic []string `json:"atomic,omitempty"`
	// +listType=set
	// +kubebuilder:validation:MaxItems=20
	Set []int32 `json:"set,omitempty"`
	// +listType=set
	// +kubebuilder:validation:MaxItems=4
	OtherSet []int32      `json:"otherSet,omitempty"`
	Names    shared.Names `json:"names,omitempty"`
	// +listType=set
	Floats []float64 `json:"floats,omitempty"`
	// +listType=set
	Times []metav1.Time `json:"times,omitempty"`
	// +listType=set
	Targets []intstr.IntOrString `json:"targets,omitempty"`
	// +listType=set
	Points []Point `json:"points,omitempty"`
	// +listType=map
	// +listMapKey=port
	// +listMapKey=protocol
	// +kubebuilder:validation:MaxItems=12
	Ports []Port `json:"ports,omitempty"`
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=4
	Pointers []*Entry `json:"pointers,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self.all(e, self.exists_one(o, o.value == e.value))",message="values must be unique"
	Entries Entries `json:"entries,omitempty"`
	// +kubebuilder:validation:MaxItems=3
	// +kubebuilder:validation:items:MaxItems=2
	Nested [][]Color `json:"nested,omitempty"`
	// +kubebuilder:validation:MaxItems=3
	// +kubebuilder:validation:items:Minimum=1
	Optional []*int32 `json:"optional,omitempty"`
	// +kubebuilder:validation:items:Maximum=9
	Pair *[2]int32 `json:"pair,omitempty"`
	// +kubebuilder:validation:MinItems=1
	Explicit *[]string `json:"explicit,omitempty"`
	// +kubebuilder:validation:items:MaxLength=8
	Blobs [][]byte `json:"blobs,omitempty"`
}

// Point can be in a set.
// +structType=atomic
type Point struct {
	X int32 `json:"x,omitempty"`
	// +kubebuilder:default=1
	Y *int32 `json:"y,omitempty"`
}

// Port has a key with a default.
// +kubebuilder:validation:XValidation:rule="self.protocol != 'UDP' || self.port != 7",message="no echo over UDP"
type Port struct {
	// +kubebuilder:validation:Minimum=1
	Port int32 `json:"port"`
	// +kubebuilder:default=TCP
	// +kubebuilder:validation:Enum=TCP;UDP
	Protocol string `json:"protocol,omitempty"`
	Name     Word   `json:"name,omitempty"`
}

// Entries is a named map list.
// +listType=map
// +listMapKey=name
// +kubebuilder:validation:MaxItems=10
type Entries []Entry

// Entry is an item of a map list.
type Entry struct {
	// +kubebuilder:validation:MaxLength=12
	Name string `json:"name"`
	// +optional
	// +kubebuilder:validation:Maximum=9
	Value int32 `json:"value"`
}

// Maps have each sort of key and value.
type Maps struct {
	// +kubebuilder:validation:MinProperties=2
	// +kubebuilder:validation:MaxProperties=3
	Plain map[string]string `json:"plain,omitempty"`
	// +kubebuilder:validation:XValidation:rule="!('a' in self) || self['a'] > 3",fieldPath="['a']"
	Named Weights `json:"named,omitempty"`
	// +kubebuilder:validation:MaxProperties=4
	// +kubebuilder:validation:XValidation:rule="self.all(k, size(k) != size(self[k]))"
	Keyed map[Color]Word `json:"keyed,omitempty"`
	// +kubebuilder:validation:MaxProperties=4
	Structs map[string]Port `json:"structs,omitempty"`
	// +kubebuilder:validation:MinProperties=1
	// +kubebuilder:validation:MaxProperties=3
	// +kubebuilder:validation:XValidation:rule="size(self) != 2"
	Pointers map[string]*Entry `json:"pointers,omitempty"`
	// +kubebuilder:validation:MaxProperties=3
	Lists   map[string][]Color            `json:"lists,omitempty"`
	Deep    map[string]map[string]Percent `json:"deep,omitempty"`
	Levels  map[Level]Percent             `json:"levels,omitempty"`
	Counted *Counted                      `json:"counted,omitempty"`
}

// Weights is a named map.
// +kubebuilder:validation:MaxProperties=5
type Weights map[string]Percent

// Counted is a struct with bounds on its number of fields.
// +kubebuilder:validation:MinProperties=2
// +kubebuilder:validation:MaxProperties=3
type Counted struct {
	A string   `json:"a,omitempty"`
	B *bool    `json:"b,omitempty"`
	C []string `json:"c,omitempty"`
	// +kubebuilder:default=1
	D int32 `json:"d,omitempty"`
	E Point `json:"e,omitzero"`
}
