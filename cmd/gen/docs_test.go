package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crdwright/crdwright/internal/testmodule"
)

// TestDocs plays each page of the manual from top to bottom, in an empty
// module of its own. Comments, which readers do not see, set the scene:
//
//	<!-- copy: DIR -->      copies a directory of the repository into the module
//	<!-- file: PATH -->     writes the next code block to a file
//	<!-- excerpt: PATH -->  finds the next code block in a file of the module, or else of the repository
//
// A "console" block is run by sh, and must print what it shows. A line "..."
// or "// ..." stands for any lines. Other blocks are not run, but the make
// targets that they name must exist.
func TestDocs(t *testing.T) {
	root := testmodule.Root()
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	check(t, err)
	top, err := filepath.Glob(filepath.Join(root, "*.md"))
	check(t, err)
	for _, page := range append(pages, top...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			testPage(t, page)
		})
	}
}

var (
	directiveOrBlock = regexp.MustCompile("(?ms)^<!-- (copy|file|excerpt): (\\S+) -->$|^```(\\w*)\n(.*?)^```$")
	relativeLink     = regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]*)?\)`)
	makeCommand      = regexp.MustCompile(`(?m)^make ([\w-]+)`)
)

func testPage(t *testing.T, page string) {
	text := readFile(t, page)
	work := t.TempDir()
	var pending, path string
	for _, match := range directiveOrBlock.FindAllStringSubmatch(text, -1) {
		directive, language, block := match[1], match[3], match[4]
		switch {
		case directive == "copy":
			for name, content := range readTree(t, filepath.Join(testmodule.Root(), match[2])) {
				writeFile(t, filepath.Join(work, name), content)
			}
		case directive != "":
		case pending == "file":
			writeFile(t, filepath.Join(work, path), block)
		case pending == "excerpt":
			checkExcerpt(t, work, path, block)
		case language == "console":
			checkTranscript(t, work, block)
		case language == "sh":
			checkMakeTargets(t, block)
		}
		pending, path = directive, match[2]
	}

	for _, link := range relativeLink.FindAllStringSubmatch(directiveOrBlock.ReplaceAllString(text, ""), -1) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
			t.Errorf("broken link: %v", err)
		}
	}
}

func checkExcerpt(t *testing.T, work, path, block string) {
	file := filepath.Join(work, path)
	if _, err := os.Stat(file); err != nil {
		file = filepath.Join(testmodule.Root(), path)
	}
	if !shows("...\n"+block+"...\n", readFile(t, file)) {
		t.Errorf("%s does not contain:\n%s", path, block)
	}
}

func checkTranscript(t *testing.T, work, block string) {
	check(t, testmodule.Write(work))
	var script strings.Builder
	for _, command := range regexp.MustCompile(`(?m)^\$ (?:.*\\\n)*.*`).FindAllString(block, -1) {
		// Echo the command without losing the $? of the one before.
		fmt.Fprintf(&script, "status=$?; cat <<'COMMAND'\n%s\nCOMMAND\n(exit $status)\n%s\n", command, command[len("$ "):])
	}
	sh := exec.CommandContext(t.Context(), "sh", "-c", script.String())
	sh.Dir = work
	// The output shows whether the commands failed as they should.
	out, _ := sh.CombinedOutput()
	if !shows(block, string(out)) {
		t.Errorf("the page shows:\n%s\nbut the commands print:\n%s", block, out)
	}
}

func checkMakeTargets(t *testing.T, block string) {
	makefile := readFile(t, filepath.Join(testmodule.Root(), "Makefile"))
	for _, match := range makeCommand.FindAllStringSubmatch(block, -1) {
		if !strings.Contains(makefile, "\n"+match[1]+":") {
			t.Errorf("the Makefile has no target %s", match[1])
		}
	}
}

// shows reports whether shown is actual, but for spacing and omitted lines.
func shows(shown, actual string) bool {
	var pattern, text strings.Builder
	for line := range strings.Lines(shown) {
		switch line = oneSpace(line); line {
		case "...\n", "// ...\n", "# ...\n":
			pattern.WriteString(`(?:.*\n)*`)
		default:
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	for line := range strings.Lines(actual) {
		text.WriteString(oneSpace(line))
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(text.String())
}

func oneSpace(line string) string { return strings.Join(strings.Fields(line), " ") + "\n" }

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return string(content)
}
