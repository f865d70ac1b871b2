// Command demo validates and expands a Backup with the generated code alone.
package main

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	backupv1 "example.com/backup/api/v1"
	"example.com/backup/config/samples"
)

func main() {
	backup := samples.Backup()
	backup.Spec.Retention.Keep = 45
	report("A Backup that keeps 45 dumps", backupv1.ValidateBackup(backup))

	backup = samples.Backup()
	report("The sample Backup", backupv1.ValidateBackup(backup))
	expandIn("eu-1", backup)
	expandIn("../../etc", backup)
}

func expandIn(region string, backup *backupv1.Backup) {
	expanded, errs := backupv1.ExpandBackup(backup, backupv1.BackupExpandOptions{
		Lookup: func(name string) (string, bool) { return region, name == "REGION" },
	})
	report("Its expansion with REGION="+region, errs)
	if expanded != nil {
		fmt.Printf("  bucket:  %s -> %s\n", backup.Spec.Bucket, expanded.Spec.Bucket)
		fmt.Printf("  subPath: %s -> %s\n", backup.Spec.SubPathExpr, expanded.Spec.SubPath)
		fmt.Printf("  args:    %s -> %s\n", backup.Spec.Args, expanded.Spec.Args)
	}
}

func report(subject string, errs field.ErrorList) {
	if len(errs) == 0 {
		fmt.Println(subject, "is valid.")
		return
	}
	fmt.Println(subject, "is rejected:")
	for _, err := range errs {
		fmt.Println(" ", err)
	}
}
