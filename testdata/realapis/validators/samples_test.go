package validators

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crdwright/crdwright/internal/difftest"
	"github.com/crdwright/crdwright/internal/difftest/suite"
)

// sample is an object from a file.
type sample struct {
	file   string
	kind   *difftest.Kind
	object difftest.Object
	// relabelled says that the file has another version of the kind.
	relabelled bool
}

func (s sample) create() difftest.Request {
	return difftest.Request{Operation: difftest.Create, New: s.object}
}

// update adds a label to the object as it is once a controller has seen it.
// Before that, a Go type that cannot omit its status sends an invalid one.
func (s sample) update(tb testing.TB, operation difftest.Operation) difftest.Request {
	tb.Helper()
	resource, err := s.kind.Server()
	check(tb, err)
	old := runtime.DeepCopyJSON(s.object)
	if status := resource.Structural().Properties["status"]; status.ValueValidation != nil {
		for _, list := range status.ValueValidation.Required {
			if status.Properties[list].Type == "array" {
				check(tb, unstructured.SetNestedSlice(old, []any{}, "status", list))
			}
		}
	}
	labelled := runtime.DeepCopyJSON(old)
	check(tb, unstructured.SetNestedField(labelled, "web", "metadata", "labels", "tier"))
	return difftest.Request{Operation: operation, Old: old, New: labelled}
}

// readSamples returns the objects under root whose kinds api has, in any version.
func readSamples(tb testing.TB, api *difftest.API, root string) (samples []sample) {
	tb.Helper()
	check(tb, filepath.WalkDir(root, func(file string, _ fs.DirEntry, err error) error {
		if filepath.Ext(file) != ".yaml" {
			return err
		}
		for _, object := range readObjects(tb, file) {
			name, _ := object["kind"].(string)
			apiVersion, _ := object["apiVersion"].(string)
			if kind := api.Kind(name); kind != nil && strings.HasPrefix(apiVersion, kind.CRD.Spec.Group+"/") {
				object["apiVersion"] = kind.CRD.Spec.Group + "/" + kind.Version
				samples = append(samples, sample{file, kind, object, object["apiVersion"] != apiVersion})
			}
		}
		return err
	}))
	if len(samples) == 0 {
		tb.Fatalf("%s has no objects of %s", root, api.Name)
	}
	return samples
}

func readObjects(tb testing.TB, file string) (objects []difftest.Object) {
	f, err := os.Open(file)
	check(tb, err)
	defer f.Close()
	for documents := utilyaml.NewYAMLReader(bufio.NewReader(f)); ; {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return objects
		}
		check(tb, err)
		var object difftest.Object
		check(tb, utilyaml.Unmarshal(document, &object))
		objects = append(objects, object)
	}
}

// gatewaySamples reads a directory of the Gateway API module.
func gatewaySamples(tb testing.TB, dir string) []sample {
	tb.Helper()
	module := goCommand(tb, "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api")
	return readSamples(tb, suite.API(tb, "gateway"), filepath.Join(module, dir))
}

// validSamples returns objects as people write them for one of the real APIs.
func validSamples(tb testing.TB, api string) []sample {
	tb.Helper()
	if api == "gateway" {
		return slices.DeleteFunc(gatewaySamples(tb, "examples"), func(s sample) bool { return s.relabelled })
	}
	return readSamples(tb, suite.API(tb, api), filepath.Join("testdata", api+".yaml"))
}

var realAPIs = []string{"gateway", "clusterapi", "prometheus"}

func agree(tb testing.TB, s sample, r difftest.Request) difftest.Outcome {
	tb.Helper()
	outcome, err := s.kind.Compare(r)
	if err != nil {
		tb.Fatalf("%s: %v", s.file, err)
	}
	if outcome.Difference != "" {
		tb.Errorf("%s: %s\n%s", s.file, r, outcome.Difference)
	}
	return outcome
}

func TestValidSamplesPassWithoutAllocating(t *testing.T) {
	for _, api := range realAPIs {
		t.Run(api, func(t *testing.T) {
			samples := validSamples(t, api)
			for _, s := range samples {
				agree(t, s, difftest.Request{Operation: difftest.Default, New: s.object})
				requests := []difftest.Request{s.create(), s.update(t, difftest.Update)}
				if s.kind.HasStatus() {
					requests = append(requests, s.update(t, difftest.StatusUpdate))
				}
				for _, r := range requests {
					outcome := agree(t, s, r)
					if len(outcome.Errors) > 0 {
						t.Errorf("%s: %s: the server says %v", s.file, r.Operation, outcome.Errors)
					} else if n := testing.AllocsPerRun(3, func() { outcome.Run() }); n > 0 {
						t.Errorf("%s: %s of a %s allocates %v times", s.file, r.Operation, s.kind.Name(), n)
					}
				}
			}
			t.Logf("%d objects", len(samples))
		})
	}
}

func TestGatewayExamples(t *testing.T) {
	for _, s := range gatewaySamples(t, "examples") {
		agree(t, s, s.create())
	}
}

func TestGatewayInvalidExamples(t *testing.T) {
	var accepted []string
	for _, s := range gatewaySamples(t, "hack/invalid-examples") {
		if len(agree(t, s, s.create()).Errors) == 0 {
			accepted = append(accepted, filepath.Base(s.file))
		}
	}
	// Its pattern is in a comment that only Gateway API's own generator reads.
	if want := []string{"invalid-header-value.yaml"}; !slices.Equal(accepted, want) {
		t.Errorf("the server accepts %v, want %v", accepted, want)
	}
}
