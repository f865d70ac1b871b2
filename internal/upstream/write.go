package upstream

import (
	"errors"

	"sigs.k8s.io/controller-tools/pkg/genall"
)

// WriteFile writes an artifact that belongs to no package.
func WriteFile(rule genall.OutputRule, name string, content []byte) error {
	file, err := rule.Open(nil, name)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
