// Package costs: rules over the cost budgets.
//
// +groupName=costs.example.com
// +versionName=v1
package costs

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Total `json:"spec"`
}
type Gizmo struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Expanded `json:"spec"`
}

type Spec struct {
	// WANT error: MaxProperties= ... Spec.Limits ... named type
	// +kubebuilder:validation:XValidation:rule="self.all(k, self[k].matches('^[a-z]+$'))"
	Limits map[string]string `json:"limits"`

	// +kubebuilder:validation:MaxItems=100000
	// WANT error: lower ... MaxItems=
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, a == b))"
	Ports []int32 `json:"ports"`

	// WANT error: no bound
	// +kubebuilder:validation:XValidation:rule="string(self).matches('^1+$')"
	Digits int32 `json:"digits"`

	// +kubebuilder:validation:MaxItems=100
	// WANT error: .format([...]) ... items:MaxLength= ... messageExpression="'%d are bad'.format(
	// +kubebuilder:validation:XValidation:rule="size(self) < 3",messageExpression="string(self.filter(a, a.matches('^[a-z]+$')).size()) + ' are bad'"
	Args []string `json:"args"`

	// WANT error: orValue() ... has(self.a) == has(oldSelf.a) && (!has(self.a) || self.a == oldSelf.a)
	// +kubebuilder:validation:XValidation:rule="self.?a.orValue('x') == oldSelf.?a.orValue('x')"
	// +kubebuilder:validation:XValidation:rule="has(self.a) == has(oldSelf.a) && (!has(self.a) || self.a == oldSelf.a)"
	Fixed Optional `json:"fixed"`

	// WANT error: no bound ... string()
	// +kubebuilder:validation:XValidation:rule="string(self.?n.orValue(0)).matches('^1+$')"
	Counted Optional `json:"counted"`

	Primary   []Host `json:"primary"`
	Secondary []Host `json:"secondary"`
}

// WANT error: MaxLength= ... Spec.Primary ... type Host ... Spec.Secondary
// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z]+([.][a-z]+)*$')"
type Host string

// Each use of Names fits the budget of a rule, but together they exceed that of the CRD.
type Total struct {
	A Three `json:"a"`
	B Three `json:"b"`
	C Three `json:"c"`
	D Three `json:"d"`
}

type Three struct {
	X Names `json:"x"`
	Y Names `json:"y"`
	Z Names `json:"z"`
}

// +kubebuilder:validation:MaxItems=15
// WANT error: all rules of Gadget ... items:MaxLength=
// +kubebuilder:validation:XValidation:rule="self.all(n, n.matches('^[a-z]+$'))"
type Names []string

type Expanded struct {
	Steps []Step `json:"steps"`

	// +expand:env
	// +kubebuilder:validation:MaxLength=64
	// WANT error: | self.size() > 'a' ... ^
	// +kubebuilder:validation:XValidation:rule="self.size() > 'a'"
	Path string `json:"path"`

	// +expand:env
	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	// WANT error: should match
	// +kubebuilder:default="A"
	Bucket string `json:"bucket,omitempty"`

	// +kubebuilder:validation:MaxItems=64
	Modes []Mode `json:"modes"`
}

// +kubebuilder:validation:XValidation:rule="self.name.matches('^[a-z]+$')"
type Mode struct {
	// +kubebuilder:validation:Enum=fast;safe
	// WANT warning: may refuse every template
	// WANT error: with this marker ... MaxLength= ... Mode.Name
	// +expand:env
	Name string `json:"name"`
}

type Step struct {
	// WANT error: +expand:env:into ... Expanded.Steps
	// +expand:env
	// +kubebuilder:validation:XValidation:rule="self != ''"
	Command string `json:"command"`
}

type Optional struct {
	// +kubebuilder:validation:MaxLength=10
	A string `json:"a,omitempty"`
	N int32  `json:"n,omitempty"`
}
