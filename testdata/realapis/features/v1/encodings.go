package v1

import (
	"encoding/json"
	"fmt"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Encoding has the types whose JSON is not their Go structure.
// +kubebuilder:object:root=true
type Encoding struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Known  *Known  `json:"known,omitempty"`
	Parsed *Parsed `json:"parsed,omitempty"`
	Raw    *Raw    `json:"raw,omitempty"`
	Custom *Custom `json:"custom,omitempty"`
}

// Known are apimachinery's.
// +kubebuilder:validation:XValidation:rule="!has(self.start) || !has(self.end) || self.start < self.end"
type Known struct {
	// +kubebuilder:validation:XValidation:rule="type(self) == string && quantity(self).isLessThan(quantity('1Gi'))"
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XIntOrString
	Size resource.Quantity `json:"size,omitzero"`
	// +kubebuilder:default="1Gi"
	Limit *resource.Quantity           `json:"limit,omitempty"`
	Sizes map[string]resource.Quantity `json:"sizes,omitempty"`
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:Pattern=`^([0-9]+(s|m|h))+$`
	Interval metav1.Duration `json:"interval,omitempty"`
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:Format=duration
	// +kubebuilder:validation:XValidation:rule="self > duration('1s')"
	Period *metav1.Duration `json:"period,omitempty"`
	Start  metav1.Time      `json:"start,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self.getFullYear() < 2030"
	End *metav1.Time `json:"end,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self.getMilliseconds() == 0"
	Renewed *metav1.MicroTime `json:"renewed,omitempty"`
	// +kubebuilder:default=80
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self < 100 : self.endsWith('%')"
	Target intstr.IntOrString `json:"target,omitempty"`
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]+%$`
	Surge *intstr.IntOrString `json:"surge,omitempty"`
	// +kubebuilder:validation:MaxLength=12
	// +kubebuilder:validation:XValidation:rule="size(self) != 3"
	Data []byte `json:"data,omitempty"`
}

// Parsed are strings that rules see as other types.
type Parsed struct {
	// +kubebuilder:validation:Format=date
	// +kubebuilder:validation:XValidation:rule="self > timestamp('2000-01-01T00:00:00Z')"
	Date string `json:"date,omitempty"`
	// +kubebuilder:validation:Format=date-time
	// +kubebuilder:validation:XValidation:rule="self.getHours() == 3"
	DateTime string `json:"dateTime,omitempty"`
	// +kubebuilder:validation:Format=duration
	// +kubebuilder:validation:XValidation:rule="self < duration('1h')"
	Duration string `json:"duration,omitempty"`
	// +kubebuilder:validation:Format=byte
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:XValidation:rule="self != b'a'"
	Byte string `json:"byte,omitempty"`
}

// Raw hold any JSON.
// +kubebuilder:validation:XValidation:rule="!has(self.extension) || !has(self.open)"
type Raw struct {
	Any *apiextensionsv1.JSON `json:"any,omitempty"`
	// +kubebuilder:validation:MaxItems=2
	List      []apiextensionsv1.JSON          `json:"list,omitempty"`
	Map       map[string]apiextensionsv1.JSON `json:"map,omitempty"`
	Extension runtime.RawExtension            `json:"extension,omitempty"`
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MaxProperties=1
	Small *runtime.RawExtension `json:"small,omitempty"`
	// +kubebuilder:validation:EmbeddedResource
	// +kubebuilder:pruning:PreserveUnknownFields
	// +kubebuilder:validation:XValidation:rule="self.kind != 'Job'"
	Resource *runtime.RawExtension `json:"resource,omitempty"`
	// +kubebuilder:validation:MaxItems=2
	// +kubebuilder:validation:items:XEmbeddedResource
	Resources []runtime.RawExtension `json:"resources,omitempty"`
	// +kubebuilder:validation:EmbeddedResource
	Typed *Template `json:"typed,omitempty"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Message json.RawMessage `json:"message,omitempty"`
	// +kubebuilder:pruning:PreserveUnknownFields
	Open *Entry `json:"open,omitempty"`
	Tree *Tree  `json:"tree,omitempty"`
}

