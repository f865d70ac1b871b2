// +groupName=example.com
// +versionName=v1
package api

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Job struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec JobSpec `json:"spec"`
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="is immutable"
	Frozen  *Frozen  `json:"frozen,omitempty"`
	Watched *Watched `json:"watched,omitempty"`
}

type JobSpec struct {
	// +expand:env:source:flag=expand
	// +kubebuilder:validation:MaxItems=8
	Env []Variable `json:"env,omitempty"`
	// Unmarked has the type of Env, and stays strict.
	// +kubebuilder:validation:MaxItems=8
	Unmarked []Variable `json:"unmarked,omitempty"`

	// Queue has checks from both its type and its field.
	// +expand:env
	// +kubebuilder:validation:Pattern=`^q`
	// +kubebuilder:validation:MaxLength=20
	Queue Name `json:"queue"`
	// Owner has the type of Queue, and stays strict.
	Owner Name `json:"owner"`
	// +expand:env:strict=true
	// +kubebuilder:validation:Enum=Fast;Slow
	// +kubebuilder:default="$(SPEED)"
	Speed Speed `json:"speed,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Format=duration
	Timeout string `json:"timeout,omitempty"`
	// +expand:env
	// +kubebuilder:validation:MaxProperties=8
	Mounts map[string]Path `json:"mounts,omitempty"`

	Dir Path `json:"dir,omitempty"`
	// +expand:env:into=dir
	DirExpr string `json:"dir-expr,omitempty"`
}

// +kubebuilder:validation:Pattern=`^[a-z]+$`
// +kubebuilder:validation:MinLength=2
// +kubebuilder:validation:MaxLength=63
type Name string

// +kubebuilder:validation:MaxLength=255
// +kubebuilder:validation:XValidation:rule="!self.contains('..')",message="must not contain '..'"
// +kubebuilder:validation:XValidation:rule="self.startsWith('/') // absolute"
type Path string

// +kubebuilder:validation:Enum=Fast;Slow;Paused
type Speed string

type Variable struct {
	Name   string `json:"name"`
	Value  Name   `json:"value"`
	Expand bool   `json:"expand,omitempty"`
}

type Frozen struct {
	// +expand:env
	Host string `json:"host"`
}

// +kubebuilder:validation:XValidation:rule="self.url.startsWith('https://')"
// +kubebuilder:validation:XValidation:rule="has(self.file) || has(self.unread)"
// +kubebuilder:validation:XValidation:rule="self.silenced != 'root'"
type Watched struct {
	// +expand:env
	URL  string `json:"url"`
	File string `json:"file,omitempty"`
	// +expand:env:into=file
	FileExpr string `json:"fileExpr,omitempty"`
	// +expand:env
	Unread string `json:"unread,omitempty"`
	// +expand:env
	// +crdwright:nowarn=expand-ancestor-rule
	Silenced string `json:"silenced"`
}

// Plain has no expand marker, and shares types with Job.
// +kubebuilder:object:root=true
type Plain struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Name Name `json:"name"`
	Path Path `json:"path"`
}
