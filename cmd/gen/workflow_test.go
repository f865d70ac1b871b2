//go:build workflow

package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/internal/testmodule"
)

// TestWorkflows runs testdata/workflows/*.txtar, which download and build other
// programs. $CLONE is a fresh clone of crdwright, and "exec gen" runs the
// binary that make install built in it.
func TestWorkflows(t *testing.T) {
	clone, bin := freshClone(t), t.TempDir()
	runIn(t, clone, "make", "install", "GOBIN="+bin)

	params := scriptParams(t, "workflows")
	setUp := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("CLONE", clone)
		env.Setenv("HOME", env.WorkDir)
		env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
		return setUp(env)
	}
	params.Cmds["job-script"] = cmdJobScript
	testscript.Run(t, params)
}

// freshClone returns a repository with one commit of the working tree.
func freshClone(t *testing.T) string {
	t.Helper()
	clone := t.TempDir()
	entries, err := os.ReadDir(testmodule.Root())
	check(t, err)
	for _, entry := range entries {
		if !slices.Contains([]string{".git", ".cache", "bin", "dist"}, entry.Name()) {
			runIn(t, testmodule.Root(), "cp", "-R", entry.Name(), clone)
		}
	}
	runIn(t, clone, "git", "init", "--quiet")
	runIn(t, clone, "git", "add", ".")
	runIn(t, clone, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false", "commit", "--quiet", "--message=test")
	return clone
}

// cmdJobScript is "job-script WORKFLOW SCRIPT": join the run steps of a GitHub
// Actions workflow into a shell script.
func cmdJobScript(ts *testscript.TestScript, _ bool, args []string) {
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(args[0])), &workflow))
	script := ""
	for _, job := range workflow.Jobs {
		for _, step := range job.Steps {
			script += step.Run + "\n"
		}
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(script), 0o644))
}
