package celtest

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"flag"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/celgo"
	"github.com/crdwright/crdwright/internal/celgo/celtest/fixture"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

var emitPath = flag.String("emit", "", "also write the generated Go to this file")

const (
	evaluatorDir  = "./testdata/evaluator"
	evaluatorPath = "github.com/crdwright/crdwright/internal/celgo/celtest/testdata/evaluator"
	generatedName = "zz_generated.go"
)

// A program is the generated half of the evaluator.
type program struct {
	kind     *model.Kind
	file     *gofile.File
	reader   *access.Reader
	compiler *celgo.Compiler
	entries  []string
}

// newProgram reads objects as typed Go, or else as decoded JSON.
func newProgram(t *testing.T, decoded bool) *program {
	pkg := gofile.Package{Name: "main", Path: evaluatorPath}
	p := &program{
		kind: fixtureKind(t).In(model.View{From: pkg.Path, Decoded: decoded}),
		file: gofile.New(pkg, gofile.Prefixes{Support: "lib"}),
	}
	if p.kind.Root.Encoded != decoded {
		t.Fatalf("the fixture's root has Encoded = %t", p.kind.Root.Encoded)
	}
	p.reader = access.New(p.file)
	p.compiler = celgo.New(p.file, p.reader)
	return p
}

func (p *program) add(e *expression) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the compiler panicked: %v", cause)
		}
	}()
	node, read := p.declareReader(e.site.path)
	rule, err := p.compiler.Rule(node, e.rule)
	if err != nil {
		return err
	}
	if rule.UsesOldSelf != e.server.UsesOldSelf {
		return fmt.Errorf("UsesOldSelf is %t", rule.UsesOldSelf)
	}
	compiled, adapter := rule.Check, "plain"
	if e.rule.MessageExpression != "" {
		compiled = rule.Message
	}
	if compiled.Fallible {
		adapter = "fallible"
	}
	if compiled.TakesOld {
		adapter += "WithOld"
	}
	p.entries = append(p.entries, fmt.Sprintf("%s(%s, %s),\n", adapter, read, compiled.Name))
	return nil
}

// declareReader declares the function that gets from an object to the node at path.
func (p *program) declareReader(path []string) (*model.Node, string) {
	body := p.file.Body()
	value := p.reader.Root("obj", p.kind.Root)
	for i, name := range path {
		parent := "parent" + strconv.Itoa(i)
		body.Linef("%s := %s", parent, value.Expr)
		value = p.reader.Property(parent, value.Node.Property(name))
		if !value.Present.IsAlways() {
			body.Linef("if %s {\nreturn value, false\n}", value.Present.Not())
		}
	}
	body.Linef("return %s, true", value.Expr)
	return value.Node, p.file.Declare(gofile.Name("read", value.Node.Path()), p.file.Sprintf("func %s(obj %s) (value %s, present bool) {\n%s}",
		gofile.Self, p.file.Type(types.NewPointer(p.kind.Root.Base())), p.reader.ParamType(value.Node), body))
}

// run vets, builds and runs the evaluator.
func (p *program) run(t *testing.T, request fixture.Request) (answers [][]fixture.Answer) {
	must(t, p.file.Export("Expressions", "var Expressions = []expression{\n"+strings.Join(p.entries, "")+"}"))
	source, err := p.file.Bytes("")
	must(t, err)
	if *emitPath != "" {
		must(t, os.WriteFile(*emitPath, source, 0o644))
	}

	// An overlay lets the program import the fixture with nothing written in the repository.
	dir := t.TempDir()
	generated, overlay, binary := filepath.Join(dir, generatedName), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "evaluator.exe")
	replacements, err := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(evaluatorDir, generatedName): generated}})
	must(t, err)
	must(t, os.WriteFile(overlay, replacements, 0o644))
	must(t, os.WriteFile(generated, source, 0o644))
	if output, err := exec.Command("go", "build", "-overlay", overlay, "-gcflags=-lang=go1.24 -e -dwarf=false", "-o", binary, evaluatorDir).CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, withFunctions(output, source))
	}
	if output, err := exec.Command("go", "vet", "-overlay", overlay, evaluatorDir).CombinedOutput(); err != nil {
		t.Errorf("go vet: %v\n%s", err, withFunctions(output, source))
	}

	var input, output, failure bytes.Buffer
	must(t, gob.NewEncoder(&input).Encode(request))
	evaluator := exec.Command(binary)
	evaluator.Stdin, evaluator.Stdout, evaluator.Stderr = &input, &output, &failure
	if err := evaluator.Run(); err != nil {
		t.Fatalf("evaluator: %v\n%s", err, &failure)
	}
	must(t, gob.NewDecoder(&output).Decode(&answers))
	return answers
}

var generatedPosition = regexp.MustCompile(generatedName + `:(\d+):.*`)

// withFunctions follows each of the go command's first complaints with the function
// that it is about, whose comment holds the CEL.
func withFunctions(complaints, source []byte) string {
	const mostShown = 8
	lines, shown := strings.Split(string(source), "\n"), map[int]bool{}
	return generatedPosition.ReplaceAllStringFunc(string(complaints), func(complaint string) string {
		end, _ := strconv.Atoi(generatedPosition.FindStringSubmatch(complaint)[1])
		start := end - 1
		for start > 1 && (lines[start-1] != "" || strings.HasPrefix(lines[start], "\t")) {
			start--
		}
		if shown[start] || len(shown) == mostShown {
			return complaint
		}
		shown[start] = true
		return complaint + "\n" + strings.Join(lines[start:end], "\n") + "\n"
	})
}
