package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	t.Setenv("REGION", "west")
	sample, err := os.ReadFile("agent.yaml")
	if err != nil {
		t.Fatal(err)
	}
	const started = "4 workers, queue of 16, compress false, timeout 10m0s, store https://store.west.example.com\n"
	for name, c := range map[string]struct{ from, to, stdout, stderr string }{
		"the sample":        {"", "", started, ""},
		"an unknown field":  {"compress:", "timout: 1m\ncompress:", started, `:4:1: timout: unknown field "timout"; did you mean "timeout"?`},
		"an explicit zero":  {"workers: 4", "workers: 0", "", ":3:10: workers: Invalid value: 0"},
		"a rule":            {"workers: 4", "workers: 17", "", ":3:10: workers: Invalid value: must not exceed queueSize (16)"},
		"an unset variable": {"REGION", "NO_SUCH_REGION", "", "no variable is defined for $(NO_SUCH_REGION)"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "agent.yaml")
			if err := os.WriteFile(path, []byte(strings.Replace(string(sample), c.from, c.to, 1)), 0o644); err != nil {
				t.Fatal(err)
			}
			var stdout, stderr strings.Builder
			ok := run(path, &stdout, &stderr)
			if ok != (c.stdout != "") || stdout.String() != c.stdout || !strings.Contains(stderr.String(), c.stderr) || c.stderr == "" && stderr.Len() > 0 {
				t.Errorf("got %v, %q and %q", ok, &stdout, &stderr)
			}
		})
	}
}
