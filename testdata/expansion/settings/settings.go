// Package settings has expand markers in a config file.
package settings

// +config:file
// +kubebuilder:validation:XValidation:rule="self.retries == 0 || !has(self.url) || self.url != 'none'",message="retries need a URL"
type Settings struct {
	// +expand:env:source
	Vars []Var `json:"vars,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Pattern=`^[a-z:/]+$`
	URL string `json:"url,omitempty"`
	// +expand:env:strict=true
	// +kubebuilder:validation:Enum=info;debug
	// +kubebuilder:default="$(LEVEL)"
	Level string `json:"level,omitempty"`
	// +kubebuilder:default=3
	Retries int32 `json:"retries,omitempty"`
	// +kubebuilder:validation:MaxItems=8
	Outputs []Output `json:"outputs,omitempty"`
	// +expand:env
	// +listType=set
	Tags []string `json:"tags,omitempty"`
	// +expand:env
	Headers map[string]Header `json:"headers,omitempty"`
}

type Var struct {
	Name      string  `json:"name"`
	Value     string  `json:"value,omitempty"`
	ValueFrom *string `json:"valueFrom,omitempty"`
}

type Output struct {
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="!self.contains('..')",messageExpression="self + ' leaves the directory'",message="must not contain '..'"
	Dir string `json:"dir,omitempty"`
	// +expand:env:into=dir
	DirExpr string `json:"dirExpr,omitempty"`
}

// +kubebuilder:validation:MinLength=1
type Header string

// +config:file
type private struct {
	// +expand:env
	Text string `json:"text"`
}
