package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Rule has the ways in which a rule reads a value and reports a failure. Its
// status is no subresource.
// +kubebuilder:object:root=true
// +kubebuilder:validation:XValidation:rule="!has(self.metadata.generateName) || self.metadata.name.startsWith(self.metadata.generateName)"
// +kubebuilder:validation:XValidation:rule="self.kind + self.apiVersion != 'Rulefeatures.example.com/v1' || !has(self.status) || self.status.value != 2",fieldPath=".status.value"
type Rule struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Messages *Messages `json:"messages,omitempty"`
	Faults   *Faults   `json:"faults,omitempty"`
	Escaped  *Escaped  `json:"escaped,omitempty"`
	Library  *Library  `json:"library,omitempty"`
	Status   *Entry    `json:"status,omitempty"`
}

// Messages have each fallback, and text that must stay text.
type Messages struct {
	// +kubebuilder:validation:XValidation:rule="  self != 1"
	Plain int32 `json:"plain,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self != 1",message="say \"no\" */ // `100%d` \\n é"
	Quoted int32 `json:"quoted,omitempty"`
	// +kubebuilder:validation:MaxLength=12
	// +kubebuilder:validation:XValidation:rule="self.size() > 2",messageExpression="self.replace('a', ' ').replace('b', '\\n')",message="fallback"
	Computed string `json:"computed,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self > 3",messageExpression="['one', 'two'][self - 1]"
	Failing int32 `json:"failing,omitempty"`
	// +kubebuilder:validation:MaxLength=5121
	// +kubebuilder:validation:XValidation:rule="self.size() < 9",messageExpression="self"
	Long string `json:"long,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self != 2",reason=FieldValueDuplicate,message="dropped"
	Duplicate int32 `json:"duplicate,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self != 1 &&\n self != 2",message="neither one nor two"
	Multiline int32 `json:"multiline,omitempty"`
	// +expand:env
	// +kubebuilder:validation:MaxLength=12
	// +kubebuilder:validation:XValidation:rule="!self.contains('.')",message="no dots"
	Template string `json:"template,omitempty"`
}

// Faults make rules fail to evaluate.
// +kubebuilder:validation:XValidation:rule="self.a / self.b < 3 || self.c",message="absorbed"
// +kubebuilder:validation:XValidation:rule="!has(self.list) || self.list[self.b] != 1"
// +kubebuilder:validation:XValidation:rule="!has(self.map) || self.map['a'] != 'b'"
type Faults struct {
	// +kubebuilder:validation:XValidation:rule="self + 1 != 3"
	A int64 `json:"a"`
	// +optional
	B int64 `json:"b"`
	C *bool `json:"c,omitempty"`
	// +kubebuilder:validation:MaxItems=3
	// +kubebuilder:validation:XValidation:rule="self.all(x, 10 / x > 1)"
	List []int32 `json:"list,omitempty"`
	// +kubebuilder:validation:MaxProperties=3
	Map map[string]string `json:"map,omitempty"`
	// +kubebuilder:validation:MaxLength=8
	// +kubebuilder:validation:XValidation:rule="int(self) > 3"
	Number string `json:"number,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self * 2.0 != 3.0 && int(self) != 7"
	Float float64 `json:"float,omitempty"`
}

// Escaped has names that are not CEL identifiers.
// +kubebuilder:validation:XValidation:rule="self.?a__dash__b.orValue(0) + self.?a__dot__b.orValue(0) != 3",fieldPath="['a.b']"
// +kubebuilder:validation:XValidation:rule="!has(self.a__slash__b) || !has(self.a__underscores__b)"
// +kubebuilder:validation:XValidation:rule="!has(self.__if__) || !has(self.namespace)"
type Escaped struct {
	Dash int32 `json:"a-b,omitempty"`
	// +kubebuilder:validation:Maximum=8
	Dot         int32  `json:"a.b,omitempty"`
	Slash       int32  `json:"a/b,omitempty"`
	Underscores int32  `json:"a__b,omitempty"`
	If          bool   `json:"if,omitempty"`
	Namespace   string `json:"namespace,omitempty"`
	// +kubebuilder:validation:MaxLength=2
	Spaced string `json:"a*b,omitempty"`
}

// Library calls each of the server's libraries.
type Library struct {
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:XValidation:rule="isURL(self) && url(self).getScheme() == 'https'"
	URL string `json:"url,omitempty"`
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:XValidation:rule="ip(self).family() == 4"
	IP string `json:"ip,omitempty"`
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:XValidation:rule="isCIDR(self) && cidr(self).containsIP('10.0.0.1')"
	CIDR string `json:"cidr,omitempty"`
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="quantity(self).add(1).isGreaterThan(quantity('2'))"
	Quantity string `json:"quantity,omitempty"`
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="isSemver(self, true) && semver(self, true).major() == 1"
	Version string `json:"version,omitempty"`
	// +kubebuilder:validation:MaxLength=70
	// +kubebuilder:validation:XValidation:rule="!format.dns1123Label().validate(self).hasValue()"
	Label string `json:"label,omitempty"`
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="self.findAll('[0-9]+').size() < 2"
	Digits string `json:"digits,omitempty"`
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="self.lowerAscii().split('/').filter(p, p != '').size() == 1"
	Path string `json:"path,omitempty"`
	// +kubebuilder:validation:MaxItems=4
	// +kubebuilder:validation:XValidation:rule="self.sum() < 12"
	// +kubebuilder:validation:XValidation:rule="!sets.contains(self, [1])"
	// +kubebuilder:validation:XValidation:rule="self.all(i, x, x != i)"
	Numbers []int32 `json:"numbers,omitempty"`
	// +kubebuilder:validation:XValidation:rule="self.transformList(k, v, v).sum() < 12"
	Weights Weights `json:"weights,omitempty"`
}
