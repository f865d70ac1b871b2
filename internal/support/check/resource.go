package check

import (
	"fmt"
	"math"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/jsonschema"
	"github.com/crdwright/crdwright/internal/support/objectmeta"
)

// NoObject is the answer to a nil pointer.
func NoObject() field.ErrorList {
	return field.ErrorList{field.Required(nil, "the object to validate is nil")}
}

// TakeStatus gives a decoded object the status of another, or none.
func TakeStatus(object, from any) {
	entries := jsonschema.Entries(object)
	delete(entries, "status")
	if status, found := jsonschema.Entries(from)["status"]; found && entries != nil {
		entries["status"] = status
	}
}

// TypeMeta checks a kind and an apiVersion. A client fills in empty ones.
func (v *Report) TypeMeta(stated *metav1.TypeMeta, apiVersion, kind string) {
	if stated.Kind != kind && stated.Kind != "" {
		v.wrongTypeMeta("kind", stated.Kind, kind)
	}
	if stated.APIVersion != apiVersion && stated.APIVersion != "" {
		v.wrongTypeMeta("apiVersion", stated.APIVersion, apiVersion)
	}
}

func (v *Report) wrongTypeMeta(name, stated, wanted string) {
	v.findings = append(v.findings, finding{err: field.Invalid(field.NewPath(name), stated, "must be "+wanted)})
	v.wrongKind = true
}

// FillIn gives a copy of an object what its request would have, for rules to see.
func FillIn(typeMeta *metav1.TypeMeta, meta *metav1.ObjectMeta, apiVersion, kind string) {
	typeMeta.APIVersion, typeMeta.Kind = Or(typeMeta.APIVersion, apiVersion), Or(typeMeta.Kind, kind)
	if meta.Name == "" && meta.GenerateName != "" {
		meta.Name = objectmeta.GeneratedName(meta)
	}
}

// Metadata takes the errors of the object's metadata.
func (v *Report) Metadata(errs field.ErrorList) {
	for _, err := range errs {
		v.add(finding{err: err, stage: metadataStage})
	}
}

// Embedded checks the type and the metadata of an embedded resource.
func (v *Report) Embedded(p *Path, object map[string]any) {
	at := p.steps()
	for _, err := range objectmeta.EmbeddedErrors(at.fieldPath(), object) {
		v.add(finding{err: err, stage: embeddedStage, at: at})
	}
}

// Unencodable reports a value that cannot be sent, so that no server would see it.
func (v *Report) Unencodable(p *Path, reason string) {
	at := p.steps()
	detail := "cannot be encoded as JSON"
	if !v.Discreet {
		detail += ": " + reason
	}
	v.add(finding{err: field.TypeInvalid(at.fieldPath(), field.OmitValueType{}, detail), stage: schemaStage, at: at})
}

// Replicas checks a count that the scale subresource reads.
func (v *Report) Replicas(jsonPath string, count int64) {
	switch {
	case count < 0:
		v.scaleError(jsonPath, count, "should be a non-negative integer")
	case count > math.MaxInt32:
		v.scaleError(jsonPath, count, fmt.Sprintf("should be less than or equal to %d", math.MaxInt32))
	}
}

// DecodedReplicas is Replicas for a count that may be of any type.
func (v *Report) DecodedReplicas(jsonPath string, root any) {
	if count, _, err := unstructured.NestedInt64(jsonschema.Entries(root), splitJSONPath(jsonPath)...); err != nil {
		v.scaleError(jsonPath, count, err.Error())
	} else {
		v.Replicas(jsonPath, count)
	}
}

// DecodedSelector checks that the label selector of the scale subresource is a string.
func (v *Report) DecodedSelector(jsonPath string, root any) {
	if selector, _, err := unstructured.NestedString(jsonschema.Entries(root), splitJSONPath(jsonPath)...); err != nil {
		v.scaleError(jsonPath, selector, err.Error())
	}
}

func (v *Report) scaleError(jsonPath string, value any, detail string) {
	v.add(finding{err: field.Invalid(field.NewPath(jsonPath), value, detail), stage: scaleStage})
}

func splitJSONPath(jsonPath string) []string {
	return strings.Split(strings.TrimPrefix(jsonPath, "."), ".")
}
