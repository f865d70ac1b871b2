package server

import (
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"
)

// Decode returns a copy of obj as the server holds it after reading a request:
// pruned, without nulls that the schema does not allow, with well-formed
// metadata, and defaulted. obj holds what k8s.io/apimachinery/pkg/util/json
// decodes to. An error means that the server would answer Bad Request.
func (r *Resource) Decode(obj map[string]any) (map[string]any, error) {
	decoded := runtime.DeepCopyJSON(obj)
	if decoded == nil {
		decoded = map[string]any{}
	}
	pruning.Prune(decoded, r.structural, true)
	defaulting.PruneNonNullableNullsWithoutDefaults(decoded, r.structural)
	if err := objectmeta.Coerce(nil, decoded, r.structural, true, false); err != nil {
		return nil, err
	}
	defaulting.Default(decoded, r.structural)
	return decoded, nil
}
