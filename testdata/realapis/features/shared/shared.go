// Package shared holds types that the test API takes from another package.
package shared

// Name is a DNS label.
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=20
// +kubebuilder:validation:Pattern=`^[a-z]([-a-z0-9]*[a-z0-9])?$`
type Name string

// Names is a named slice that brings its own list type.
// +listType=set
// +kubebuilder:validation:MaxItems=4
type Names []Name

// Reference has a default and a rule that reads it.
// +kubebuilder:validation:XValidation:rule="self.kind != 'Secret' || !has(self.__namespace__)",message="a Secret must be local"
type Reference struct {
	// +kubebuilder:default=Service
	// +kubebuilder:validation:Enum=Service;Secret
	Kind      *string `json:"kind,omitempty"`
	Name      Name    `json:"name"`
	Namespace Name    `json:"namespace,omitempty"`
	Tuning    tuning  `json:"tuning,omitzero"`
}

// tuning cannot be named by generated code in another package.
// +kubebuilder:validation:XValidation:rule="!has(self.level) || self.level != 3"
type tuning struct {
	// +kubebuilder:validation:Maximum=5
	Level int32 `json:"level,omitempty"`
	// +kubebuilder:default=fast
	Mode mode `json:"mode,omitempty"`
}

// +kubebuilder:validation:Enum=fast;slow
type mode string
