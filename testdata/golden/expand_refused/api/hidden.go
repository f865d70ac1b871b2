package api

type Hidden struct {
	// +expand:env
	Skipped string `json:"-"`

	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Schemaless []Free `json:"schemaless"`

	Custom Custom `json:"custom"`
}

type Free struct {
	// +expand:env
	Text string `json:"text"`
}

type Custom struct {
	// +expand:env
	Text string `json:"text"`
}

func (Custom) MarshalJSON() ([]byte, error) { return []byte(`{}`), nil }
