package envsource_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	backupv1 "example.com/backup/api/v1"
	"example.com/backup/config/samples"
	"example.com/backup/envsource"
)

func secretKey(name, key string, optional bool) corev1.EnvVarSource {
	return corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{
		LocalObjectReference: corev1.LocalObjectReference{Name: name}, Key: key, Optional: &optional,
	}}
}

func TestResolver(t *testing.T) {
	reader := interceptor.NewClient(fake.NewClientBuilder().WithObjects(
		&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "db"}, Data: map[string][]byte{"password": []byte("pa$$word")}},
		&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "other", Name: "foreign"}, Data: map[string][]byte{"password": []byte("theirs")}},
		&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "db"}, Data: map[string]string{"host": "pg"}},
	).Build(), interceptor.Funcs{
		Get: func(ctx context.Context, c client.WithWatch, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
			if key.Name == "unreachable" {
				return errors.New("timed out")
			}
			return c.Get(ctx, key, obj, opts...)
		},
	})
	const failed = "[spec.env[2]: Internal error: "
	tests := map[string]struct {
		from corev1.EnvVarSource
		want string
	}{
		"secret": {secretKey("db", "password", false), "pa$$word"},
		"config map": {corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: "db"}, Key: "host",
		}}, "pg"},
		"optional key":            {secretKey("db", "absent", true), "$(VALUE)"},
		"optional secret":         {secretKey("absent", "password", true), "$(VALUE)"},
		"missing key":             {secretKey("db", "absent", false), failed + `Secret db has no key "absent"]`},
		"another namespace":       {secretKey("foreign", "password", false), failed + `reading Secret foreign: secrets "foreign" not found]`},
		"optional but unreadable": {secretKey("unreachable", "password", true), failed + "reading Secret unreachable: timed out]"},
		"a field of a pod":        {corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{}}, failed + "valueFrom must have secretKeyRef or configMapKeyRef]"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			backup := samples.Backup()
			backup.Spec.Env = append(backup.Spec.Env, corev1.EnvVar{Name: "VALUE", ValueFrom: &test.from})
			backup.Spec.Args = []string{"$(VALUE)"}
			expanded, errs := backupv1.ExpandBackup(backup, backupv1.BackupExpandOptions{
				ResolveEnvVar: envsource.Resolver(t.Context(), reader, backup.Namespace),
			})
			got := fmt.Sprint(errs)
			if len(errs) == 0 {
				got = expanded.Spec.Args[0]
			}
			if got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
