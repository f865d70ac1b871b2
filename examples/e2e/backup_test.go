//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	backupv1 "example.com/backup/api/v1"
	"example.com/backup/config/samples"
	"example.com/backup/envsource"
)

func TestBackupOnARealServer(t *testing.T) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Fatal("KUBEBUILDER_ASSETS must name a directory with etcd and kube-apiserver; make test-e2e sets it")
	}
	environment := &envtest.Environment{UseExistingCluster: new(false), CRDDirectoryPaths: []string{"../config/crd"}, ErrorIfCRDPathMissing: true}
	config, err := environment.Start()
	t.Cleanup(func() { must(t, environment.Stop()) })
	must(t, err)
	scheme := runtime.NewScheme()
	must(t, errors.Join(corev1.AddToScheme(scheme), backupv1.AddToScheme(scheme)))
	c, err := client.New(config, client.Options{Scheme: scheme})
	must(t, err)

	t.Run("Expand", func(t *testing.T) { expandStoredTemplates(t, c) })
	t.Run("Validate", func(t *testing.T) { compareAnswers(t, c) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expandStoredTemplates(t *testing.T, c client.Client) {
	ctx, meta := t.Context(), metav1.ObjectMeta{Namespace: "default", Name: "db"}
	secret := &corev1.Secret{ObjectMeta: meta, StringData: map[string]string{"password": "pa$$word", "dir": "orders"}}
	must(t, c.Create(ctx, secret))
	must(t, c.Create(ctx, &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"team": "billing"}}))

	backup, db := samples.Backup(), corev1.LocalObjectReference{Name: "db"}
	backup.Name = "stored"
	backup.Spec.Env = []corev1.EnvVar{
		{Name: "TEAM", ValueFrom: &corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{LocalObjectReference: db, Key: "team"}}},
		{Name: "DIR", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: db, Key: "dir"}}},
		{Name: "PASSWORD", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: db, Key: "password"}}},
		{Name: "URL", Value: "postgres://$(TEAM):$(PASSWORD)@pg"},
	}
	backup.Spec.Args = []string{"$(URL)"}
	must(t, c.Create(ctx, backup))

	var stored backupv1.Backup
	must(t, c.Get(ctx, client.ObjectKeyFromObject(backup), &stored))
	if stored.Spec.Bucket != "$(TEAM)-backups" {
		t.Errorf("the stored bucket is %q", stored.Spec.Bucket)
	}
	opts := backupv1.BackupExpandOptions{ResolveEnvVar: envsource.Resolver(ctx, c, stored.Namespace)}
	expanded, errs := backupv1.ExpandBackup(&stored, opts)
	must(t, errs.ToAggregate())
	got := []string{expanded.Spec.Bucket, expanded.Spec.SubPath, expanded.Spec.SubPathExpr, expanded.Spec.Args[0]}
	if want := []string{"billing-backups", "dumps/orders", "", "postgres://billing:pa$$word@pg"}; !slices.Equal(got, want) {
		t.Errorf("expanded to %q, want %q", got, want)
	}

	secret.Data["dir"] = []byte("../../etc")
	must(t, c.Update(ctx, secret))
	_, errs = backupv1.ExpandBackup(&stored, opts)
	if want := `[spec.subPathExpr: Invalid value: "dumps/$(DIR)": must not contain '..' (after expansion)]`; fmt.Sprint(errs) != want {
		t.Errorf("got %v, want %s", errs, want)
	}
}

func compareAnswers(t *testing.T, c client.Client) {
	stored := samples.Backup()
	must(t, c.Create(t.Context(), stored))
	tests := map[string]struct {
		change func(*backupv1.BackupSpec)
		valid  bool
	}{
		"templates":          {func(spec *backupv1.BackupSpec) { spec.Bucket, spec.Tier = "$(A)_$$", "$(B)" }, true},
		"literals":           {func(spec *backupv1.BackupSpec) { spec.Bucket, spec.Tier = "dumps", "Archive" }, true},
		"bad literal":        {func(spec *backupv1.BackupSpec) { spec.Bucket = "Not_Lower" }, false},
		"unclosed reference": {func(spec *backupv1.BackupSpec) { spec.Bucket = "$(TEAM" }, false},
		"long template":      {func(spec *backupv1.BackupSpec) { spec.Bucket = "$(A)" + strings.Repeat("a", 60) }, false},
		"outside the enum":   {func(spec *backupv1.BackupSpec) { spec.Tier = "Hot" }, false},
		"both paths":         {func(spec *backupv1.BackupSpec) { spec.SubPath = "dumps" }, false},
		"own rule":           {func(spec *backupv1.BackupSpec) { spec.SubPath, spec.SubPathExpr = "../etc", "" }, false},
		"message expression": {func(spec *backupv1.BackupSpec) { spec.Retention.Keep = 45 }, false},
		"no database":        {func(spec *backupv1.BackupSpec) { spec.Database = "" }, false},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			created, updated := samples.Backup(), stored.DeepCopy()
			created.Name = "other"
			test.change(&created.Spec)
			test.change(&updated.Spec)
			createErrs, updateErrs := backupv1.ValidateBackup(created), backupv1.ValidateBackupUpdate(stored, updated)
			if (len(createErrs) == 0) != test.valid {
				t.Errorf("valid should be %v, but the errors are %v", test.valid, createErrs)
			}
			sameAnswer(t, createErrs, c.Create(t.Context(), created, client.DryRunAll))
			sameAnswer(t, updateErrs, c.Update(t.Context(), updated, client.DryRunAll))
		})
	}
}

// sameAnswer compares the field, type and detail of each error.
func sameAnswer(t *testing.T, ours field.ErrorList, answer error) {
	t.Helper()
	var refusal *apierrors.StatusError
	var theirs []metav1.StatusCause
	if errors.As(answer, &refusal) && apierrors.IsInvalid(refusal) {
		theirs = refusal.ErrStatus.Details.Causes
	} else {
		must(t, answer)
	}
	got, want := sorted(apierrors.NewInvalid(backupv1.BackupKind, "", ours).ErrStatus.Details.Causes), sorted(theirs)
	if !slices.Equal(got, want) {
		t.Errorf("generated code says\n%s\nand the server\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// shownValue is no part of a verdict: for a failed rule, some servers show the value's type instead.
var shownValue = regexp.MustCompile(`^Invalid value: ("[^"]*": )?`)

func sorted(causes []metav1.StatusCause) []string {
	var lines []string
	for _, cause := range causes {
		cause.Message = shownValue.ReplaceAllString(cause.Message, "")
		lines = append(lines, fmt.Sprint(cause))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
