package cli

import (
	"errors"
	"fmt"
	"io"
	"path"
	"runtime/debug"
	"slices"
)

// upstreamModules are those whose versions decide what gen writes and refuses.
var upstreamModules = []string{"sigs.k8s.io/controller-tools", "k8s.io/apiextensions-apiserver", "github.com/google/cel-go"}

func printVersion(w io.Writer) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary was built without version information")
	}
	text := fmt.Sprintf("crdwright %s\n", info.Main.Version)
	for _, module := range slices.Backward(info.Deps) {
		if slices.Contains(upstreamModules, module.Path) {
			text += fmt.Sprintf("%s %s\n", path.Base(module.Path), module.Version)
		}
	}
	_, err := io.WriteString(w, text)
	return err
}
