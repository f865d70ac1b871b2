package checkgo_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/generators/crd"
	"github.com/crdwright/crdwright/internal/checkgo"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/load"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/run"
	"github.com/crdwright/crdwright/internal/server"
	"github.com/crdwright/crdwright/internal/testmodule"
)

type schema = apiextensionsv1.JSONSchemaProps

var (
	stringValues  = []string{`""`, `"a"`, `"A"`, `"ab"`, `"äöü"`, `"abcde"`, `"10.0.0.1"`, `"2026-01-02"`}
	integerValues = []string{"-3", "0", "1", "2", "3", "6", "65", "2147483647"}
	numberValues  = append([]string{"-0.5", "0.3", "1.5", "2.0000000001", "4.5", "1e40", "3000000000"}, integerValues...)
	listValues    = []string{`[]`, `["a"]`, `["a","b"]`, `["a","b","c"]`}
	objectValues  = []string{`{}`, `{"a":"x"}`, `{"a":"x","b":"y"}`, `{"b":"y","c":"z"}`}
	anyValues     = slices.Concat(stringValues, numberValues, listValues, objectValues, []string{"true", "false"})
)

// A fieldKind is a Go type with the schema that controller-tools would give it.
type fieldKind struct {
	goType string
	schema schema
	values []string
}

var fieldKinds = func() []fieldKind {
	text := &schema{Type: "string"}
	list := schema{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: text}}
	entries := schema{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: text}}
	kinds := []fieldKind{
		{"string", *text, stringValues},
		{"bool", schema{Type: "boolean"}, []string{"true", "false"}},
		{"int32", schema{Type: "integer", Format: "int32"}, integerValues},
		{"int64", schema{Type: "integer", Format: "int32"}, append([]string{"3000000000"}, integerValues...)},
		{"uint64", schema{Type: "integer", Format: "int64"}, []string{"0", "3", "6", "18446744073709551615"}},
		{"float64", schema{Type: "number"}, numberValues},
		{"float64", schema{Type: "number", Format: "float"}, numberValues},
		{"intstr.IntOrString", schema{XIntOrString: true}, slices.Concat(stringValues, integerValues)},
		{"[]string", list, listValues},
		{"json.RawMessage", schema{XPreserveUnknownFields: ptr.To(true)}, anyValues},
	}
	for _, kind := range kinds[:len(kinds)-1] {
		kinds = append(kinds, fieldKind{"json.RawMessage", kind.schema, anyValues})
	}
	return append(kinds, fieldKind{"json.RawMessage", entries, anyValues})
}()

// TestKeywords compares generated code with the server on random combinations of
// keywords. No marker writes a oneOf or a not, so no test of an API reaches those.
func TestKeywords(t *testing.T) {
	const fieldCount = 240
	random := rand.New(rand.NewPCG(1, 2))
	var fields strings.Builder
	schemas := map[string]schema{}
	var objects []string
	for i := range fieldCount {
		kind, name := fieldKinds[i%len(fieldKinds)], fmt.Sprint("f", i)
		fmt.Fprintf(&fields, "// +kubebuilder:validation:Schemaless\nF%d *%s `json:\"%s,omitempty\"`\n", i, kind.goType, name)
		schemas[name] = withCombinations(random, kind.schema)
		for _, value := range kind.values {
			objects = append(objects, fmt.Sprintf(`{"metadata":{"name":"x"},%q:%s}`, name, value))
		}
	}

	dir := t.TempDir()
	definition := generate(t, dir, fields.String(), schemas)
	resource, err := server.New(definition, "main")
	check(t, err)
	program := exec.CommandContext(t.Context(), "go", "run", "-gcflags=-N -l", ".")
	program.Dir, program.Stdin, program.Stderr = dir, strings.NewReader(strings.Join(objects, "\n")), t.Output()
	output, err := program.Output()
	check(t, err)

	answers, refused := json.NewDecoder(bytes.NewReader(output)), 0
	for _, text := range objects {
		var object map[string]any
		var got, want []string
		check(t, utiljson.Unmarshal([]byte(text), &object))
		check(t, answers.Decode(&got))
		errs, err := resource.Create(object)
		check(t, err)
		for _, err := range errs {
			want = append(want, err.Field+" | "+string(err.Type)+" | "+err.Detail)
		}
		slices.Sort(got)
		slices.Sort(want)
		if got, want = slices.Compact(got), slices.Compact(want); !slices.Equal(got, want) {
			field := schemas[strings.Split(text, `"`)[7]]
			shown, _ := json.Marshal(field)
			t.Errorf("%s\nschema: %s\n got: %q\nwant: %q", text, shown, got, want)
		}
		refused += min(len(want), 1)
	}
	if accepted := len(objects) - refused; min(accepted, refused) < len(objects)/20 {
		t.Errorf("the server accepts %d objects and refuses %d, which proves too little", accepted, refused)
	}
}

