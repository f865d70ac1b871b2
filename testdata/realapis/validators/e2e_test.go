//go:build e2e

package validators

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/crdwright/crdwright/internal/difftest"
	"github.com/crdwright/crdwright/internal/difftest/suite"
)

// exploredPerKind is how many explored requests go to the server, which is slow.
const exploredPerKind = 100

func TestAgreesWithRealServer(t *testing.T) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Fatal("KUBEBUILDER_ASSETS is not set: run make test-e2e")
	}
	log.SetLogger(logr.Discard())
	environment := &envtest.Environment{UseExistingCluster: new(false), ControlPlaneStartTimeout: 3 * time.Minute}
	config, err := environment.Start()
	check(t, err)
	t.Cleanup(func() { check(t, environment.Stop()) })
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}

	for _, name := range append(slices.Clone(realAPIs), "features") {
		t.Run(name, func(t *testing.T) {
			var samples []sample
			if name != "features" {
				samples = validSamples(t, name)
			}
			if name == "gateway" {
				samples = append(samples, gatewaySamples(t, "hack/invalid-examples")...)
			}
			var total tally
			for _, kind := range suite.API(t, name).Kinds {
				t.Run(kind.Name(), func(t *testing.T) {
					newCluster(t, config, kind).compareAll(t, requestsFor(t, kind, samples), &total)
				})
			}
			t.Logf("%+v", total)
			if total.Accepted == 0 || total.Refused == 0 {
				t.Error("the requests were not both accepted and refused")
			}
		})
	}
}

// tally counts the server's answers.
type tally struct{ Accepted, Refused, TooNewForServer int }

// requestsFor returns samples and explored requests, each with a name of its own.
// The rest of the metadata goes, since the server rewrites it before it validates.
func requestsFor(t *testing.T, kind *difftest.Kind, samples []sample) (requests []difftest.Request) {
	add := func(r difftest.Request) {
		rename := func(object difftest.Object) difftest.Object {
			object = runtime.DeepCopyJSON(object)
			if object != nil {
				object["apiVersion"], object["kind"] = kind.CRD.Spec.Group+"/"+kind.Version, kind.Name()
				object["metadata"] = difftest.Object{"name": fmt.Sprint("case-", len(requests))}
			}
			return object
		}
		requests = append(requests, difftest.Request{Operation: r.Operation, Old: rename(r.Old), New: rename(r.New)})
	}
	for _, s := range samples {
		if s.kind == kind {
			add(s.create())
		}
	}
	var explored []difftest.Request
	_, err := kind.Explore(difftest.Options{Seed: 1, Walks: exploredPerKind / 5, Visit: func(r difftest.Request, _ difftest.Outcome) {
		if r.Operation != difftest.Default {
			explored = append(explored, r)
		}
	}})
	check(t, err)
	for i := range exploredPerKind {
		add(explored[i*len(explored)/exploredPerKind])
	}
	return requests
}

// cluster is one kind in a real server.
type cluster struct {
	kind    *difftest.Kind
	crds    *clientset.Clientset
	objects dynamic.ResourceInterface
	// checksNameFormats says that the server knows k8s-short-name and k8s-long-name.
	checksNameFormats bool
}

func isNameFormatError(err *field.Error) bool {
	return strings.Contains(err.Detail, "must be of type k8s-")
}

func newCluster(t *testing.T, config *rest.Config, kind *difftest.Kind) cluster {
	spec := kind.CRD.Spec
	resource := dynamic.NewForConfigOrDie(config).Resource(schema.GroupVersionResource{Group: spec.Group, Version: kind.Version, Resource: spec.Names.Plural})
	c := cluster{kind: kind, crds: clientset.NewForConfigOrDie(config), objects: resource}
	release, err := c.crds.ServerVersion()
	check(t, err)
	c.checksNameFormats = version.MustParse(release.GitVersion).AtLeast(version.MajorMinor(1, 35))
	if spec.Scope == apiextensionsv1.NamespaceScoped {
		c.objects = resource.Namespace(metav1.NamespaceDefault)
	}
	return c
}

