package webhook_test

import (
	"encoding/json"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	backupv1 "example.com/backup/api/v1"
	"example.com/backup/config/samples"
	"example.com/backup/webhook"
)

func TestValidator(t *testing.T) {
	scheme := runtime.NewScheme()
	if err := backupv1.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	handler := admission.WithValidator[*backupv1.Backup](scheme, webhook.Validator{
		Lookup: func(name string) (string, bool) { return "eu-1", name == "REGION" },
	})
	encode := func(change func(*backupv1.BackupSpec)) runtime.RawExtension {
		backup := samples.Backup()
		change(&backup.Spec)
		raw, err := json.Marshal(backup)
		if err != nil {
			t.Fatal(err)
		}
		return runtime.RawExtension{Raw: raw}
	}
	unchanged := func(*backupv1.BackupSpec) {}
	unknownTier := func(spec *backupv1.BackupSpec) { spec.Tier = "$(TIER)" }

	tests := map[string]struct {
		old, object func(*backupv1.BackupSpec)
		denial      string
	}{
		"valid":          {object: unchanged},
		"broken rule":    {object: func(spec *backupv1.BackupSpec) { spec.Retention.Keep = 45 }, denial: "cannot keep 45 dumps"},
		"unknown name":   {object: unknownTier, denial: "no variable is defined for $(TIER)"},
		"bad result":     {object: func(spec *backupv1.BackupSpec) { spec.Env[1].Value = "../etc" }, denial: "must not contain '..'"},
		"new database":   {old: unchanged, object: func(spec *backupv1.BackupSpec) { spec.Database = "users" }, denial: "is immutable"},
		"newly broken":   {old: unchanged, object: unknownTier, denial: "no variable is defined for $(TIER)"},
		"already broken": {old: unknownTier, object: unknownTier},
		"from a secret": {object: func(spec *backupv1.BackupSpec) {
			spec.Env[0] = corev1.EnvVar{Name: "TEAM", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{Key: "team"}}}
		}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			request := admissionv1.AdmissionRequest{Operation: admissionv1.Create, Object: encode(test.object)}
			if test.old != nil {
				request.Operation, request.OldObject = admissionv1.Update, encode(test.old)
			}
			response := handler.Handle(t.Context(), admission.Request{AdmissionRequest: request})
			if response.Allowed != (test.denial == "") || !strings.Contains(response.Result.Message, test.denial) {
				t.Errorf("allowed is %v with %q, want the denial %q", response.Allowed, response.Result.Message, test.denial)
			}
		})
	}
}
