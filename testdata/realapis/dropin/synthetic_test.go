package dropin

import (
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"
)

// The real APIs average about 10 kinds and 1.2 MB of CRDs, and the one with
// most rules has 170. These sizes give ten times each figure.
const (
	syntheticGroups = 10
	kindsPerGroup   = 10
	partsPerKind    = 17
)

// syntheticAPI returns packages in which no two types or rules are the same.
func syntheticAPI() fs.FS {
	files := fstest.MapFS{}
	for group := range syntheticGroups {
		dir := fmt.Sprintf("api/group%d/v1/", group)
		doc := fmt.Sprintf("// +groupName=group%d.example.com\n// +kubebuilder:object:generate=true\npackage v1\n", group)
		files[dir+"doc.go"] = &fstest.MapFile{Data: []byte(doc)}
		for kind := range kindsPerGroup {
			name := fmt.Sprintf("Group%dKind%d", group, kind)
			files[dir+strings.ToLower(name)+".go"] = &fstest.MapFile{Data: syntheticKind(name, (group*kindsPerGroup+kind)*partsPerKind)}
		}
	}
	return files
}

func syntheticKind(name string, firstPart int) []byte {
	var fields, parts strings.Builder
	for part := range partsPerKind {
		fmt.Fprintf(&fields, "\t// %s\n\tPart%d *%sPart%[2]d `json:\"part%[2]d,omitempty\"`\n", prose, part, name)
		parts.WriteString(strings.NewReplacer(
			"TYPE", fmt.Sprintf("%sPart%d", name, part), "NUMBER", fmt.Sprint(firstPart+part), "PROSE", prose, "RULE",
			fmt.Sprintf(rules[part%len(rules)], firstPart+part),
		).Replace(partSource))
	}
	source := strings.NewReplacer("TYPE", name, "FIELDS", fields.String()).Replace(kindSource) + parts.String()
	return []byte(strings.ReplaceAll(source, "~", "`"))
}

const prose = "This field is one of many that tell the controller how to behave, and like the fields of real APIs\n" +
	"\t// it has a description of a few lines, which says what happens when it is left out."

var rules = []string{
	"self.min + %d <= self.max",
	"!has(self.hosts) || self.hosts.all(h, !h.startsWith('reserved-%d'))",
	"self.mode == 'Off' ? !has(self.name) : self.max > %d",
}

const kindSource = `package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type TYPE struct {
	metav1.TypeMeta   ~json:",inline"~
	metav1.ObjectMeta ~json:"metadata,omitempty"~

	Spec   TYPESpec   ~json:"spec"~
	Status TYPEStatus ~json:"status,omitempty"~
}

type TYPEStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition ~json:"conditions,omitempty"~
}

type TYPESpec struct {
FIELDS}
`

const partSource = `
// +kubebuilder:validation:XValidation:rule="RULE",message="part NUMBER is inconsistent"
type TYPE struct {
	// PROSE
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=~^[a-z0-9]([-a-z0-9]*[a-z0-9])?$~
	Name string ~json:"name,omitempty"~
	// PROSE
	// +kubebuilder:validation:Enum=On;Off;Auto
	// +kubebuilder:default=Auto
	Mode string ~json:"mode,omitempty"~
	// PROSE
	// +kubebuilder:validation:Minimum=0
	Min int32 ~json:"min"~
	// PROSE
	// +kubebuilder:validation:Maximum=1NUMBER
	Max int32 ~json:"max"~
	// PROSE
	// +listType=set
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=253
	Hosts []string ~json:"hosts,omitempty"~
	// PROSE
	Labels map[string]string ~json:"labels,omitempty"~
	// PROSE
	Secret *corev1.SecretKeySelector ~json:"secret,omitempty"~
	// PROSE
	Selector *metav1.LabelSelector ~json:"selector,omitempty"~
}
`
