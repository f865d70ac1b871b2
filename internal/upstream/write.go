package upstream

import (
	"errors"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

// WriteFile writes an artifact. pkg is nil for one that belongs to no package.
func WriteFile(rule genall.OutputRule, pkg *loader.Package, name string, content []byte) error {
	file, err := rule.Open(pkg, name)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// Header returns the text of a headerFile option, with the year filled in.
func Header(ctx *genall.GenerationContext, file, year string) (string, error) {
	if file == "" {
		return "", nil
	}
	text, err := ctx.ReadFile(file)
	return strings.ReplaceAll(string(text), " YEAR", " "+year), err
}
