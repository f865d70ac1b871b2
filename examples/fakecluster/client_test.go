package fakecluster_test

import (
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	backupv1 "example.com/backup/api/v1"
	"example.com/backup/config/samples"
	"example.com/backup/fakecluster"
)

func TestClientRejectsWhatAClusterWould(t *testing.T) {
	scheme := runtime.NewScheme()
	if err := backupv1.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	c, ctx := fakecluster.NewClient(scheme), t.Context()
	accepted := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	rejected := func(err error, want string) {
		t.Helper()
		if !apierrors.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it invalid with %q", err, want)
		}
	}
	merge := func(patch string) client.Patch { return client.RawPatch(types.MergePatchType, []byte(patch)) }

	backup := samples.Backup()
	backup.Spec.Retention.Keep = 45
	rejected(c.Create(ctx, backup), "cannot keep 45 dumps, as the limit is 30")
	backup.Spec.Retention.Keep = 7
	accepted(c.Create(ctx, backup))

	renamed := backup.DeepCopy()
	renamed.Spec.Database = "users"
	rejected(c.Update(ctx, renamed), "is immutable")
	backup.Spec.Tier = ""
	accepted(c.Update(ctx, backup))
	var list backupv1.BackupList
	accepted(c.List(ctx, &list))
	if backup.Spec.Tier != "Standard" || list.Items[0].Spec.Tier != "Standard" {
		t.Errorf("the update gave the tier %q and the list %q, want the default", backup.Spec.Tier, list.Items[0].Spec.Tier)
	}

	rejected(c.Patch(ctx, backup, merge(`{"spec": {"subPath": "dumps"}}`)), "subPath and subPathExpr are mutually exclusive")
	accepted(c.Patch(ctx, backup, merge(`{"spec": {"bucket": "archive"}}`)))

	backup.Status.Phase = "Lost"
	rejected(c.Status().Update(ctx, backup), `Unsupported value: "Lost"`)
	rejected(c.Status().Patch(ctx, backup, merge(`{"status": {"phase": "Gone"}}`)), `Unsupported value: "Gone"`)
	backup.Status.Phase = "Running"
	accepted(c.Status().Update(ctx, backup))

	var stored backupv1.Backup
	accepted(c.Get(ctx, client.ObjectKeyFromObject(backup), &stored))
	if spec := stored.Spec; spec.Database != "orders" || spec.SubPath != "" || spec.Bucket != "archive" || spec.Tier != "Standard" || stored.Status.Phase != "Running" {
		t.Errorf("stored %+v", stored)
	}
}
