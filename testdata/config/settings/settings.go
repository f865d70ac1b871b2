// Package settings has config types of many shapes, and no API group.
package settings

import (
	"encoding/json"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// +config:file
// +kubebuilder:validation:XValidation:rule="self.minWorkers <= self.maxWorkers",fieldPath=".minWorkers",messageExpression="'must not exceed %d'.format([self.maxWorkers])"
// +kubebuilder:validation:XValidation:rule="self.name != 'root'",message="the name is reserved"
type Settings struct {
	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	Name string `json:"name"`
	// +kubebuilder:default=1
	MinWorkers int32 `json:"minWorkers,omitempty"`
	// +kubebuilder:default=4
	// +kubebuilder:validation:Minimum=1
	MaxWorkers int32 `json:"maxWorkers,omitempty"`
	// +kubebuilder:default=true
	Cache bool `json:"cache,omitempty"`
	// Kind is no type metadata, as there is no apiVersion.
	Kind string `json:"kind,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self / 2.0 < 1.0"
	Ratio float64 `json:"ratio,omitempty"`
	// +kubebuilder:default={}
	Log Log  `json:"log,omitempty"`
	TLS *TLS `json:"tls,omitempty"`
	// +listType=map
	// +listMapKey=host
	// +kubebuilder:validation:XValidation:rule="self.map(b, b.port).sum() != 161",message="unlucky ports"
	Backends []Backend      `json:"backends,omitempty"`
	Named    map[string]Log `json:"named,omitempty"`
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be at least 1s"
	Timeout *metav1.Duration `json:"timeout,omitempty"`
}

type Log struct {
	// +kubebuilder:validation:Enum=debug;info
	// +kubebuilder:default=info
	Level string `json:"level,omitempty"`
}

type TLS struct {
	// +kubebuilder:default=true
	Verify *bool `json:"verify,omitempty"`
}

type Backend struct {
	Host string `json:"host"`
	// +kubebuilder:default=80
	// +kubebuilder:validation:Minimum=1
	Port uint16 `json:"port,omitempty"`
}

// +config:file
type shapes struct {
	Log      `json:",inline"`
	Metadata metav1.ObjectMeta    `json:"metadata,omitempty"`
	Memory   resource.Quantity    `json:"memory,omitempty"`
	Target   intstr.IntOrString   `json:"target,omitempty"`
	Since    metav1.Time          `json:"since,omitempty"`
	Key      []byte               `json:"key,omitempty"`
	Address  netip.Addr           `json:"address,omitempty"`
	Pair     [2]int32             `json:"pair,omitempty"`
	Plugin   runtime.RawExtension `json:"plugin,omitempty"`
	Env      []corev1.EnvVar      `json:"env,omitempty"`
	Limits   corev1.ResourceList  `json:"limits,omitempty"`
	Retry    Retry                `json:"retry,omitempty"`
	// +kubebuilder:pruning:PreserveUnknownFields
	Loose Log `json:"loose,omitempty"`
	// +kubebuilder:validation:Type=string
	Quoted int32 `json:"quoted,omitempty,string"`
}

// +config:file
type Secrets struct {
	Jobs map[string]Job `json:"jobs,omitempty"`
}

type Job struct {
	// +expand:env:source
	Env []Variable `json:"env,omitempty"`
	// +expand:env
	Command string `json:"command,omitempty"`
}

type Variable struct {
	Name string `json:"name"`
	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	// +kubebuilder:validation:Format=ipv4
	Value string `json:"value,omitempty"`
}

// Retry decodes itself, and would overlook an unknown field.
type Retry struct {
	Times int32 `json:"times,omitempty"`
}

func (r *Retry) UnmarshalJSON(data []byte) error {
	type plain Retry
	return json.Unmarshal(data, (*plain)(r))
}
