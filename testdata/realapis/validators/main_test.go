package validators

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/crdwright/crdwright/internal/difftest/suite"
)

const featuresPath = "github.com/crdwright/crdwright/testdata/realapis/features"

var sources = []suite.Source{
	{Name: "gateway", ImportPath: "sigs.k8s.io/gateway-api/apis/v1"},
	{Name: "clusterapi", ImportPath: "sigs.k8s.io/cluster-api/api/core/v1beta2"},
	{Name: "prometheus", ImportPath: "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"},
	{Name: "features", ImportPath: featuresPath + "/v1", InPlace: true},
	{Name: "featuresv2", ImportPath: featuresPath + "/v2", InPlace: true},
}

func TestMain(m *testing.M) { suite.Main(m, sources...) }

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// goCommand returns what a go command prints.
func goCommand(tb testing.TB, args ...string) string {
	tb.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(tb.Context(), "go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		tb.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out))
}
