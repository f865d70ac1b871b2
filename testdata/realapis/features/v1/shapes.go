package v1

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdwright/crdwright/testdata/realapis/features/shared"
)

// Shape has the ways in which Go declares a field, and leaves it out or null.
// +kubebuilder:object:root=true
type Shape struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Presence  *Presence  `json:"presence,omitempty"`
	Defaults  *Defaults  `json:"defaults,omitempty"`
	Nullables *Nullables `json:"nullables,omitempty"`
	Composed  *Composed  `json:"composed,omitempty"`
	Owned     *Owned     `json:"owned,omitempty"`
	Layered   *Layered   `json:"layered,omitempty"`
}

// Presence has required fields that Go can leave out, and optional ones that it cannot.
// +kubebuilder:validation:XValidation:rule="has(self.zeroStruct) == has(self.zeroList)",message="both or neither"
// +kubebuilder:validation:XValidation:rule="!has(self.window) || has(self.flag)"
type Presence struct {
	// +required
	Omitted  string   `json:"omitted,omitempty"`
	NilSlice []string `json:"nilSlice"`
	// +optional
	// +kubebuilder:validation:MinProperties=1
	NilMap     map[string]string `json:"nilMap"`
	NilPointer *int32            `json:"nilPointer"`
	Struct     Entry             `json:"struct,omitempty"`
	ZeroStruct Point             `json:"zeroStruct,omitzero"`
	// +kubebuilder:validation:MaxItems=2
	ZeroList []string `json:"zeroList,omitzero"`
	// +kubebuilder:validation:MinItems=1
	Both   []string `json:"both,omitempty,omitzero"`
	Window Window   `json:"window,omitzero"`
	Flag   bool     `json:"flag,omitempty"`

	Skipped string `json:"-"`
}

// Window says itself when it is zero.
type Window struct {
	// +kubebuilder:validation:Minimum=1
	From int32 `json:"from,omitempty"`
	// +kubebuilder:validation:Maximum=8
	To int32 `json:"to,omitempty"`
}

// IsZero reports whether the window is empty.
func (w Window) IsZero() bool { return w.From >= w.To }

// Defaults are read by rules.
// +kubebuilder:validation:XValidation:rule="self.low <= self.high",messageExpression="'%d is above %d'.format([self.low, self.high])"
// +kubebuilder:validation:XValidation:rule="self.enabled || self.mode != 'auto'"
// +kubebuilder:validation:XValidation:rule="self.nested.port.port + size(self.tags) != 82"
// +kubebuilder:validation:XValidation:rule="self.weights.all(k, self.weights[k] != self.low)"
type Defaults struct {
	// +kubebuilder:default=2
	Low int32 `json:"low,omitempty"`
	// +kubebuilder:default=5
	High *int32 `json:"high,omitempty"`
	// +optional
	// +kubebuilder:default=4
	// +kubebuilder:validation:Maximum=6
	Sent int32 `json:"sent"`
	// +required
	// +kubebuilder:default=auto
	// +kubebuilder:validation:MaxLength=8
	Mode string `json:"mode,omitempty"`
	// +kubebuilder:default=true
	Enabled *bool `json:"enabled,omitempty"`
	// +kubebuilder:default=0.5
	// +kubebuilder:validation:XValidation:rule="self < 3.0"
	Ratio float64 `json:"ratio,omitempty"`
	// +kubebuilder:default={a,b}
	// +kubebuilder:validation:MaxItems=3
	Tags []string `json:"tags,omitempty"`
	// +optional
	// +kubebuilder:default={c}
	// +kubebuilder:validation:MinItems=1
	NullTags []string `json:"nullTags"`
	// +kubebuilder:default={a: 7}
	Weights Weights `json:"weights,omitempty"`
	// +kubebuilder:default={}
	Nested *Nested `json:"nested,omitempty"`
	// +kubebuilder:default={port: {port: 1}}
	Zero Nested `json:"zero,omitzero"`
	// +kubebuilder:default={{port: 53, protocol: UDP}, {port: 53}}
	// +listType=map
	// +listMapKey=port
	// +listMapKey=protocol
	// +kubebuilder:validation:MaxItems=3
	Ports []Port `json:"ports,omitempty"`
	// +kubebuilder:default="90s"
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')"
	Timeout *metav1.Duration `json:"timeout,omitempty"`
	// +default="red"
	Color Color `json:"color,omitempty"`
	// +kubebuilder:validation:MaxProperties=2
	ByName map[string]Nested `json:"byName,omitempty"`
}

// Nested has a default inside a default.
type Nested struct {
	// +kubebuilder:default={port: 80}
	Port *Port `json:"port,omitempty"`
}

