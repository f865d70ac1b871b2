// Package fakecluster gives unit tests a fake client that defaults and rejects
// Backups as a cluster would. Server-side apply and unstructured objects are not checked.
package fakecluster

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	backupv1 "example.com/backup/api/v1"
)

// NewClient returns a client that holds objects, which are not checked.
func NewClient(scheme *runtime.Scheme, objects ...client.Object) client.WithWatch {
	return interceptor.NewClient(newUnchecked(scheme, objects...), interceptor.Funcs{
		Create: func(ctx context.Context, c client.WithWatch, obj client.Object, opts ...client.CreateOption) error {
			if backup, ok := obj.(*backupv1.Backup); ok {
				if errs := backupv1.ValidateBackup(backup); len(errs) > 0 {
					return apierrors.NewInvalid(backupv1.BackupKind, backup.Name, errs)
				}
				backupv1.DefaultBackup(backup)
			}
			return c.Create(ctx, obj, opts...)
		},
		Update: func(ctx context.Context, c client.WithWatch, obj client.Object, opts ...client.UpdateOption) error {
			return change(ctx, c, obj, backupv1.ValidateBackupUpdate, func(c client.Client, obj client.Object) error {
				return c.Update(ctx, obj, opts...)
			})
		},
		Patch: func(ctx context.Context, c client.WithWatch, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
			return change(ctx, c, obj, backupv1.ValidateBackupUpdate, func(c client.Client, obj client.Object) error {
				return c.Patch(ctx, obj, patch, opts...)
			})
		},
		SubResourceUpdate: func(ctx context.Context, c client.Client, name string, obj client.Object, opts ...client.SubResourceUpdateOption) error {
			return change(ctx, c, obj, backupv1.ValidateBackupStatusUpdate, func(c client.Client, obj client.Object) error {
				return c.SubResource(name).Update(ctx, obj, opts...)
			})
		},
		SubResourcePatch: func(ctx context.Context, c client.Client, name string, obj client.Object, patch client.Patch, opts ...client.SubResourcePatchOption) error {
			return change(ctx, c, obj, backupv1.ValidateBackupStatusUpdate, func(c client.Client, obj client.Object) error {
				return c.SubResource(name).Patch(ctx, obj, patch, opts...)
			})
		},
		Get: func(ctx context.Context, c client.WithWatch, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
			err := c.Get(ctx, key, obj, opts...)
			if backup, ok := obj.(*backupv1.Backup); ok && err == nil {
				backupv1.DefaultBackup(backup) // The server also defaults what it reads from storage.
			}
			return err
		},
		List: func(ctx context.Context, c client.WithWatch, list client.ObjectList, opts ...client.ListOption) error {
			err := c.List(ctx, list, opts...)
			if backups, ok := list.(*backupv1.BackupList); ok {
				for i := range backups.Items {
					backupv1.DefaultBackup(&backups.Items[i])
				}
			}
			return err
		},
	})
}

func newUnchecked(scheme *runtime.Scheme, objects ...client.Object) client.WithWatch {
	return fake.NewClientBuilder().WithScheme(scheme).WithStatusSubresource(&backupv1.Backup{}).WithObjects(objects...).Build()
}

// change makes a write if its outcome is valid. It learns the outcome, of a patch
// for one, by first making the write in a scratch client.
func change(ctx context.Context, c client.Client, obj client.Object,
	validate func(old, obj *backupv1.Backup) field.ErrorList, write func(client.Client, client.Object) error,
) error {
	backup, ok := obj.(*backupv1.Backup)
	if !ok {
		return write(c, obj)
	}
	var old backupv1.Backup
	if err := c.Get(ctx, client.ObjectKeyFromObject(backup), &old); err != nil {
		return err
	}
	outcome := backup.DeepCopy()
	if err := write(newUnchecked(c.Scheme(), old.DeepCopy()), outcome); err != nil {
		return err
	}
	if errs := validate(&old, outcome); len(errs) > 0 {
		return apierrors.NewInvalid(backupv1.BackupKind, backup.Name, errs)
	}
	if err := write(c, backup); err != nil {
		return err
	}
	backupv1.DefaultBackup(backup)
	return nil
}
