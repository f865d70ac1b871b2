// Package gotypes: Go types that have no schema.
//
// +groupName=gotypes.example.com
// +versionName=v1
package gotypes

import (
	"encoding/json"
	"net"
	"net/url"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type Oven struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

type Spec struct {
	// WANT error: time.Time has no schema ... metav1.Time
	Lit time.Time `json:"lit"`
	// WANT error: url.URL has no schema ... Format=uri
	Manuals []*url.URL `json:"manuals"`
	// WANT error: runtime.RawExtension
	Recipe runtime.Object `json:"recipe"`
	// WANT error: apiextensionsv1.JSON
	Extra json.RawMessage `json:"extra"`
	// WANT error: the schema of net.IP is string
	Address net.IP `json:"address"`
	// WANT error: the schema of Words is string
	Words Words `json:"words"`

	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=string
	Cooled time.Time `json:"cooled"`
	Unseen time.Time `json:"-"`

	Rack Rack `json:"rack"`

	Shelf  ShelfAlias   `json:"shelf"`
	Spares []SpareAlias `json:"spares"`
}

// +kubebuilder:validation:Type=string
type Words []string

func (Words) MarshalJSON() ([]byte, error) { return []byte(`""`), nil }

type Label string

type Rack struct {
	// WANT error: only a struct can be
	Label `json:",inline"`
}

// +kubebuilder:validation:MinProperties=1
type Shelf struct {
	Height int32 `json:"height"`
}

// +kubebuilder:validation:MinProperties=1
// WANT warning: ignored on ShelfAlias, which is an alias of Shelf
// +kubebuilder:validation:XValidation:rule="self.height > 0"
type ShelfAlias = Shelf

// WANT warning: ignored on SpareAlias
// +kubebuilder:validation:MaxProperties=1
type SpareAlias = Shelf
