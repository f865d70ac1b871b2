package main

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crdwright/crdwright/internal/testmodule"
)

var update = flag.Bool("update", false, "rewrite golden files, and the files that scripts compare output with")

// TestMain puts this binary on PATH as gen.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "gen" {
		// Expected output has no annotations, wherever the tests run.
		_ = os.Unsetenv("GITHUB_ACTIONS")
	}
	testscript.Main(m, map[string]func(){"gen": main})
}

// TestScript runs testdata/script/*.txtar. A script starts in a module made
// by testmodule.Write, with $ROOT set to the repository.
func TestScript(t *testing.T) {
	testscript.Run(t, scriptParams(t, "script"))
}

func scriptParams(t *testing.T, dir string) testscript.Params {
	goEnv := goEnvironment(t)
	return testscript.Params{
		Dir:           filepath.Join(testmodule.Root(), "testdata", dir),
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": cmdStatus, "replace": cmdReplace},
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv("ROOT", testmodule.Root())
			return testmodule.Write(env.WorkDir)
		},
	}
}

// goEnvironment returns the settings that let a script, which has no home
// directory, use this machine's caches.
func goEnvironment(t *testing.T) map[string]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "env", "-json",
		"GOCACHE", "GOMODCACHE", "GOPATH", "GOFLAGS", "GOPROXY", "GOSUMDB", "GONOSUMDB", "GOTOOLCHAIN", "CGO_ENABLED").Output()
	if err != nil {
		t.Fatal(err)
	}
	var env map[string]string
	if err := json.Unmarshal(out, &env); err != nil {
		t.Fatal(err)
	}
	return env
}

// cmdStatus is "status N PROGRAM ARGS...": run a program that must exit with N.
func cmdStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	status, err := exitStatus(ts.Exec(args[1], args[2:]...))
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status is %d, want %s", status, args[0])
	}
}

// cmdReplace is "replace FILE OLD NEW": edit a file, which must contain OLD.
// In both, \n stands for a line break.
func cmdReplace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	text := ts.ReadFile(args[0])
	from, to := strings.ReplaceAll(args[1], `\n`, "\n"), strings.ReplaceAll(args[2], `\n`, "\n")
	if !strings.Contains(text, from) {
		ts.Fatalf("%s does not contain %q", args[0], from)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, from, to)), 0o644))
}

func exitStatus(runErr error) (int, error) {
	if exit, ok := errors.AsType[*exec.ExitError](runErr); ok {
		return exit.ExitCode(), nil
	}
	return 0, runErr
}
