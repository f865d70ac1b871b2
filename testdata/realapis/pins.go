//go:build pins

// Package realapis tests crdwright on three public APIs. It is a module of its
// own, so that their dependencies stay out of crdwright's.
package realapis

// The tests name these packages only on command lines and in generated code,
// so without the imports "go mod tidy" would drop them.
import (
	_ "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	_ "sigs.k8s.io/cluster-api/api/core/v1beta2"
	_ "sigs.k8s.io/gateway-api/apis/v1"

	_ "github.com/crdwright/crdwright/internal/diagnostic"
	_ "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	_ "k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	_ "sigs.k8s.io/controller-runtime/pkg/envtest"
)
