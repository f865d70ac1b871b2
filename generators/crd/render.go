package crd

import (
	"encoding/json"
	"fmt"
	"runtime"

	"go.yaml.in/yaml/v2"
	"golang.org/x/sync/errgroup"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctcrd "sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/genall"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/upstream"
)

type file struct {
	name    string
	content []byte
}

func (g Generator) render(ctx *genall.GenerationContext, crds []*model.CRD) ([]file, error) {
	header, err := upstream.Header(ctx, g.HeaderFile, g.Year)
	if err != nil {
		return nil, err
	}

	apiVersions := g.CRDVersions
	if len(apiVersions) == 0 {
		apiVersions = []string{apiextensionsv1.SchemeGroupVersion.Version}
	}
	files := make([]file, len(crds)*len(apiVersions))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		definition, apiVersion := crds[i/len(apiVersions)].Definition, apiVersions[i%len(apiVersions)]
		name := definition.Spec.Group + "_" + definition.Spec.Names.Plural
		if i%len(apiVersions) > 0 {
			name += "." + apiVersion
		}
		group.Go(func() error {
			document, err := g.marshal(definition, apiVersion)
			files[i] = file{name + ".yaml", append([]byte(header+"---\n"), document...)}
			return err
		})
	}
	return files, group.Wait()
}

func (g Generator) marshal(definition *apiextensionsv1.CustomResourceDefinition, apiVersion string) ([]byte, error) {
	if apiVersion != apiextensionsv1.SchemeGroupVersion.Version {
		return nil, fmt.Errorf("crdVersions=%s is not supported; only v1 is", apiVersion)
	}
	// The round trip through the server's internal form normalises the schema.
	converted, err := ctcrd.AsVersion(*definition, schema.GroupVersion{Group: apiextensionsv1.GroupName, Version: apiVersion})
	if err != nil {
		return nil, err
	}
	definition = converted.(*apiextensionsv1.CustomResourceDefinition)
	if g.OmitToolVersion == nil || !*g.OmitToolVersion {
		metav1.SetMetaDataAnnotation(&definition.ObjectMeta, upstream.VersionAnnotation, upstream.Version)
	}

	encoded, err := json.Marshal(definition)
	if err != nil {
		return nil, err
	}
	object, err := decodeForYAML(encoded)
	if err != nil {
		return nil, err
	}
	delete(object, "status")
	if preserve := g.DeprecatedV1beta1CompatibilityPreserveUnknownFields; preserve != nil {
		object["spec"].(map[string]any)["preserveUnknownFields"] = *preserve
	}
	return yaml.Marshal(object)
}
