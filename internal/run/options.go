package run

import (
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/verify"
)

// Options are the settings of a run. They come from the flags and from the
// options of crd, and may change until the model is first asked for.
type Options struct {
	Model  model.Options
	Verify verify.Options
	// KnownMarkers are the markers of all generators, selected or not. Without
	// them, markers are not checked for spelling.
	KnownMarkers *markers.Registry
}

// CRDOptions is what crd.Generator converts to, as its package imports this one.
type CRDOptions struct {
	IgnoreUnexportedFields                              *bool
	AllowDangerousTypes                                 *bool
	MaxDescLen                                          *int
	CRDVersions                                         []string
	GenerateEmbeddedObjectMeta                          *bool
	HeaderFile, Year                                    string
	DeprecatedV1beta1CompatibilityPreserveUnknownFields *bool
	OmitToolVersion                                     *bool
	Verify                                              *bool
}

// UseCRD applies the options of crd that all generators of a run share.
func (o *Options) UseCRD(crd CRDOptions) {
	o.Model = model.Options{
		IgnoreUnexportedFields:     ptr.Deref(crd.IgnoreUnexportedFields, false),
		AllowDangerousTypes:        ptr.Deref(crd.AllowDangerousTypes, false),
		GenerateEmbeddedObjectMeta: ptr.Deref(crd.GenerateEmbeddedObjectMeta, false),
		MaxDescLen:                 crd.MaxDescLen,
	}
	o.Verify.Lenient = !ptr.Deref(crd.Verify, true)
}
