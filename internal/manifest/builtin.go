package manifest

import (
	"reflect"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/kubernetes/scheme"
	baseversion "k8s.io/component-base/version"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

// builtinTypes returns the Go types of the kinds that every server knows.
var builtinTypes = sync.OnceValue(func() map[schema.GroupVersionKind]reflect.Type {
	s := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(scheme.AddToScheme, apiextensionsv1.AddToScheme, apiregistrationv1.AddToScheme)
	utilruntime.Must(builder.AddToScheme(s))
	types := map[schema.GroupVersionKind]reflect.Type{}
	for kind, t := range s.AllKnownTypes() {
		// A scheme also holds lists, options and events of a watch.
		if reflect.PointerTo(t).Implements(reflect.TypeFor[metav1.Object]()) {
			types[kind] = t
		}
	}
	return types
})

// removal says that a built-in type is no longer served, or returns "".
func removal(t reflect.Type) string {
	zero := reflect.New(t).Interface()
	lifecycle, ok := zero.(interface{ APILifecycleRemoved() (major, minor int) })
	if !ok {
		return ""
	}
	major, minor := lifecycle.APILifecycleRemoved()
	removed := version.MajorMinor(uint(major), uint(minor))
	if !version.MustParse(baseversion.DefaultKubeBinaryVersion).AtLeast(removed) {
		return ""
	}
	message := "this version of " + t.Name() + " is not served since Kubernetes " + removed.String()
	if successor, ok := zero.(interface {
		APILifecycleReplacement() schema.GroupVersionKind
	}); ok {
		message += "; use " + successor.APILifecycleReplacement().GroupVersion().String()
	}
	return message
}
