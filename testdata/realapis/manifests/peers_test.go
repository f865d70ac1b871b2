//go:build unix

package manifests

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"syscall"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/internal/testmodule"
)

// The peers are built with their own dependencies, which are not this module's.
const (
	kubeconformPackage     = "github.com/yannh/kubeconform/cmd/kubeconform@v0.8.0"
	kubectlValidatePackage = "sigs.k8s.io/kubectl-validate@v0.0.4"
)

// validatorCommand is a validator with the arguments that go before a path.
type validatorCommand struct {
	name string
	// pkg is built when the validator is first measured.
	pkg  string
	args []string
	// maxFiles spares a slow validator the largest input.
	maxFiles int
}

// BenchmarkValidate times whole processes on files of one valid HTTPRoute each.
// Every validator gets the same CRD from disk and no other source of schemas.
// The routes are Gateway API's examples, repeated under new names. As gen gains
// from values that it has seen, the last input also varies all references and paths.
// "caught" is how many of Gateway API's invalid routes it refuses.
func BenchmarkValidate(b *testing.B) {
	validators := validatorCommands(b)
	routes := routesIn(b, gatewayPath(b, "examples", "standard"))
	invalid := yamlFiles(b, gatewayPath(b, "hack", "invalid-examples", "standard", "httproute"))
	for _, input := range []struct {
		name   string
		files  int
		varied *regexp.Regexp
	}{
		{"files=1", 1, ownName},
		{"files=1000", 1000, ownName},
		{"files=10000", 10000, ownName},
		{"files=10000-varied", 10000, namesAndPaths},
	} {
		b.Run(input.name, func(b *testing.B) {
			dir := writeRoutes(b, routes, input.files, input.varied)
			for _, v := range validators {
				if input.files <= v.maxFiles {
					b.Run("tool="+v.name, func(b *testing.B) { v.measure(b, dir, invalid) })
				}
			}
		})
	}
}

func (v validatorCommand) measure(b *testing.B, dir string, invalid []string) {
	v.build(b)
	var cpu time.Duration
	var peak float64
	for b.Loop() {
		state, output := v.run(b, dir)
		if !state.Success() {
			b.Fatalf("%s refuses valid routes:\n%.2000s", v.name, output)
		}
		cpu += state.UserTime() + state.SystemTime()
		peak = max(peak, float64(state.SysUsage().(*syscall.Rusage).Maxrss))
	}
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
	if runtime.GOOS == "linux" {
		// In KiB, and never less than this process held when it started the other.
		b.ReportMetric(peak/1024, "peak-MiB")
	}
	caught := 0
	for _, file := range invalid {
		if state, _ := v.run(b, file); !state.Success() {
			caught++
		}
	}
	b.ReportMetric(float64(caught), fmt.Sprintf("caught/%d", len(invalid)))
}

func (v validatorCommand) run(b *testing.B, path string) (*os.ProcessState, []byte) {
	cmd := exec.CommandContext(b.Context(), v.args[0], append(v.args[1:len(v.args):len(v.args)], path)...)
	// With no other variable, kubectl-validate can find no cluster to ask.
	cmd.Env = []string{"KUBECONFIG=" + os.DevNull}
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		check(b, err)
	}
	return cmd.ProcessState, output
}

func (v validatorCommand) build(b *testing.B) {
	if _, err := os.Stat(v.args[0]); err == nil {
		return
	}
	install := exec.CommandContext(b.Context(), "go", "install", v.pkg)
	install.Dir, install.Env = testmodule.Root(), append(os.Environ(), "GOBIN="+filepath.Dir(v.args[0]))
	if output, err := install.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", install, err, output)
	}
}

func validatorCommands(b *testing.B) []validatorCommand {
	bin, crds, schemas := b.TempDir(), b.TempDir(), b.TempDir()
	crd, err := os.ReadFile(gatewayPath(b, "config", "crd", "standard", routeCRDFile))
	check(b, err)
	check(b, os.WriteFile(filepath.Join(crds, "httproutes.yaml"), crd, 0o644))
	writeJSONSchemas(b, crd, schemas)
	return []validatorCommand{
		{"gen", "./cmd/gen", []string{filepath.Join(bin, "gen"), "validate", "--crds", crds}, 10000},
		{"kubeconform", kubeconformPackage, []string{filepath.Join(bin, "kubeconform"), "-strict", "-schema-location", filepath.Join(schemas, "{{.ResourceAPIVersion}}.json")}, 10000},
		{"kubectl-validate", kubectlValidatePackage, []string{filepath.Join(bin, "kubectl-validate"), "--version", "1.30", "--local-crds", crds}, 1000},
	}
}

// writeJSONSchemas writes each version of a CRD in the form that kubeconform
// reads, in which an object must forbid unknown fields explicitly.
func writeJSONSchemas(b *testing.B, crd []byte, dir string) {
	var parsed struct {
		Spec struct {
			Versions []struct {
				Name   string
				Schema struct{ OpenAPIV3Schema map[string]any }
			}
		}
	}
	check(b, yaml.Unmarshal(crd, &parsed))
	for _, version := range parsed.Spec.Versions {
		forbidUnknown(version.Schema.OpenAPIV3Schema)
		data, err := json.Marshal(version.Schema.OpenAPIV3Schema)
		check(b, err)
		check(b, os.WriteFile(filepath.Join(dir, version.Name+".json"), data, 0o644))
	}
}

func forbidUnknown(value any) {
	schema, _ := value.(map[string]any)
	if properties, ok := schema["properties"].(map[string]any); ok {
		schema["additionalProperties"] = false
		for _, property := range properties {
			forbidUnknown(property)
		}
	}
	if items := schema["items"]; items != nil {
		forbidUnknown(items)
	}
}

// These match up to the point where a value is made unique.
var (
	ownName       = regexp.MustCompile(`(?m)^  name: `)
	namesAndPaths = regexp.MustCompile(`(?m)^[ -]+(name: "?|value: "?/)`)
)

func writeRoutes(b *testing.B, routes []string, files int, varied *regexp.Regexp) string {
	dir := b.TempDir()
	for i := range files {
		route := varied.ReplaceAllString(routes[i%len(routes)], fmt.Sprintf("${0}r%d-", i))
		check(b, os.WriteFile(filepath.Join(dir, fmt.Sprintf("route-%05d.yaml", i)), []byte(route), 0o644))
	}
	return dir
}
