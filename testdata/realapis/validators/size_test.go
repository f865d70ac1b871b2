package validators

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/crdwright/crdwright/internal/difftest/suite"
)

// BenchmarkCompile times go build on the generated file alone, and reports its size.
func BenchmarkCompile(b *testing.B) {
	for _, name := range realAPIs {
		b.Run(name, func(b *testing.B) {
			code, err := os.ReadFile(suite.ValidatorsFile(suite.API(b, name)))
			check(b, err)
			file := filepath.Join(b.TempDir(), "validators.go")
			for b.Loop() {
				// The comment keeps the build cache from answering.
				check(b, os.WriteFile(file, fmt.Appendf(code, "// %s\n", time.Now()), 0o644))
				goCommand(b, "build", file)
			}
			b.ReportMetric(float64(bytes.Count(code, []byte("\n"))), "lines")
			b.ReportMetric(float64(len(code))/1024, "KiB")
		})
	}
}
