package validators

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdwright/crdwright/internal/difftest/suite"
	"github.com/crdwright/crdwright/internal/support"
	"github.com/crdwright/crdwright/internal/testmodule"
)

// TestCompilesWithOldestDependencies vets, in a module that asks for Go 1.24 and
// apimachinery v0.34, the test API's validators and every helper that generated
// code can carry. go vet refuses what a later standard library added.
func TestCompilesWithOldestDependencies(t *testing.T) {
	const features = "./testdata/realapis/features"
	alone, err := os.ReadFile(suite.ValidatorsFile(suite.API(t, "featuresv2")))
	check(t, err)
	module := t.TempDir()
	check(t, os.CopyFS(module, os.DirFS(filepath.Join("testdata", "oldest"))))
	check(t, os.CopyFS(filepath.Join(module, features), os.DirFS(filepath.Join(testmodule.Root(), features))))
	check(t, os.CopyFS(filepath.Join(module, "internal", "support"), support.Sources))
	helperTests, err := filepath.Glob(filepath.Join(module, "internal", "support", "*", "*_test.go"))
	check(t, err)
	for _, file := range helperTests {
		check(t, os.Remove(file))
	}

	t.Chdir(module)
	if got := goCommand(t, "list", "-m", "-f", "{{.Version}}", "k8s.io/apimachinery"); !strings.HasPrefix(got, "v0.34.") {
		t.Fatalf("the module has apimachinery %s", got)
	}
	check(t, suite.Gen(suite.CRDOptions, "validation", "paths="+features+"/...", "output:crd:none"))
	goCommand(t, "vet", features+"/...", "./internal/support/...")

	// Both versions were generated in one run here, and each alone for the other tests.
	together, err := os.ReadFile(filepath.Join(features, "v2", "zz_generated.validation.go"))
	check(t, err)
	if !bytes.Equal(alone, together) {
		t.Error("the validators of v2 change when v1 is generated with them")
	}
}