// Template is an embedded resource with a Go type.
// +kubebuilder:validation:XValidation:rule="!has(self.metadata) || !has(self.metadata.name) || self.metadata.name != 'web'"
type Template struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Entry `json:"spec,omitzero"`
}

// Tree is recursive, which a schema cannot be.
type Tree struct {
	// +kubebuilder:validation:Maximum=5
	Value int32 `json:"value,omitempty"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Children []Tree `json:"children,omitempty"`
}

// Custom have marshalers of their own.
// +kubebuilder:validation:XValidation:rule="!has(self.level) || !has(self.words) || self.level != self.words"
type Custom struct {
	Level Level `json:"level,omitempty"`
	// +listType=set
	// +kubebuilder:validation:MaxItems=3
	Levels []Level `json:"levels,omitempty"`
	// +kubebuilder:default="a,b"
	Words Words      `json:"words,omitzero"`
	Count MaybeCount `json:"count,omitzero"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=3
	Generic Maybe[string] `json:"generic,omitzero"`
	Tagged  *Tagged       `json:"tagged,omitempty"`
	Quoted  *Quoted       `json:"quoted,omitempty"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=number
	// +kubebuilder:validation:Maximum=5
	Number json.Number `json:"number,omitempty"`
}

// Quoted has a number that its tag turns into a string.
type Quoted struct {
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=2
	Value int64 `json:"value,omitempty,string"`
}

// Level is a number that is sent as text.
// +kubebuilder:validation:Enum=a;b;c
type Level int

// MarshalText writes 1 as "a".
func (l Level) MarshalText() ([]byte, error) { return []byte(string(rune('a' - 1 + l))), nil }

// UnmarshalText reads a lower-case letter.
func (l *Level) UnmarshalText(text []byte) error {
	if len(text) != 1 || text[0] < 'a' || text[0] > 'z' {
		return fmt.Errorf("%q is not a letter", text)
	}
	*l = Level(text[0] - 'a' + 1)
	return nil
}

// Words is a list that is sent as one string.
// +kubebuilder:validation:Type=string
// +kubebuilder:validation:MaxLength=10
type Words struct {
	list []string
}

// MarshalJSON joins the words with commas.
func (w Words) MarshalJSON() ([]byte, error) { return json.Marshal(strings.Join(w.list, ",")) }

// UnmarshalJSON splits a string at its commas.
func (w *Words) UnmarshalJSON(data []byte) error {
	var text string
	err := json.Unmarshal(data, &text)
	w.list = strings.Split(text, ",")
	return err
}

// Maybe is a generic value that is sent as null unless it is set.
type Maybe[T any] struct {
	value *T
}

// MarshalJSON writes the value or null.
func (m Maybe[T]) MarshalJSON() ([]byte, error) { return json.Marshal(m.value) }

// UnmarshalJSON reads the value or null.
func (m *Maybe[T]) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &m.value) }

// MaybeCount gets its marshaler from a generic type.
// +kubebuilder:validation:Type=integer
// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:XValidation:rule="self != 5"
type MaybeCount struct {
	Maybe[int64] `json:",inline"`
}

// Tagged has the schema of its fields, and a marshaler that changes one.
// +kubebuilder:validation:XValidation:rule="self.name != 'b'"
type Tagged struct {
	// +kubebuilder:validation:Pattern=`^[a-z]*$`
	// +kubebuilder:validation:MaxLength=8
	Name string `json:"name"`
	Port *Port  `json:"port,omitempty"`
}

// MarshalJSON writes the name in lower case.
func (t *Tagged) MarshalJSON() ([]byte, error) {
	type plain Tagged
	return json.Marshal(plain{Name: strings.ToLower(t.Name), Port: t.Port})
}
