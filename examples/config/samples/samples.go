// Package samples holds a manifest for the example's program and tests.
package samples

import (
	_ "embed"

	"sigs.k8s.io/yaml"

	backupv1 "example.com/backup/api/v1"
)

//go:embed backup.yaml
var manifest []byte

// Backup returns a valid Backup whose templates need REGION from outside.
func Backup() *backupv1.Backup {
	var backup backupv1.Backup
	if err := yaml.UnmarshalStrict(manifest, &backup); err != nil {
		panic(err) // The manifest is part of the program.
	}
	backup.Namespace = "default"
	return &backup
}
