// Package suite lets the tests of a package call validators that are generated
// afresh for each run. The test binary generates them into a temporary
// directory, builds itself again with them as an overlay, and hands over.
package suite

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/crdwright/crdwright/internal/difftest"
)

var (
	apisFlag = flag.String("apis", "", "generate only these `APIs`, separated by commas")
	keepFlag = flag.String("keep", "", "keep the generated files and the test binary in this `directory`")
)

// dirVariable tells the second binary where the generated files are.
const dirVariable = "DIFFTEST_DIR"

// Source is a Go package of API types, in a directory named as its version.
type Source struct {
	// Name is that of the package of validators, and of subtests.
	Name, ImportPath string
	// InPlace puts the validators in the API's own package, which is in the main module.
	InPlace bool
}

// Main is the body of a TestMain.
func Main(m *testing.M, sources ...Source) {
	if Dir() != "" {
		os.Exit(m.Run())
	}
	flag.Parse()
	if *apisFlag != "" {
		sources = slices.DeleteFunc(sources, func(s Source) bool { return !slices.Contains(strings.Split(*apisFlag, ","), s.Name) })
	}
	if err := rebuildAndRun(sources); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func rebuildAndRun(sources []Source) (err error) {
	if len(sources) == 0 {
		return errors.New("-apis names no API")
	}
	dir := *keepFlag
	if dir == "" {
		if dir, err = os.MkdirTemp("", "difftest"); err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	files, err := generate(dir, sources)
	if err != nil {
		return err
	}
	overlayFile, binary := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "suite.test")
	if err := files.write(overlayFile); err != nil {
		return err
	}
	if err := run(exec.Command("go", "test", "-c", "-vet=off", "-tags", buildTags(), "-overlay", overlayFile, "-o", binary)); err != nil {
		return fmt.Errorf("compiling the generated code: %w", err)
	}
	tests := exec.Command(binary, os.Args[1:]...)
	tests.Env = append(os.Environ(), dirVariable+"="+dir)
	return run(tests)
}

func run(cmd *exec.Cmd) error {
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

func buildTags() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return setting.Value
			}
		}
	}
	return ""
}

// overlay is the argument of the go command's -overlay flag.
type overlay struct{ Replace map[string]string }

func (o overlay) write(file string) error {
	data, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o644)
}

// Dir holds a directory for each API, with its validators and CRDs.
func Dir() string { return os.Getenv(dirVariable) }

// ValidatorsFile returns the path of an API's generated code.
func ValidatorsFile(api *difftest.API) string { return filepath.Join(Dir(), api.Name, validatorsFile) }

var apis []*difftest.API

// APIs returns those that were generated.
func APIs() []*difftest.API { return apis }

// API returns the one with a name. It skips the test if -apis leaves it out.
func API(tb testing.TB, name string) *difftest.API {
	tb.Helper()
	i := slices.IndexFunc(apis, func(api *difftest.API) bool { return api.Name == name })
	if i < 0 && *apisFlag != "" {
		tb.Skipf("-apis leaves out %s", name)
	} else if i < 0 {
		tb.Fatalf("no API is named %s", name)
	}
	return apis[i]
}

// Register is called by the file that joins the generated code to the tests.
func Register(name string, kinds ...*difftest.Kind) {
	apis = append(apis, &difftest.API{Name: name, Kinds: kinds})
}

// Kind joins a version of a generated CRD, named by its path within Dir, to its functions.
func Kind[T any](file, version string, funcs difftest.Funcs[T]) *difftest.Kind {
	crd, err := readCRD(filepath.Join(Dir(), file))
	if err != nil {
		panic(err)
	}
	return difftest.NewKind(crd, version, funcs)
}

func readCRD(file string) (*apiextensionsv1.CustomResourceDefinition, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	return crd, yaml.Unmarshal(data, crd)
}
