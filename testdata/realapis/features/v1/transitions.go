package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Transition has what matters in updates: oldSelf, ratcheting and subresources.
// +kubebuilder:object:root=true
// +kubebuilder:storageversion
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.selector
// +kubebuilder:validation:XValidation:rule="self.metadata.name != 'web'",message="the name is taken"
// +kubebuilder:validation:XValidation:rule="!has(oldSelf.spec) || has(self.spec)",message="spec cannot be removed"
// +kubebuilder:validation:XValidation:rule="!has(self.status) || !has(self.status.phase) || self.status.phase != 'Done' || has(self.spec)"
type Transition struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   *TransitionSpec  `json:"spec,omitempty"`
	Status TransitionStatus `json:"status,omitzero"`
}

// TransitionSpec has transition rules at each sort of node.
// +kubebuilder:validation:XValidation:rule="has(self.once) || !has(oldSelf.once)",fieldPath=".once",reason=FieldValueRequired
type TransitionSpec struct {
	Replicas *int64 `json:"replicas,omitempty"`
	// +kubebuilder:validation:MaxLength=8
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",reason=FieldValueForbidden
	Once string `json:"once,omitempty"`
	// +k8s:immutable
	Fixed *Port `json:"fixed,omitempty"`
	// +kubebuilder:default=3
	// +kubebuilder:validation:XValidation:rule="self >= oldSelf",messageExpression="'%d is below %d'.format([self, oldSelf])"
	Counter int32 `json:"counter,omitempty"`
	// +kubebuilder:validation:MaxLength=12
	// +kubebuilder:validation:XValidation:rule="self.size() < 3 || oldSelf.hasValue() && oldSelf.value().size() >= 3",optionalOldSelf=true
	Grandfathered string `json:"grandfathered,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self <= oldSelf.orValue(0) + 2",optionalOldSelf=true,message="too large a step"
	Start *int32 `json:"start,omitempty"`
	// +listType=set
	// +kubebuilder:validation:MaxItems=3
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="the set is immutable"
	Set []Color `json:"set,omitempty"`
	// +kubebuilder:validation:MaxItems=4
	// +kubebuilder:validation:XValidation:rule="oldSelf.all(x, x in self)"
	Log []int32 `json:"log,omitempty"`
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=10
	Volumes []Volume `json:"volumes,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="the entries are immutable"
	Frozen Entries `json:"frozen,omitempty"`
	// +listType=map
	// +listMapKey=namespace
	// +kubebuilder:validation:MaxItems=3
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="the spaces are immutable"
	Spaces []Space `json:"spaces,omitempty"`
	// +kubebuilder:validation:MaxProperties=3
	ByName map[string]Volume `json:"byName,omitempty"`
	// +kubebuilder:validation:MaxItems=3
	Atomic []Port `json:"atomic,omitempty"`
	// +kubebuilder:validation:XValidation:rule="has(self.extension) == has(oldSelf.extension)"
	Raw *Raw `json:"raw,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="known is immutable"
	Known   *Known   `json:"known,omitempty"`
	Strings *Strings `json:"strings,omitempty"`
}

// Volume is correlated with its old value.
// +kubebuilder:validation:XValidation:rule="!has(self.size) || self.size != 6",message="six is unlucky"
type Volume struct {
	// +kubebuilder:validation:MaxLength=12
	Name string `json:"name"`
	// +kubebuilder:validation:Maximum=10
	// +kubebuilder:validation:XValidation:rule="self >= oldSelf",message="a volume cannot shrink"
	Size   int32   `json:"size,omitempty"`
	Class  Word    `json:"class,omitempty"`
	Mounts Entries `json:"mounts,omitempty"`
}

// Space has a key that CEL escapes.
type Space struct {
	// +kubebuilder:validation:MaxLength=12
	Namespace string `json:"namespace"`
	Quota     int32  `json:"quota,omitempty"`
}

// TransitionStatus is checked alone in a status update.
// +kubebuilder:validation:MaxProperties=4
// +kubebuilder:validation:XValidation:rule="!has(self.replicas) || self.replicas != 3"
type TransitionStatus struct {
	Replicas int64  `json:"replicas,omitempty"`
	Selector string `json:"selector,omitempty"`
	// +kubebuilder:validation:Enum=New;Done
	// +kubebuilder:default=New
	// +kubebuilder:validation:XValidation:rule="oldSelf != 'Done' || self == 'Done'"
	Phase string `json:"phase,omitempty"`
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=4
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	Numbers    *Numbers           `json:"numbers,omitempty"`
	Raw        *Raw               `json:"raw,omitempty"`
}
