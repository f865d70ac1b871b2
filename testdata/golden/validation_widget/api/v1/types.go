// +groupName=example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   WidgetSpec   `json:"spec"`
	Status WidgetStatus `json:"status,omitzero"`
}

// +kubebuilder:validation:XValidation:rule="self.replicas <= self.limit",messageExpression="'the limit is %d'.format([self.limit])",fieldPath=".replicas"
type WidgetSpec struct {
	Replicas int32 `json:"replicas"`

	// +kubebuilder:default=10
	// +kubebuilder:validation:Minimum=1
	Limit int32 `json:"limit,omitempty"`

	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="is immutable",reason=FieldValueForbidden
	Owner *Label `json:"owner,omitempty"`

	// +listType=map
	// +listMapKey=name
	// +listMapKey=protocol
	// +kubebuilder:validation:MaxItems=8
	Ports []Port `json:"ports,omitempty"`

	Aliases map[string]Label `json:"aliases,omitempty"`
}

// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^[a-z]+$`
type Label string

type Port struct {
	Name Label `json:"name"`

	// +kubebuilder:default=TCP
	// +kubebuilder:validation:Enum=TCP;UDP;SCTP
	Protocol string `json:"protocol,omitempty"`

	// +kubebuilder:validation:XValidation:rule="self == oldSelf"
	Target intstr.IntOrString `json:"target"`
}

type WidgetStatus struct {
	Replicas int32 `json:"replicas,omitempty"`

	Since *metav1.Time `json:"since,omitempty"`
}