func withCombinations(random *rand.Rand, s schema) schema {
	branches := func(count int) []schema {
		list := make([]schema, count)
		for i := range list {
			if list[i] = withKeywords(random, schema{}); random.IntN(4) == 0 {
				list[i].AllOf = []schema{withKeywords(random, schema{})}
			}
		}
		return list
	}
	s = withKeywords(random, s)
	switch random.IntN(6) {
	case 0:
		s.AllOf = branches(2)
	case 1:
		s.AnyOf = branches(2)
	case 2:
		s.OneOf = branches(3)
	case 3:
		s.Not = &branches(1)[0]
	}
	return s
}

func withKeywords(random *rand.Rand, s schema) schema {
	size := func() *int64 { return ptr.To(random.Int64N(4)) }
	limit := func() *float64 { return &[]float64{-1, 0, 0.1, 1.5, 2, 3, 3e9}[random.IntN(7)] }
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	member := func() apiextensionsv1.JSON { return apiextensionsv1.JSON{Raw: []byte(pick(anyValues...))} }
	keywords := []func(){
		func() { s.MinLength = size() },
		func() { s.MaxLength = size() },
		func() { s.Pattern = pick("^a", "^[a-z]*$") },
		func() { s.Format = pick("ipv4", "date", "int64", "unknown") },
		func() { s.Minimum, s.ExclusiveMinimum = limit(), random.IntN(2) == 0 },
		func() { s.Maximum, s.ExclusiveMaximum = limit(), random.IntN(2) == 0 },
		func() { s.MultipleOf = limit() },
		func() { s.MinItems, s.MinProperties = size(), size() },
		func() { s.MaxItems, s.MaxProperties = size(), size() },
		func() { s.Required = []string{pick("a", "b")} },
		func() { s.Enum = []apiextensionsv1.JSON{member(), member(), member(), member(), member(), member()} },
	}
	for range 2 {
		keywords[random.IntN(len(keywords))]()
	}
	return s
}

const programSource = `// +groupName=example.com
package main

import (
	"encoding/json"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

type Probe struct {
	metav1.TypeMeta   ` + "`json:\",inline\"`" + `
	metav1.ObjectMeta ` + "`json:\"metadata\"`" + `
%s}

func main() {
	for objects := json.NewDecoder(os.Stdin); objects.More(); {
		var probe Probe
		if err := objects.Decode(&probe); err != nil {
			panic(err)
		}
		var answer []string
		for _, err := range ValidateProbe(&probe) {
			answer = append(answer, err.Field+" | "+string(err.Type)+" | "+err.Detail)
		}
		json.NewEncoder(os.Stdout).Encode(answer)
	}
}
`

// generate writes to dir a program that validates a kind with the given fields,
// which get the given schemas.
func generate(t *testing.T, dir, fields string, schemas map[string]schema) *apiextensionsv1.CustomResourceDefinition {
	check(t, testmodule.Write(dir))
	check(t, os.WriteFile(filepath.Join(dir, "main.go"), fmt.Appendf(nil, programSource, fields), 0o644))
	t.Chdir(dir)
	roots, err := load.Roots([]string{"."}, nil)
	check(t, err)
	ctx := genall.GenerationContext{
		Roots:     roots,
		Collector: &markers.Collector{Registry: &markers.Registry{}},
		Checker:   &loader.TypeChecker{NodeFilters: []loader.NodeFilter{crd.Generator{}.CheckFilter()}},
	}
	check(t, crd.Generator{}.RegisterMarkers(ctx.Collector.Registry))
	r := run.New(ctx, run.Options{Model: model.Options{AllowDangerousTypes: true}})
	m := r.Unverified()
	if m == nil {
		t.Fatal(r.Diagnostics.Sorted())
	}

	kind := m.Kinds()[0]
	rewritten := kind.Root.Schema.DeepCopy()
	for name, s := range schemas {
		rewritten.Properties[name] = s
	}
	kind.Rewrite(rewritten)
	file := gofile.New(gofile.Package{Name: "main", Path: roots[0].PkgPath}, gofile.Prefixes{Support: "support"})
	check(t, checkgo.New(file, r.Diagnostics).Kind(kind))
	if r.Diagnostics.HasErrors() {
		t.Fatal(r.Diagnostics.Sorted())
	}
	source, err := file.Bytes("")
	check(t, err)
	check(t, os.WriteFile("validation.go", source, 0o644))
	return kind.CRD.Definition
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
