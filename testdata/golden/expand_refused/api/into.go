package api

type Into struct {
	// +expand:env:into=SubPath
	GoName string `json:"goName,omitempty"`
	// +expand:env:into=subpth
	Misspelt string `json:"misspelt,omitempty"`
	// +expand:env:into=nothingLikeIt
	Missing string `json:"missing,omitempty"`
	// +expand:env:into=self
	Self string `json:"self,omitempty"`

	// +expand:env:into=subPath
	RequiredExpr string `json:"requiredExpr"`
	// +expand:env:into=subPath
	// +kubebuilder:default=x
	DefaultedExpr string `json:"defaultedExpr,omitempty"`
	// +expand:env:into=subPath
	// +optional
	EncodedExpr string `json:"encodedExpr"`
	// +expand:env:into=subPath
	ListExpr []string `json:"listExpr,omitempty"`
	// +expand:env:into=subPath
	First string `json:"first,omitempty"`
	// +expand:env:into=subPath
	Second  string `json:"second,omitempty"`
	SubPath string `json:"subPath,omitempty"`

	// +expand:env:into=required
	ToRequired string `json:"toRequired,omitempty"`
	// +required
	Required string `json:"required,omitempty"`

	// +expand:env:into=defaulted
	ToDefaulted string `json:"toDefaulted,omitempty"`
	// +kubebuilder:default=x
	Defaulted *string `json:"defaulted,omitempty"`

	// +expand:env:into=encoded
	ToEncoded string `json:"toEncoded,omitempty"`
	// +optional
	Encoded string `json:"encoded"`

	// +expand:env:into=immutable
	ToImmutable string `json:"toImmutable,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self == oldSelf"
	Immutable string `json:"immutable,omitempty"`

	// +expand:env:into=port
	ToNumber string `json:"toNumber,omitempty"`
	Port     int32  `json:"port,omitempty"`

	// +expand:env:into=first
	Chained string `json:"chained,omitempty"`

	// +expand:env:into=2nd
	ToDigit string `json:"toDigit,omitempty"`
	Digit   string `json:"2nd,omitempty"`

	// +expand:env:into=text
	ToInlined string `json:"toInlined,omitempty"`
	*Optional `json:",inline"`
}

type Optional struct {
	Text string `json:"text,omitempty"`
}
