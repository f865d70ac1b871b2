//go:build e2e

package verdicts

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/internal/cli"
	"github.com/crdwright/crdwright/internal/testmodule"
)

// versionedRules each need another version of the server.
var versionedRules = []string{
	"self.?namespace.hasValue()",
	"isQuantity('1k')",
	"sets.contains([1], [1])",
	"isIP('::1')",
	"!format.dns1123Label().validate('a').hasValue()",
	"self.namespace != 'a'",
	"[1].all(i, v, v > i)",
	"[1].first().hasValue()",
	"isSemver('1.0.0')",
	"[1].distinct() == [1]",
	"[1].includes(1)",
}

const rulePackage = `// +groupName=%[1]s.example.com
// +versionName=v1
package %[1]s

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:validation:XValidation:rule=%[2]q
type Widget struct {
	metav1.TypeMeta   "json:\",inline\""
	metav1.ObjectMeta "json:\"metadata,omitempty\""

	Space string "json:\"namespace\""
}
`

// Given the server's version, gen must refuse exactly the CRDs that it refuses.
func TestVerdictsAreTheServers(t *testing.T) {
	environment := &envtest.Environment{UseExistingCluster: new(false)}
	config, err := environment.Start()
	must(t, err)
	t.Cleanup(func() { must(t, environment.Stop()) })
	client := clientset.NewForConfigOrDie(config)
	version, err := client.Discovery().ServerVersion()
	must(t, err)

	module := t.TempDir()
	must(t, os.CopyFS(module, os.DirFS(filepath.Join(testmodule.Root(), "testdata", "types"))))
	// controller-tools builds no CRD for these.
	for _, dir := range []string{"many", "aliasmap", "marker_wrong_type"} {
		must(t, os.RemoveAll(filepath.Join(module, dir)))
	}
	for i, rule := range versionedRules {
		name := fmt.Sprint("rule", i)
		must(t, os.Mkdir(filepath.Join(module, name), 0o755))
		must(t, os.WriteFile(filepath.Join(module, name, "types.go"), fmt.Appendf(nil, rulePackage, name, rule), 0o644))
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
		_, err = client.ApiextensionsV1().CustomResourceDefinitions().Create(t.Context(), &definition, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if refused := strings.Contains(stderr.String(), source+":"); refused != (err != nil) || err != nil && !apierrors.IsInvalid(err) {
			t.Errorf("%s: gen refuses it: %t; the server says: %v", source, refused, err)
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
