package manifests

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdwright/crdwright/internal/manifest"
)

const routeCRDFile = "gateway.networking.k8s.io_httproutes.yaml"

// gatewayPath returns a path within the pinned Gateway API module.
func gatewayPath(t testing.TB, elements ...string) string {
	t.Helper()
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api").Output()
	check(t, err)
	return filepath.Join(strings.TrimSpace(string(dir)), filepath.Join(elements...))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func yamlFiles(t testing.TB, dir string) (files []string) {
	t.Helper()
	check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".yaml" {
			files = append(files, path)
		}
		return err
	}))
	if len(files) == 0 {
		t.Fatalf("no YAML in %s", dir)
	}
	return files
}

// routesIn returns the HTTPRoutes in a directory, as written.
func routesIn(t testing.TB, dir string) (routes []string) {
	t.Helper()
	for _, file := range yamlFiles(t, dir) {
		text, err := os.ReadFile(file)
		check(t, err)
		for document := range strings.SplitSeq(string(text), "\n---") {
			if strings.Contains(document, "\nkind: HTTPRoute\n") {
				routes = append(routes, document+"\n")
			}
		}
	}
	return routes
}

func newValidator(t testing.TB, crds string) *manifest.Validator {
	t.Helper()
	var v manifest.Validator
	check(t, v.Catalog.AddFiles(manifest.Input{Paths: []string{crds}}))
	return &v
}

func problemsOf(t testing.TB, v *manifest.Validator, path string) (problems []manifest.Problem) {
	t.Helper()
	_, err := v.Validate(manifest.Input{Paths: []string{path}}, func(p manifest.Problem) error {
		problems = append(problems, p)
		return nil
	})
	check(t, err)
	return problems
}

func TestGatewayAPIExamples(t *testing.T) {
	for _, channel := range []string{"standard", "experimental"} {
		t.Run(channel, func(t *testing.T) {
			crds := gatewayPath(t, "config", "crd", channel)
			v := newValidator(t, crds)
			for _, valid := range []string{crds, gatewayPath(t, "examples", channel)} {
				for _, p := range problemsOf(t, v, valid) {
					t.Error(p)
				}
			}
			for _, file := range yamlFiles(t, gatewayPath(t, "hack", "invalid-examples", channel)) {
				problems := problemsOf(t, v, file)
				if len(problems) == 0 {
					t.Errorf("%s passes", file)
				}
				for _, p := range problems {
					if strings.HasPrefix(p.Message, "no schema") {
						t.Errorf("refused for the wrong reason: %s", p)
					}
				}
			}
		})
	}
}
