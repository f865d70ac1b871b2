// +groupName=example.com
// +versionName=v1
package api

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Misuse struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spelling  Spelling  `json:"spelling"`
	NonString NonString `json:"nonString"`
	Identity  Identity  `json:"identity"`
	InPlace   InPlace   `json:"inPlace"`
	Again     InPlace   `json:"again"`
	Into      Into      `json:"into"`
	Sources   Sources   `json:"sources"`
	Hidden    Hidden    `json:"hidden"`
	Status    Status    `json:"status"`

	// +expand:env:into=kind
	KindExpr string `json:"kindExpr,omitempty"`
}

type Spelling struct {
	// +expand:env:strict
	Strict string `json:"strict"`
	// +expand:env:into
	Into string `json:"into"`
	// +expand:env:source:flag
	Flag []Entry `json:"flag"`
	// +expand:env:strict=false
	// +expand:env:into=other
	Lenient string `json:"lenient,omitempty"`
	// +expand:env:source
	// +expand:env:strict=true
	StrictSource []Entry `json:"strictSource"`
}

type NonString struct {
	// +expand:env
	Count int32 `json:"count"`
	// +expand:env
	Data []byte `json:"data"`
	// +expand:env
	Wait metav1.Duration `json:"wait"`
	// +expand:env
	Entries map[string]Entry `json:"entries"`
	// +expand:env
	Entry *Entry `json:"entry"`
	// +expand:env
	Inlined `json:",inline"`
}

type Inlined struct {
	Text string `json:"text"`
}

type Identity struct {
	// +listType=map
	// +listMapKey=id
	Items []Item `json:"items"`
	// +expand:env:source
	Env []Renamed `json:"env"`
}

type Item struct {
	// +expand:env
	ID string `json:"id"`
}

type Renamed struct {
	// +expand:env
	Name  string `json:"name"`
	Value string `json:"value"`
}

type Status struct {
	// +expand:env
	Message string `json:"message"`
}