// Nullables keep their nulls.
// +kubebuilder:validation:XValidation:rule="has(self.text) || !has(self.list)"
type Nullables struct {
	// +nullable
	// +kubebuilder:validation:MinLength=1
	Text *string `json:"text"`
	// +optional
	// +nullable
	Choice *Color `json:"choice"`
	// +optional
	// +nullable
	// +kubebuilder:validation:MinItems=1
	List []string `json:"list"`
	// +optional
	// +nullable
	// +kubebuilder:validation:XValidation:rule="size(self) != 1"
	Map map[string]string `json:"map"`
	// +optional
	// +nullable
	// +kubebuilder:default=3
	Kept *int32 `json:"kept"`
	// +nullable
	// +kubebuilder:default=3
	// +kubebuilder:validation:XValidation:rule="self != 4"
	Omitted *int32 `json:"omitted,omitempty"`
	// +optional
	// +nullable
	Time metav1.Time `json:"time"`
}

// Composed is made of other types.
// +kubebuilder:validation:XValidation:rule="!has(self.text) || !has(self.id) || self.text != self.id"
// +kubebuilder:validation:AtMostOneOf=alias;foreign
// +kubebuilder:validation:AtLeastOneOf=id;alias;text
type Composed struct {
	Identity `json:",inline"`
	Entry    Entry `json:"entry,omitzero"`

	Alias   Alias    `json:"alias,omitempty"`
	Foreign *Foreign `json:"foreign,omitempty"`
	Defined *Defined `json:"defined,omitempty"`
	Text    Text     `json:"text,omitempty"`
	// +kubebuilder:validation:MaxItems=3
	References []shared.Reference          `json:"references,omitempty"`
	Handle     *PortHandle                 `json:"handle,omitempty"`
	Choice     *Choice                     `json:"choice,omitempty"`
	Selector   *metav1.LabelSelector       `json:"selector,omitempty"`
	Env        []corev1.EnvVar             `json:"env,omitempty"`
	Resources  corev1.ResourceRequirements `json:"resources,omitzero"`
}

// Identity is inlined, with its rule.
// +kubebuilder:validation:XValidation:rule="!has(self.id) || self.id != 'web'"
type Identity struct {
	// +kubebuilder:validation:MaxLength=10
	ID string `json:"id,omitempty"`
}

// Owned inlines a pointer.
// +kubebuilder:validation:XValidation:rule="!has(self.owner) || self.share != 2"
type Owned struct {
	*Ownership `json:",inline"`

	Note string `json:"note,omitempty"`
}

// Layered embeds types in the other ways, and has names for what is no struct.
// +kubebuilder:validation:XValidation:rule="!has(self.depth) || !has(self.port) || self.depth != self.port.port"
type Layered struct {
	hidden `json:",inline"`
	*Port  `json:"port,omitempty"`
	Color  `json:"color,omitempty"`

	Pointer EntryPointer `json:"pointer,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self < 9"
	Wait time.Duration `json:"wait,omitempty"`
	// +kubebuilder:default=true
	// +kubebuilder:validation:XValidation:rule="self"
	Switch *Switch `json:"switch,omitempty"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MinLength=8
	Digest Digest `json:"digest,omitempty"`
}

// EntryPointer is a named pointer.
type EntryPointer *Entry

// Switch is a named bool.
type Switch bool

// Digest is named bytes.
type Digest []byte

// Ownership has a field that is sent whenever the pointer is set.
type Ownership struct {
	// +kubebuilder:validation:MaxLength=10
	Owner string `json:"owner,omitempty"`
	// +optional
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	Share int32 `json:"share"`
}

type hidden struct {
	// +kubebuilder:validation:Maximum=3
	Depth int32 `json:"depth,omitempty"`
}

// Alias is another name for a local type.
type Alias = Word

// Foreign is another name for a type in another package.
type Foreign = shared.Reference

// Defined has the fields and markers of another type.
// +kubebuilder:validation:XValidation:rule="self.port != 9"
type Defined Port

// Text is an alias with a marker of its own.
// +kubebuilder:validation:MaxLength=4
type Text = string

// Handle is generic, in a way that a schema can describe.
type Handle[T any] struct {
	Name Word `json:"name"`

	Cached *T `json:"-"`
}

// PortHandle is an instance of a generic type.
type PortHandle = Handle[Port]

// Choice is a union.
// +kubebuilder:validation:ExactlyOneOf=left;right
type Choice struct {
	Left  *int32   `json:"left,omitempty"`
	Right []string `json:"right,omitempty"`
}
