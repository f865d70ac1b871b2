package model

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

func newParser(ctx *genall.GenerationContext, opts Options) *crd.Parser {
	parser := &crd.Parser{
		Collector:                  ctx.Collector,
		Checker:                    ctx.Checker,
		IgnoreUnexportedFields:     opts.IgnoreUnexportedFields,
		AllowDangerousTypes:        opts.AllowDangerousTypes,
		GenerateEmbeddedObjectMeta: opts.GenerateEmbeddedObjectMeta,
	}
	crd.AddKnownTypes(parser)
	for _, root := range ctx.Roots {
		parser.NeedPackage(root)
	}
	return parser
}

// buildDefinitions has controller-tools build a CRD for each kind in the roots.
func buildDefinitions(parser *crd.Parser, roots []*loader.Package, opts Options) []*apiextensionsv1.CustomResourceDefinition {
	metav1 := crd.FindMetav1(roots)
	if metav1 == nil {
		return nil
	}
	kinds := slices.DeleteFunc(crd.FindKubeKinds(parser, metav1), func(kind schema.GroupKind) bool {
		return isConfig(parser, roots, kind)
	})
	var definitions []*apiextensionsv1.CustomResourceDefinition
	for _, kind := range kinds {
		parser.NeedCRDFor(kind, opts.MaxDescLen)
		if definition, built := parser.CustomResourceDefinitions[kind]; built {
			crd.FixTopLevelMetadata(definition)
			definitions = append(definitions, &definition)
		}
	}
	return definitions
}

func isConfig(parser *crd.Parser, roots []*loader.Package, kind schema.GroupKind) bool {
	return slices.ContainsFunc(roots, func(root *loader.Package) bool {
		info := parser.LookupType(root, kind.Kind)
		return info != nil && parser.GroupVersions[root].Group == kind.Group && info.Markers.Get(configMarker) != nil
	})
}
