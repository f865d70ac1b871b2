// Package crashes: Go types on which controller-tools panics.
//
// +groupName=crashes.example.com
// +versionName=v1
package crashes

import (
	"unsafe"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

type Oven struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

type Spec struct {
	// WANT error: error is an interface
	Faults []error `json:"faults"`
	// WANT error: Anything is an interface
	Extra Anything `json:"extra"`
	// WANT error: write types.UID here
	Owner ID `json:"owner"`
	// WANT error: pointer to memory
	Memory unsafe.Pointer `json:"memory"`

	Last   error    `json:"-"`
	Target NodeName `json:"target"`
}

type (
	Anything = any
	ID       = types.UID
	NodeName = types.NodeName
)
