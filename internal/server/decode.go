package server

import (
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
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
	if malformed := r.decodeInPlace(decoded).malformed; malformed != nil {
		return nil, malformed
	}
	return decoded, nil
}

// losses are what decoding drops from an object.
type losses struct {
	unknown, unknownMetadata []string
	// malformed is the first field of a type or of metadata that does not decode.
	malformed *field.Error
}

func (r *Resource) decodeInPlace(obj map[string]any) (l losses) {
	l.unknown = pruning.PruneWithOptions(obj, r.structural, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(obj, r.structural)
	l.malformed, l.unknownMetadata = objectmeta.CoerceWithOptions(nil, obj, r.structural, true, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if l.malformed != nil {
		// With malformed fields dropped, nothing is left that could fail.
		_ = objectmeta.Coerce(nil, obj, r.structural, true, true)
	}
	defaulting.Default(obj, r.structural)
	return l
}
