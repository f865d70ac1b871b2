package api

// +kubebuilder:validation:XValidation:rule="self.timeout < duration('10s')"
type InPlace struct {
	// +expand:env
	// +kubebuilder:validation:MaxLength=3
	Short string `json:"short"`
	// +expand:env
	Codes []Code `json:"codes"`
	// +expand:env
	// +kubebuilder:validation:Format=duration
	Timeout string `json:"timeout"`
	// +expand:env
	// +kubebuilder:validation:Format=date
	// +kubebuilder:validation:XValidation:rule="self.getFullYear() > 2000"
	Day string `json:"day"`
	// +expand:env
	// +kubebuilder:validation:XValidation:rule="self == oldSelf"
	Immutable string `json:"immutable"`
	// +expand:env
	// +kubebuilder:validation:XValidation:rule="self == oldSelf"
	// +kubebuilder:validation:MaxItems=4
	ImmutableList []string `json:"immutableList"`

	// No rule reads this one, and MaxLength leaves room for a reference.
	// +expand:env
	// +kubebuilder:validation:Format=duration
	// +kubebuilder:validation:MaxLength=4
	Accepted string `json:"accepted"`
}

// +kubebuilder:validation:MaxLength=2
type Code string
