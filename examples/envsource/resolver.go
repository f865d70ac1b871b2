// Package envsource reads the valueFrom of environment variables from Secrets
// and ConfigMaps. It is meant to be copied.
package envsource

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Resolver returns a ResolveEnvVar function for the objects of one namespace,
// which must be the namespace of the object being expanded. As in a Pod, a
// missing object or key is an error unless the reference is optional.
//
// Its errors name objects and keys, and never hold a value.
func Resolver(ctx context.Context, reader client.Reader, namespace string) func(*field.Path, *corev1.EnvVar) (string, bool, error) {
	return func(_ *field.Path, entry *corev1.EnvVar) (string, bool, error) {
		if ref := entry.ValueFrom.SecretKeyRef; ref != nil {
			var secret corev1.Secret
			err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: ref.Name}, &secret)
			value, found := secret.Data[ref.Key]
			return string(value), found, failure(err, found, ref.Optional, "Secret "+ref.Name, ref.Key)
		}
		if ref := entry.ValueFrom.ConfigMapKeyRef; ref != nil {
			var configMap corev1.ConfigMap
			err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: ref.Name}, &configMap)
			value, found := configMap.Data[ref.Key]
			return value, found, failure(err, found, ref.Optional, "ConfigMap "+ref.Name, ref.Key)
		}
		return "", false, errors.New("valueFrom must have secretKeyRef or configMapKeyRef")
	}
}

// failure returns the error, if any, that the outcome of reading a key amounts to.
func failure(err error, found bool, optional *bool, object, key string) error {
	switch {
	case found, ptr.Deref(optional, false) && (err == nil || apierrors.IsNotFound(err)):
		return nil
	case err != nil:
		return fmt.Errorf("reading %s: %w", object, err)
	}
	return fmt.Errorf("%s has no key %q", object, key)
}
