package manifest

import (
	"maps"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/server"
	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// customResource adds the server's verdict to o's problems.
func (v *Validator) customResource(o *object, d *definition, counts *Summary) error {
	crd, err := d.load()
	if err != nil {
		return err
	}
	version := o.groupVersionKind().Version
	compile := crd.served[version]
	if compile == nil {
		o.refuse("apiVersion", "version %s of %s is not served; the served versions are %v", version, o.kind, slices.Sorted(maps.Keys(crd.served)))
		return nil
	}
	resource, err := compile()
	if err != nil {
		return err
	}
	old, err := v.Old.find(o, crd.Spec.Scope != apiextensionsv1.ClusterScoped)
	if err != nil {
		return err
	}
	var oldValue map[string]any
	if old != nil {
		if c := crd.Spec.Conversion; old.apiVersion != o.apiVersion && c != nil && c.Strategy == apiextensionsv1.WebhookConverter {
			return old.failure(problemAt(old.node.Locate("apiVersion").Pos, "apiVersion",
				"only a webhook can convert this object; give the old one as %s", o.apiVersion))
		}
		oldValue = old.value()
		counts.Updates++
	}
	o.explain(resource.Submit(oldValue, o.value()), resource.Structural())
	return nil
}

// explain places a verdict in the file.
func (o *object) explain(verdict server.Verdict, root *structuralschema.Structural) {
	dropped := map[string]bool{}
	if verdict.BadMetadata {
		faults := metadataFaults(o.node, root, nil)
		for _, f := range faults {
			dropped[f.Path.String()] = true
		}
		o.problems = append(o.problems, faultProblems(faults)...)
		if len(faults) == 0 {
			o.refuse("metadata", "the server cannot decode the metadata of this object, or of one embedded in it")
		}
	}
	for _, path := range verdict.UnknownFields {
		place := o.node.Locate(path)
		message := "unknown field"
		if last := len(place.Steps) - 1; place.Found && last >= 0 {
			known := fieldNames(root, place.Steps[:last])
			message = yamlread.UnknownFieldMessage(place.Steps[last].Name, known)
			if len(known) == 0 && isNestedMetadata(place.Steps) {
				message += "; the CRD gives this metadata no fields: generate it with crd:generateEmbeddedObjectMeta=true"
			}
		}
		o.problems = append(o.problems, problemAt(place.NamePos, path, "%s", message))
	}
	for _, err := range verdict.Errors {
		// A field that was dropped for its type is not also missing.
		if dropped[err.Field] || err.Field == "metadata.name" && dropped["metadata"] {
			continue
		}
		path, pos, message := o.node.Explain(err)
		o.problems = append(o.problems, problemAt(pos, path, "%s", message))
	}
}

// isNestedMetadata reports whether steps lead to one of the fields that
// generateEmbeddedObjectMeta gives an ObjectMeta below the root.
func isNestedMetadata(steps []yamlread.PlaceStep) bool {
	last := len(steps) - 1
	return last > 1 && steps[last-1].Name == "metadata" &&
		slices.Contains([]string{"name", "namespace", "labels", "annotations", "finalizers"}, steps[last].Name)
}

// resourceFields are the fields that the root and embedded resources have whatever their schema.
var resourceFields = map[string]reflect.Type{
	"apiVersion": reflect.TypeFor[string](),
	"kind":       reflect.TypeFor[string](),
	"metadata":   reflect.TypeFor[metav1.ObjectMeta](),
}

// metadataFaults finds all faults in resourceFields under n. The server names only one, without its path.
func metadataFaults(n *yamlread.Node, s *structuralschema.Structural, path *field.Path) []yamlread.Fault {
	if s == nil {
		return nil
	}
	var faults []yamlread.Fault
	for i, item := range n.Items {
		faults = append(faults, metadataFaults(item, s.Items, path.Index(i))...)
	}
	for _, m := range n.Members {
		if t := resourceFields[m.Name]; t != nil && (path == nil || s.XEmbeddedResource) {
			faults = append(faults, m.Value.CheckType(t, path.Child(m.Name))...)
		} else {
			faults = append(faults, metadataFaults(m.Value, schemaAt(s, yamlread.PlaceStep{Name: m.Name}), path.Child(m.Name))...)
		}
	}
	return faults
}

// schemaAt returns the schema one step below s, or nil.
func schemaAt(s *structuralschema.Structural, step yamlread.PlaceStep) *structuralschema.Structural {
	if step.IsItem {
		return s.Items
	}
	if property, ok := s.Properties[step.Name]; ok {
		return &property
	}
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties.Structural
	}
	return nil
}

// fieldNames returns the fields that the object at the end of steps may have.
func fieldNames(s *structuralschema.Structural, steps []yamlread.PlaceStep) []string {
	for _, step := range steps {
		if s = schemaAt(s, step); s == nil {
			return nil
		}
	}
	names := slices.Collect(maps.Keys(s.Properties))
	if len(steps) == 0 || s.XEmbeddedResource {
		names = slices.AppendSeq(names, maps.Keys(resourceFields))
	}
	return names
}
