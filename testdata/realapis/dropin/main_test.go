// Package dropin runs gen beside the real controller-gen.
package dropin

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/crdwright/crdwright/internal/testmodule"
)

var realAPIs = []struct{ name, path string }{
	{"gateway", "sigs.k8s.io/gateway-api/apis/v1"},
	{"cluster", "sigs.k8s.io/cluster-api/api/core/v1beta2"},
	{"prometheus", "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"},
}

// program is a generator's binary, which "go tool" builds and caches.
type program func() (string, error)

func tool(name string) program {
	return sync.OnceValues(func() (string, error) {
		cmd := exec.Command("go", "tool", "-n", name)
		cmd.Stderr = os.Stderr
		path, err := cmd.Output()
		return strings.TrimSpace(string(path)), err
	})
}

var gen, controllerGen = tool("gen"), tool("controller-gen")

type result struct {
	stdout, stderr string
	state          *os.ProcessState
}

// run runs p in dir, and ends the test if p fails.
func (p program) run(tb testing.TB, dir string, args ...string) result {
	tb.Helper()
	path, err := p()
	check(tb, err)
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if err := cmd.Run(); err != nil {
		tb.Fatalf("%s %s: %v\n%s", filepath.Base(path), args, err, &stderr)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState}
}

func newModule(tb testing.TB, files fs.FS) string {
	tb.Helper()
	dir := tb.TempDir()
	check(tb, os.CopyFS(dir, files))
	check(tb, testmodule.Write(dir))
	return dir
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
