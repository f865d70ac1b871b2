// Package shared has marked types that an API in another package uses.
// +kubebuilder:object:generate=true
package shared

type Endpoint struct {
	// +expand:env
	Host Host `json:"host"`
	// +expand:env:source
	Env []EnvVar `json:"env,omitempty"`
	// +expand:env
	Scheme scheme `json:"scheme,omitempty"`
}

// +kubebuilder:validation:Pattern=`^[a-z.]+$`
type Host string

// +kubebuilder:validation:Enum=http;https
type scheme string

// EnvVar has the name of corev1's type.
type EnvVar struct {
	Name      string  `json:"name"`
	Value     *string `json:"value,omitempty"`
	ValueFrom string  `json:"valueFrom,omitempty"`
}