// compareAll stores the old objects while the CRD has no schema, as if an earlier
// release had let them in. That is the only way to see ratcheting.
func (c cluster) compareAll(t *testing.T, requests []difftest.Request, total *tally) {
	crd := c.installWithoutSchema(t)
	calls := make([]difftest.Call, len(requests))
	for i, r := range requests {
		var err error
		calls[i], err = c.kind.Call(r)
		check(t, err)
		if sent := calls[i].Sent; sent.Old != nil {
			stored, err := c.objects.Create(t.Context(), &unstructured.Unstructured{Object: sent.Old}, metav1.CreateOptions{})
			check(t, err)
			check(t, unstructured.SetNestedField(sent.New, stored.GetResourceVersion(), "metadata", "resourceVersion"))
		}
	}
	c.installSchema(t, crd)

	for i, call := range calls {
		errs := call.Run()
		if !c.checksNameFormats && slices.ContainsFunc(errs, isNameFormatError) {
			total.TooNewForServer++
			continue
		}
		causes := c.dryRun(t, call.Sent)
		if len(causes) == 0 {
			total.Accepted++
		} else {
			total.Refused++
		}
		if difference := differenceFromCauses(errs, causes); difference != "" {
			t.Errorf("%s\n%s", requests[i], difference)
		}
	}
}

func (c cluster) installWithoutSchema(t *testing.T) *apiextensionsv1.CustomResourceDefinition {
	crd := c.kind.CRD.DeepCopy()
	metav1.SetMetaDataAnnotation(&crd.ObjectMeta, apiextensionsv1.KubeAPIApprovedAnnotation, "unapproved, only for a test")
	crd.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{{
		Name: c.kind.Version, Served: true, Storage: true,
		Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}},
	}}
	_, err := c.crds.ApiextensionsV1().CustomResourceDefinitions().Create(t.Context(), crd, metav1.CreateOptions{})
	check(t, err)
	eventually(t, "the CRD is served", func() bool { return c.probe(t) == nil })
	crd, err = c.crds.ApiextensionsV1().CustomResourceDefinitions().Get(t.Context(), crd.Name, metav1.GetOptions{})
	check(t, err)
	return crd
}

func (c cluster) installSchema(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition) {
	crd.Spec.Versions = c.kind.CRD.Spec.Versions
	_, err := c.crds.ApiextensionsV1().CustomResourceDefinitions().Update(t.Context(), crd, metav1.UpdateOptions{})
	check(t, err)
	eventually(t, "the schema is in force", func() bool { return apierrors.IsBadRequest(c.probe(t)) })
}

// probe sends a field that no schema has.
func (c cluster) probe(t *testing.T) error {
	_, err := c.objects.Create(t.Context(), &unstructured.Unstructured{Object: difftest.Object{
		"apiVersion": c.kind.CRD.Spec.Group + "/" + c.kind.Version, "kind": c.kind.Name(),
		"metadata": difftest.Object{"name": "probe"}, "probe": true,
	}}, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
	return err
}

func eventually(t *testing.T, what string, holds func() bool) {
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// dryRun returns why the server refuses r.
func (c cluster) dryRun(t *testing.T, r difftest.Request) []metav1.StatusCause {
	object, dryRun := &unstructured.Unstructured{Object: r.New}, []string{metav1.DryRunAll}
	var err error
	switch r.Operation {
	case difftest.Update:
		_, err = c.objects.Update(t.Context(), object, metav1.UpdateOptions{DryRun: dryRun})
	case difftest.StatusUpdate:
		_, err = c.objects.UpdateStatus(t.Context(), object, metav1.UpdateOptions{DryRun: dryRun})
	default:
		_, err = c.objects.Create(t.Context(), object, metav1.CreateOptions{DryRun: dryRun})
	}
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsInvalid(err) {
		return refusal.Status().Details.Causes
	}
	if err != nil {
		t.Fatalf("%s\n%v", r, err)
	}
	return nil
}

// differenceFromCauses lists the errors of only one side. A cause's message
// ends in the detail, after the type and the value.
func differenceFromCauses(errs field.ErrorList, causes []metav1.StatusCause) string {
	same := func(err *field.Error, cause metav1.StatusCause) bool {
		return err.Field == cause.Field && string(err.Type) == string(cause.Type) && strings.HasSuffix(cause.Message, err.Detail)
	}
	var lines []string
	for _, cause := range causes {
		if !slices.ContainsFunc(errs, func(err *field.Error) bool { return same(err, cause) }) {
			lines = append(lines, fmt.Sprintf("server only:    %s: %.300s", cause.Field, cause.Message))
		}
	}
	for _, err := range errs {
		if !slices.ContainsFunc(causes, func(cause metav1.StatusCause) bool { return same(err, cause) }) {
			lines = append(lines, fmt.Sprintf("generated only: %.300s", err.Error()))
		}
	}
	return strings.Join(lines, "\n")
}
