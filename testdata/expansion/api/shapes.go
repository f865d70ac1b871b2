package api

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdwright/crdwright/expansiontest/shared"
)

// +kubebuilder:object:root=true
type Shapes struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +expand:env
	Title string     `json:"title,omitempty"`
	Spec  ShapesSpec `json:"spec"`
}

type ShapesSpec struct {
	Unmarked string `json:"unmarked,omitempty"`
	// +expand:env
	Pointer *Word `json:"pointer,omitempty"`
	// +expand:env
	List []Word `json:"list,omitempty"`
	// +expand:env
	Pointers *[]*string `json:"pointers,omitempty"`
	// +expand:env
	Map map[Word]string `json:"map,omitempty"`
	// +expand:env
	Nested map[string][]string `json:"nested,omitempty"`
	// +expand:env
	// +expand:env:strict=true
	Strict string `json:"strict,omitempty"`
	// +expand:env:strict=false
	Lenient string `json:"lenient,omitempty"`

	// +expand:env:into=word
	WordExpr *string `json:"wordExpr,omitempty"`
	Word     *Word   `json:"word,omitempty"`
	// +expand:env:into=args
	ArgsExpr []string `json:"argsExpr,omitempty"`
	// +kubebuilder:validation:MaxItems=2
	Args []Word `json:"args,omitempty"`
	// +expand:env:into=namespace
	NamespaceExpr map[string]string `json:"namespace-expr,omitempty"`
	Namespace     map[Word]*string  `json:"namespace,omitempty"`

	ByValue    `json:",inline"`
	*ByPointer `json:",inline"`

	Steps    []Step           `json:"steps,omitempty"`
	Named    map[string]Step  `json:"named,omitempty"`
	Optional *Step            `json:"optional,omitempty"`
	Endpoint *shared.Endpoint `json:"endpoint,omitempty"`
	Defaults *Defaults        `json:"defaults,omitempty"`
}

type Word string

type ByValue struct {
	// +expand:env:source
	Env []corev1.EnvVar `json:"env,omitempty"`
}

type ByPointer struct {
	// +expand:env
	Inlined string `json:"inlined,omitempty"`
}

type Step struct {
	// +expand:env
	Run string `json:"run,omitempty"`
	// +expand:env:source:flag=expand
	Vars []Var `json:"vars,omitempty"`
	// +expand:env:source
	Overrides []*Override `json:"overrides,omitempty"`
}

type Var struct {
	Name      string   `json:"name"`
	Value     string   `json:"value,omitempty"`
	Expand    *bool    `json:"expand,omitempty"`
	ValueFrom FromFile `json:"valueFrom,omitzero"`
}

type FromFile struct {
	// +expand:env
	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	File string `json:"file"`
}

type Override struct {
	Name string `json:"name"`
	// +expand:env:strict=true
	// +kubebuilder:validation:Pattern=`^[a-z-]*$`
	Value string `json:"value"`
}

// +kubebuilder:validation:XValidation:rule="size(self.suffix) > 0 || self.count == 1",message="only one may go without a suffix"
type Defaults struct {
	// +expand:env
	// +kubebuilder:default="-$(A)"
	// +kubebuilder:validation:Pattern=`^[a-z-]*$`
	Suffix string `json:"suffix,omitempty"`
	// +expand:env
	// +kubebuilder:default={"$(A)"}
	Tags []string `json:"tags,omitempty"`
	// +kubebuilder:default=1
	Count int32 `json:"count,omitempty"`
}
