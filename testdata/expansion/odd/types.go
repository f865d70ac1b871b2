// Package odd has the shapes that generated code reads as JSON, cannot name, or could clash with.
// +kubebuilder:object:generate=true
// +groupName=odd.example.com
// +versionName=v1
package odd

import (
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The names that generated code would choose.
var at, obj, opts, run, scope, entry, variable, errs, key, i, v, expansionRun, expandSubstituteOdd int //nolint:unused // They only take the names.

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:validation:XValidation:rule="!has(self.spec.owner) || self.spec.owner == self.kind + '-' + self.metadata.name",message="owner must name the object"
type Odd struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec"`
	Status Status `json:"status,omitzero"`
}

// +kubebuilder:object:root=true
type Twin struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// +kubebuilder:object:root=true
type Unmarked struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

type Status struct {
	// +kubebuilder:validation:Enum=Done
	Phase string `json:"phase,omitempty"`
}

// +kubebuilder:validation:XValidation:rule="!has(self.mirror) || has(self.target)",message="a mirror needs a target"
type Spec struct {
	// +expand:env
	// +kubebuilder:validation:MaxLength=63
	Owner string `json:"owner,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	Quoted Alias `json:"%d@a.b[0],omitempty"`
	// +expand:env
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:XValidation:rule="self.split('').all(a, self.split('').all(b, a + b != '..'))"
	Quadratic string `json:"quadratic,omitempty"`

	Hidden *hidden `json:"hidden,omitempty"`
	// +kubebuilder:validation:EmbeddedResource
	Embedded *Embedded         `json:"embedded,omitempty"`
	Grid     [][]Cell          `json:"grid,omitempty"`
	Groups   map[string][]Cell `json:"groups,omitempty"`
	// +listType=map
	// +listMapKey=name
	Keyed []Keyed `json:"keyed,omitempty"`
	// +kubebuilder:default={text: "$(A)"}
	Filled Cell `json:"filled,omitzero"`

	Target Target `json:"target,omitzero"`
	Mirror Target `json:"mirror,omitzero"`
	// +expand:env
	Setting Setting `json:"setting,omitzero"`
	// +expand:env:source
	Vars []Var `json:"vars,omitempty"`
}

type Target struct {
	// +expand:env
	// +kubebuilder:validation:MinLength=1
	Bucket string `json:"bucket"`
}

// +kubebuilder:validation:Enum=on
type Setting string

func (s Setting) IsZero() bool { return s == "" || s == "a" }

type Var struct {
	Name string `json:"name"`
	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	Value string `json:"value,omitempty"`
	// +expand:env:into=value
	ValueExpr string `json:"valueExpr,omitempty"`
	ValueFrom string `json:"valueFrom,omitempty"`
}

type Alias = string

type hidden struct {
	// +expand:env:source
	Env []corev1.EnvVar `json:"env,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	Text string `json:"text,omitempty"`
}

func (h *hidden) DeepCopy() *hidden {
	out := &hidden{Text: h.Text}
	for _, variable := range h.Env {
		out.Env = append(out.Env, *variable.DeepCopy())
	}
	return out
}

// +kubebuilder:validation:XValidation:rule="!has(self.dir) || self.dir != self.kind",message="dir must differ from the kind"
type Embedded struct {
	metav1.TypeMeta `json:",inline"`

	// +expand:env
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:default="$(A)"
	Text string `json:"text,omitempty"`
	// +kubebuilder:validation:MaxLength=8
	Dir string `json:"dir,omitempty"`
	// +expand:env:into=dir
	DirExpr string                `json:"dirExpr,omitempty"`
	Extra   *apiextensionsv1.JSON `json:"extra,omitempty"`
}

type Cell struct {
	// +expand:env
	// +kubebuilder:validation:Pattern=`^[a-z]*$`
	Text string `json:"text,omitempty"`
}

type Keyed struct {
	Name string `json:"name"`
	Cell `json:",inline"`
}
