//go:build e2e

package verdicts

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/internal/cli"
	"github.com/crdwright/crdwright/internal/testmodule"
)

const rule = "validation:XValidation:rule="

// versionedMarkers need different versions of the server.
var versionedMarkers = []string{
	rule + `"self.?kind.hasValue()"`,
	rule + `"1 < 2.0"`,
	rule + `"isQuantity('1k')"`,
	rule + `"sets.contains([1], [1])"`,
	rule + `"'%d'.format([1]) == '1'"`,
	rule + `"strings.quote('a') != ''"`,
	rule + `"isIP('::1')"`,
	rule + `"isCIDR('::/0')"`,
	rule + `"!format.dns1123Label().validate('a').hasValue()"`,
	rule + `"self.namespace != 'a'"`,
	rule + `"[1].all(i, v, v > i)"`,
	rule + `"[1].first().hasValue()"`,
	rule + `"[optional.of(1)].unwrapOpt() == [1]"`,
	rule + `"isSemver('1.0.0')"`,
	rule + `"semver('1.0', true).major() == 1"`,
	rule + `"[1].distinct() == [1]"`,
	rule + `"[1].includes(1)"`,
	rule + `"[1].filter(a, a > 0).all(b, b > 0)"`,
	rule + `"[1].map(a, a).exists(b, b > 0)"`,
	rule + `"[1].filter(a, a > 0).size() == 1"`,
	rule + `"quantity('1') == quantity('1')"`,
	rule + `"quantity('1').compareTo(quantity('1')) == 0"`,
	rule + `"url('/a') == url('/a')"`,
	rule + `"ip('::1') == ip('::1')"`,
	rule + `"cidr('::/0') == cidr('::/0')"`,
	rule + `"cidr('::/0').containsCIDR(cidr('::/0'))"`,
	rule + `"true",messageExpression="'a'"`,
	rule + `"true",reason=FieldValueForbidden`,
	rule + `"true",fieldPath=".namespace"`,
	rule + `"oldSelf.hasValue()",optionalOldSelf=true`,
	"selectablefield:JSONPath=.namespace",
}

const markerPackage = `// +groupName=%[1]s.example.com
// +versionName=v1
package %[1]s

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:%[2]s
type Widget struct {
	metav1.TypeMeta   "json:\",inline\""
	metav1.ObjectMeta "json:\"metadata,omitempty\""

	Space string "json:\"namespace\""
}
`

// Given the server's version, gen must refuse exactly the CRDs that it refuses,
// or from which it drops something.
func TestVerdictsAreTheServers(t *testing.T) {
	environment := &envtest.Environment{UseExistingCluster: new(false)}
	config, err := environment.Start()
	must(t, err)
	t.Cleanup(func() { must(t, environment.Stop()) })
	client := clientset.NewForConfigOrDie(config)
	version, err := client.Discovery().ServerVersion()
	must(t, err)

	t.Log("kube-apiserver", version)

	module := t.TempDir()
	must(t, os.CopyFS(module, os.DirFS(filepath.Join(testmodule.Root(), "testdata", "types"))))
	// controller-tools builds no CRD for these.
	for _, dir := range []string{"many", "aliasmap", "marker_wrong_type"} {
		must(t, os.RemoveAll(filepath.Join(module, dir)))
	}
	for i, marker := range versionedMarkers {
		name := fmt.Sprint("marker", i)
		must(t, os.Mkdir(filepath.Join(module, name), 0o755))
		must(t, os.WriteFile(filepath.Join(module, name, "types.go"), fmt.Appendf(nil, markerPackage, name, marker), 0o644))
	}

	packages, err := filepath.Glob(filepath.Join(module, "*", "types.go"))
	must(t, err)
	out := t.TempDir()
	var stderr strings.Builder
	args := []string{
		"--kube-version", version.Major + "." + strings.TrimSuffix(version.Minor, "+"), "--nowarn", "unknown-marker",
		"crd:verify=false", "paths=" + module + "/...", "output:dir=" + out,
	}
	if cli.Main(args, nil, io.Discard, &stderr) != 0 {
		t.Fatal(stderr.String())
	}
	for _, source := range packages {
		text, err := os.ReadFile(source)
		must(t, err)
		files, err := filepath.Glob(filepath.Join(out, string(groupName.FindSubmatch(text)[1])+"_*.yaml"))
		if err != nil || len(files) != 1 {
			t.Fatalf("%s has the CRDs %q: %v", source, files, err)
		}
		manifest, err := os.ReadFile(files[0])
		must(t, err)
		var definition apiextensionsv1.CustomResourceDefinition
		must(t, yaml.Unmarshal(manifest, &definition))
		stored, err := client.ApiextensionsV1().CustomResourceDefinitions().Create(t.Context(), &definition, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if !apierrors.IsInvalid(err) {
			must(t, err)
			if !equality.Semantic.DeepEqual(stored.Spec.Versions, definition.Spec.Versions) {
				err = errors.New("a field was dropped")
			}
		}
		if refused := strings.Contains(stderr.String(), source+":"); refused != (err != nil) {
			t.Errorf("gen refuses: %t; the server says: %v\n%s", refused, err, text)
		}
	}
}

var groupName = regexp.MustCompile(`\+groupName=(\S+)`)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
