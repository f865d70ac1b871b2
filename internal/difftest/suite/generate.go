package suite

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/crdwright/crdwright/internal/cli"
)

const (
	validatorsFile = "zz_generated.validation.go"
	// CRDOptions are those with which every API is generated.
	CRDOptions = "crd:allowDangerousTypes=true,maxDescLen=0,generateEmbeddedObjectMeta=true"
)

type goPackage struct{ Name, ImportPath, Dir string }

func findPackage(pattern string) (goPackage, error) {
	list := exec.Command("go", "list", "-find", "-f", "{{.Name}} {{.ImportPath}} {{.Dir}}", pattern)
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		return goPackage{}, fmt.Errorf("go list %s: %w", pattern, err)
	}
	fields := strings.SplitN(strings.TrimSpace(string(out)), " ", 3)
	return goPackage{fields[0], fields[1], fields[2]}, nil
}

type generatedAPI struct {
	Source
	// Validators is the package that the overlay adds them to.
	Validators goPackage
	Kinds      []generatedKind
}

type generatedKind struct {
	Name, Version, File string
	HasStatus           bool
}

// generate fills dir, and returns where its Go files belong.
func generate(dir string, sources []Source) (overlay, error) {
	tests, err := findPackage(".")
	if err != nil {
		return overlay{}, err
	}
	registration := filepath.Join(dir, "register.go")
	files := overlay{map[string]string{filepath.Join(tests.Dir, "zz_generated_test.go"): registration}}
	var generated []generatedAPI
	for _, source := range sources {
		api, err := source.generate(dir, tests)
		if err != nil {
			return overlay{}, fmt.Errorf("generating %s: %w", source.Name, err)
		}
		generated = append(generated, api)
		files.Replace[filepath.Join(api.Validators.Dir, validatorsFile)] = filepath.Join(dir, api.Name, validatorsFile)
	}
	var code bytes.Buffer
	if err := registrationFile.Execute(&code, map[string]any{"Package": tests.Name, "APIs": generated}); err != nil {
		return overlay{}, err
	}
	return files, os.WriteFile(registration, code.Bytes(), 0o644)
}

func (s Source) generate(root string, tests goPackage) (api generatedAPI, err error) {
	dir := filepath.Join(root, s.Name)
	api = generatedAPI{Source: s, Validators: goPackage{s.Name, tests.ImportPath + "/" + s.Name, filepath.Join(tests.Dir, s.Name)}}
	generator := "validation:package=" + s.Name
	if s.InPlace {
		generator = "validation"
		if api.Validators, err = findPackage(s.ImportPath); err != nil {
			return api, err
		}
	}
	if err := Gen(CRDOptions, generator, "paths="+s.ImportPath, "output:dir="+dir); err != nil {
		return api, err
	}
	files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	if err != nil {
		return api, err
	}
	for _, file := range files {
		crd, err := readCRD(file)
		if err != nil {
			return api, err
		}
		// A CRD also has the versions in the packages that this one imports.
		for _, version := range crd.Spec.Versions {
			if version.Name == path.Base(s.ImportPath) {
				api.Kinds = append(api.Kinds, generatedKind{
					Name:      crd.Spec.Names.Kind,
					Version:   version.Name,
					File:      filepath.Join(s.Name, filepath.Base(file)),
					HasStatus: version.Subresources != nil && version.Subresources.Status != nil,
				})
			}
		}
	}
	return api, nil
}

// Gen runs the gen command. Its warnings show only if it fails.
func Gen(args ...string) error {
	var output bytes.Buffer
	if status := cli.Main(args, os.Stdin, &output, &output); status != 0 {
		return fmt.Errorf("gen exited with status %d:\n%s", status, &output)
	}
	return nil
}

var registrationFile = template.Must(template.New("").Parse(`package {{.Package}}

import (
	"github.com/crdwright/crdwright/internal/difftest"
	"github.com/crdwright/crdwright/internal/difftest/suite"
{{range .APIs}}
	{{.Name}}Types "{{.ImportPath}}"
	{{.Name}}Funcs "{{.Validators.ImportPath}}"
{{- end}}
)

func init() {
{{- range $api := .APIs}}
	suite.Register("{{.Name}}",
	{{- range .Kinds}}
		suite.Kind({{printf "%q" .File}}, "{{.Version}}", difftest.Funcs[{{$api.Name}}Types.{{.Name}}]{
			Create: {{$api.Name}}Funcs.Validate{{.Name}},
			Update: {{$api.Name}}Funcs.Validate{{.Name}}Update,
			{{- if .HasStatus}}
			StatusUpdate: {{$api.Name}}Funcs.Validate{{.Name}}StatusUpdate,
			{{- end}}
			Default: {{$api.Name}}Funcs.Default{{.Name}},
		}),
	{{- end}}
	)
{{- end}}
}
`))
