package v1_test

import (
	"testing"

	backupv1 "example.com/backup/api/v1"
	"example.com/backup/config/samples"
)

// BenchmarkExpand sets Expand beside the copy and the checks that it cannot do without.
func BenchmarkExpand(b *testing.B) {
	backup := samples.Backup()
	b.Run("DeepCopyAndValidate", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if errs := backupv1.ValidateBackup(backup.DeepCopy()); errs != nil {
				b.Fatal(errs)
			}
		}
	})
	b.Run("Expand", func(b *testing.B) {
		opts := backupv1.BackupExpandOptions{Lookup: func(name string) (string, bool) { return "eu-1", name == "REGION" }}
		b.ReportAllocs()
		for b.Loop() {
			if _, errs := backupv1.ExpandBackup(backup, opts); errs != nil {
				b.Fatal(errs)
			}
		}
	})
}
