// Package webhook rejects at admission the Backups that could never be expanded,
// which the CRD alone cannot tell. Register it with
//
//	ctrl.NewWebhookManagedBy(mgr, &backupv1.Backup{}).WithValidator(webhook.Validator{}).Complete()
package webhook

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	backupv1 "example.com/backup/api/v1"
)

// Validator validates Backups. It repeats the CRD's checks, so that it is also
// right on a cluster whose CRD is older than the operator.
type Validator struct {
	// Lookup gives the variables that the operator adds to a Backup's own.
	Lookup func(name string) (string, bool)
}

// ValidateCreate implements admission.Validator.
func (v Validator) ValidateCreate(_ context.Context, backup *backupv1.Backup) (admission.Warnings, error) {
	errs := backupv1.ValidateBackup(backup)
	if len(errs) == 0 {
		errs = v.tryExpansion(backup)
	}
	return nil, invalid(backup, errs)
}

// ValidateUpdate implements admission.Validator.
func (v Validator) ValidateUpdate(_ context.Context, old, backup *backupv1.Backup) (admission.Warnings, error) {
	errs := backupv1.ValidateBackupUpdate(old, backup)
	// A spec that no longer expands must not keep a finalizer from being removed.
	if len(errs) == 0 && !equality.Semantic.DeepEqual(old.Spec, backup.Spec) {
		errs = v.tryExpansion(backup)
	}
	return nil, invalid(backup, errs)
}

// ValidateDelete implements admission.Validator.
func (Validator) ValidateDelete(context.Context, *backupv1.Backup) (admission.Warnings, error) {
	return nil, nil
}

// tryExpansion leaves a Backup with valueFrom to the controller, since its
// Secrets and ConfigMaps may be created after it.
func (v Validator) tryExpansion(backup *backupv1.Backup) field.ErrorList {
	if slices.ContainsFunc(backup.Spec.Env, func(entry corev1.EnvVar) bool { return entry.ValueFrom != nil }) {
		return nil
	}
	_, errs := backupv1.ExpandBackup(backup, backupv1.BackupExpandOptions{Lookup: v.Lookup})
	return errs
}

func invalid(backup *backupv1.Backup, errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	return apierrors.NewInvalid(backupv1.BackupKind, backup.Name, errs)
}
