//go:build e2e

package manifests

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/crdwright/crdwright/internal/manifest"
	"github.com/crdwright/crdwright/internal/testmodule"
)

var casesDir = filepath.Join(testmodule.Root(), "testdata", "manifests")

// lossyCases are refused because kubectl drops one of their values. The server
// never sees that, and accepts the rest.
var lossyCases = []string{"kiln-duplicate-key.yaml"}

func TestVerdictsAreThoseOfARealServer(t *testing.T) {
	kilnCRD, gatewayCRDs := filepath.Join(casesDir, "crd.yaml"), gatewayPath(t, "config", "crd", "standard")
	c := startCluster(t, kilnCRD, gatewayCRDs)

	t.Run("cases", func(t *testing.T) {
		table, err := os.ReadFile(filepath.Join(casesDir, "cases.tsv"))
		check(t, err)
		v := newValidator(t, kilnCRD)
		for row := range strings.Lines(string(table)) {
			columns := strings.Split(row, "\t")
			file, valid := filepath.Join(casesDir, columns[0]), columns[1] == "valid"
			if problems := problemsOf(t, v, file); valid != (len(problems) == 0) {
				t.Errorf("%s is %s, but has the problems %v", columns[0], columns[1], problems)
			}
			c.expect(t, valid || slices.Contains(lossyCases, columns[0]), "create", file)
		}
	})

	t.Run("Gateway API", func(t *testing.T) {
		c.expect(t, true, "create", gatewayPath(t, "examples", "standard", "http-routing"))
		v := newValidator(t, gatewayCRDs)
		for _, file := range yamlFiles(t, gatewayPath(t, "hack", "invalid-examples", "standard")) {
			answer := c.expect(t, false, "create", file)
			if !slices.ContainsFunc(problemsOf(t, v, file), func(p manifest.Problem) bool { return p.Field != "" && strings.Contains(answer, p.Field) }) {
				t.Errorf("no problem in %s is at a field that the server names:\n%s", file, answer)
			}
		}
	})

	t.Run("updates", func(t *testing.T) { testUpdates(t, c) })
}

// testUpdates stores an object, and then makes its CRD stricter.
func testUpdates(t *testing.T, c cluster) {
	const diskCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: disks.example.com}
spec:
  group: example.com
  names: {kind: Disk, plural: disks}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer, default: 10, x-kubernetes-validations: [{rule: self >= oldSelf}]}
              note: {type: string, maxLength: 50}`
	disk := func(metadata, spec string) string {
		return writeFile(t, "{apiVersion: example.com/v1, kind: Disk, metadata: {name: data, "+metadata+"}, spec: {"+spec+"}}")
	}
	old, stricter := disk("", "note: far too long"), writeFile(t, strings.Replace(diskCRD, "50", "5", 1))
	c.must(t, "create", "-f", writeFile(t, diskCRD))
	c.must(t, "wait", "--for=condition=Established", "crd/disks.example.com")
	c.must(t, "create", "-f", old)
	c.must(t, "replace", "-f", stricter)
	c.awaitRefusal(t, "replace", disk("", "note: not the same"))

	v := newValidator(t, stricter)
	var err error
	v.Old, err = manifest.ReadStored(manifest.Input{Paths: []string{old}})
	check(t, err)
	for _, update := range []struct {
		metadata, spec string
		valid          bool
	}{
		{"", "note: far too long, size: 20", true},
		{"", "note: short", true},
		{"generation: 7, creationTimestamp: '2020-02-03T04:05:06Z'", "", true},
		{"", "note: longer than ever", false},
		{"", "note: far too long, size: 9", false},
		{"labels: {bad key: x}", "", false},
		{"deletionTimestamp: '2020-02-03T04:05:06Z'", "", false},
	} {
		file := disk(update.metadata, update.spec)
		c.expect(t, update.valid, "replace", file)
		if problems := problemsOf(t, v, file); update.valid != (len(problems) == 0) {
			t.Errorf("%+v has the problems %v", update, problems)
		}
	}
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "manifest.yaml")
	check(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// cluster is a kube-apiserver, reached through kubectl.
type cluster struct {
	kubectl string
	flags   []string
}

func startCluster(t *testing.T, crds ...string) cluster {
	environment := &envtest.Environment{CRDDirectoryPaths: crds, ErrorIfCRDPathMissing: true, UseExistingCluster: new(false)}
	// gen validate does not know which namespaces and service accounts exist.
	environment.ControlPlane.GetAPIServer().Configure().Set("disable-admission-plugins", "NamespaceLifecycle", "ServiceAccount")
	_, err := environment.Start()
	check(t, err)
	t.Cleanup(func() { check(t, environment.Stop()) })
	return cluster{environment.ControlPlane.KubectlPath, []string{"--kubeconfig", writeFile(t, string(environment.KubeConfig)), "--cache-dir", t.TempDir()}}
}

// run returns what kubectl prints, and whether it succeeded.
func (c cluster) run(t *testing.T, args ...string) (answer string, ok bool) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), c.kubectl, slices.Concat(c.flags, args)...).CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		check(t, err)
	}
	return string(output), err == nil
}

func (c cluster) must(t *testing.T, args ...string) {
	t.Helper()
	if answer, ok := c.run(t, args...); !ok {
		t.Fatalf("kubectl %v: %s", args, answer)
	}
}

func (c cluster) try(t *testing.T, verb, path string) (answer string, ok bool) {
	t.Helper()
	return c.run(t, verb, "--dry-run=server", "--validate=strict", "-f", path)
}

func (c cluster) expect(t *testing.T, valid bool, verb, path string) (answer string) {
	t.Helper()
	answer, ok := c.try(t, verb, path)
	if ok != valid {
		t.Errorf("kubectl %s of %s succeeds: %v, want %v\n%s", verb, path, ok, valid, answer)
	}
	return answer
}

// awaitRefusal waits for a changed CRD to take effect.
func (c cluster) awaitRefusal(t *testing.T, verb, path string) {
	t.Helper()
	for range 100 {
		if _, ok := c.try(t, verb, path); !ok {
			return
		}
	}
	t.Fatalf("the server goes on accepting %s", path)
}
