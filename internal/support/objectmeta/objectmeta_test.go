package objectmeta_test

import (
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/difftest"
	"github.com/crdwright/crdwright/internal/support/objectmeta"
)

// resource has nothing to check but its metadata and an embedded resource.
type resource struct {
	Meta     metav1.ObjectMeta `json:"metadata"`
	Embedded map[string]any    `json:"embedded,omitempty"`
}

func (r *resource) embeddedErrors() field.ErrorList {
	if len(r.Embedded) == 0 {
		return nil
	}
	return objectmeta.EmbeddedErrors(field.NewPath("embedded"), r.Embedded)
}

func newKind(scope apiextensionsv1.ResourceScope) *difftest.Kind {
	crd := &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: "example.com",
		Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Resource"},
		Scope: scope,
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
			Name:         "v1",
			Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
			Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{
				Type: "object",
				Properties: map[string]apiextensionsv1.JSONSchemaProps{
					"metadata": {Type: "object"},
					"embedded": {Type: "object", XEmbeddedResource: true, XPreserveUnknownFields: new(true)},
				},
			}},
		}},
	}}
	namespaced := scope == apiextensionsv1.NamespaceScoped
	return difftest.NewKind(crd, "v1", difftest.Funcs[resource]{
		Create: func(obj *resource) field.ErrorList {
			return append(objectmeta.CreateErrors(&obj.Meta, namespaced), obj.embeddedErrors()...)
		},
		Update: func(old, obj *resource) field.ErrorList {
			return append(objectmeta.UpdateErrors(&old.Meta, &obj.Meta, namespaced), obj.embeddedErrors()...)
		},
		StatusUpdate: func(old, obj *resource) field.ErrorList {
			return objectmeta.StatusUpdateErrors(&old.Meta, &obj.Meta, namespaced)
		},
		Default: func(*resource) {},
	})
}

func TestAgreesWithServer(t *testing.T) {
	for _, scope := range []apiextensionsv1.ResourceScope{apiextensionsv1.NamespaceScoped, apiextensionsv1.ClusterScoped} {
		t.Run(string(scope), func(t *testing.T) {
			refused := map[string]bool{}
			report, err := newKind(scope).Explore(difftest.Options{Seed: 1, Walks: 200, Visit: func(_ difftest.Request, outcome difftest.Outcome) {
				for _, err := range outcome.Errors {
					name, _, _ := strings.Cut(err.Field, "[")
					refused[strings.TrimPrefix(name, "metadata.")] = true
				}
			}})
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range report.Disagreements {
				t.Errorf("%s\n%s", d.Request, d.Difference)
			}
			for _, name := range strings.Fields(`name generateName uid creationTimestamp deletionTimestamp deletionGracePeriodSeconds
				labels annotations finalizers ownerReferences managedFields embedded.apiVersion embedded.kind embedded.metadata.labels`) {
				if !refused[name] {
					t.Errorf("no request had a fault in %s", name)
				}
			}
		})
	}
}

func TestInvalidUTF8CountsAsEncoded(t *testing.T) {
	meta := &metav1.ObjectMeta{Name: "a", Annotations: map[string]string{"a": strings.Repeat("\xff", 100<<10)}}
	if errs := objectmeta.CreateErrors(meta, true); len(errs) != 1 || errs[0].Type != field.ErrorTypeTooLong {
		t.Errorf("got %v, want annotations that are too long", errs)
	}
}

func TestValidMetadataAllocatesNothing(t *testing.T) {
	now := metav1.Now()
	stored := &metav1.ObjectMeta{
		Name: "web-x7k2p", GenerateName: "web-", Namespace: "shop", UID: "1", ResourceVersion: "2", Generation: 3,
		CreationTimestamp: now, DeletionTimestamp: &now, DeletionGracePeriodSeconds: new(int64(0)),
		Labels:          map[string]string{"app.kubernetes.io/name": "Web_1", "empty": ""},
		Annotations:     map[string]string{"example.com/Note": strings.Repeat("é", 100<<10)},
		Finalizers:      []string{"example.com/cleanup", "orphan"},
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "Deployment", Name: "web", UID: "0", Controller: new(true)}},
		ManagedFields:   []metav1.ManagedFieldsEntry{{Manager: "kubectl", Operation: "Apply", FieldsType: "FieldsV1", Subresource: "status"}},
	}
	changed, unnamed := stored.DeepCopy(), &metav1.ObjectMeta{GenerateName: "web-"}
	for name, check := range map[string]func() field.ErrorList{
		"create":        func() field.ErrorList { return objectmeta.CreateErrors(stored, true) },
		"generateName":  func() field.ErrorList { return objectmeta.CreateErrors(unnamed, true) },
		"update":        func() field.ErrorList { return objectmeta.UpdateErrors(stored, changed, true) },
		"status update": func() field.ErrorList { return objectmeta.StatusUpdateErrors(stored, changed, true) },
	} {
		var errs field.ErrorList
		if n := testing.AllocsPerRun(5, func() { errs = check() }); n != 0 || errs != nil {
			t.Errorf("%s: %v allocations, errors %v", name, n, errs)
		}
	}
}
