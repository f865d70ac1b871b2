package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crdwright/crdwright/internal/testmodule"
)

// TestExpansion generates the API in testdata/expansion and runs its tests. They
// compare the generated code with the server under two CRDs: the rewritten one,
// and the strict one that the same types give without their expand markers.
func TestExpansion(t *testing.T) {
	t.Parallel()
	const crdwright = "github.com/crdwright/crdwright"
	root, work := testmodule.Root(), t.TempDir()
	files := readTree(t, filepath.Join(root, "testdata", "expansion"))
	// The module's path lets it import internal/server.
	files["go.mod"] = strings.Replace(readFile(t, filepath.Join(root, "go.mod")), crdwright, crdwright+"/expansiontest", 1)
	files["go.sum"] = readFile(t, filepath.Join(root, "go.sum"))
	generate := func(edit func(string) string, args ...string) {
		for name, content := range files {
			writeFile(t, filepath.Join(work, name), edit(content))
		}
		runIn(t, work, "gen", append(args, "paths=./...")...)
	}
	// Without its marker, a default that is a template does not verify.
	expandMarker := regexp.MustCompile(`// \+expand:.*`)
	generate(func(text string) string { return expandMarker.ReplaceAllString(text, "//") }, "crd:verify=false", "output:crd:dir=strict")
	generate(func(text string) string { return text }, "crd", "object", "validation", "expansion", "config", "output:crd:dir=rewritten")

	runIn(t, work, "gen", "expansion:package=foreign", "paths=./odd", "output:expansion:dir=foreign")

	runIn(t, work, "go", "mod", "edit", "-require="+crdwright+"@v0.0.0", "-replace="+crdwright+"="+root)
	runIn(t, work, "go", "vet", "./...")
	runIn(t, work, "go", "test", "./...")
}
