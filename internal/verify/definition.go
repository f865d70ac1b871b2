package verify

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"

	"github.com/crdwright/crdwright/internal/model"
)

var (
	versionPath = regexp.MustCompile(`^spec\.versions\[(\d+)\]\.(.*)$`)
	// indexedPath splits a path into its first name, its index and the rest.
	indexedPath = regexp.MustCompile(`^([\w-]*)(?:\[(\d+)\])?\.?(.*)$`)
	// syntaxExample ends the server's description of a malformed name.
	syntaxExample = regexp.MustCompile(` ?\(e\.g\. .*?regex used for validation is '[^']*'\)`)
)

// partOfDefinition returns the versions that a refusal's path concerns, and the
// path within them. The server hoists what all versions share into spec.
func partOfDefinition(resource *model.CRD, path string) (kinds []*model.Kind, part string) {
	if match := versionPath.FindStringSubmatch(path); match != nil {
		i, _ := strconv.Atoi(match[1])
		return resource.Kinds[i : i+1], match[2]
	}
	return resource.Kinds, strings.TrimPrefix(path, "spec.")
}

func isSchemaPart(part string) bool {
	return strings.HasPrefix(part, "validation") || strings.HasPrefix(part, "schema")
}

func splitPath(path string) (name string, index int, rest string) {
	match := indexedPath.FindStringSubmatch(path)
	if match == nil {
		return "", 0, path
	}
	index, _ = strconv.Atoi(match[2])
	return match[1], index, match[3]
}

// serverText returns a refusal without its path.
func serverText(refusal *field.Error) string {
	return syntaxExample.ReplaceAllString(refusal.ErrorBody(), "")
}

// definitionFindings explains a refusal of anything but a schema.
func definitionFindings(kind *model.Kind, part string, refusal *field.Error) []finding {
	f := finding{pos: kind.Pos(), cause: part + ": " + serverText(refusal)}
	switch name, index, rest := splitPath(part); name {
	case "status", "version":
		return nil // These are copies of other parts.
	case "metadata":
		return metadataFindings(kind, rest, refusal)
	case "group":
		f.pos, f.remedy = packageMarkerPos(kind, "groupName"), "write a domain name such as +groupName=widgets.example.com above the package clause, or +kubebuilder:skip if the package is no API"
	case "name":
		if kind.Group == "" && kind.Version == "" {
			return nil // Without +groupName, controller-tools reads no version either.
		}
		f.pos, f.cause = packageMarkerPos(kind, "versionName"), "version: "+serverText(refusal)
		f.remedy = "the version is the package's name unless +versionName sets it"
	case "names", "scope":
		return nameFindings(kind, f, refusal)
	case "versions":
		return versionFindings(kind, refusal)
	case "deprecationWarning":
		f.pos = markerPos(kind.Root, named("deprecatedversion"))
		f.cause = "warning " + refusal.Detail
	case "subresources":
		argument := strings.NewReplacer("scale.", "", "labelSelector", "selector", "Replicas", "", "Path", "path").Replace(rest)
		f.pos, f.cause = markerPos(kind.Root, named("scale")), argument+": "+serverText(refusal)
	case "additionalPrinterColumns":
		f.pos, f.cause = nthMarkerPos(kind, "printcolumn", index), "printer column "+rest+": "+serverText(refusal)
	case "selectableFields":
		f.cause = "selectable field: " + serverText(refusal)
		switch path := kind.Spec().SelectableFields[index].JSONPath; {
		case refusal.Type == field.ErrorTypeTooMany:
			index = len(kind.Spec().SelectableFields) - 1
		case strings.HasPrefix(path, ".metadata"):
			f.remedy = "remove it: name and namespace can always be selected, and the rest of metadata never"
		case strings.Contains(refusal.Detail, "invalid path"):
			f.remedy = pathRemedy(kind.Root, path)
		}
		f.pos = nthMarkerPos(kind, "selectablefield", index)
	}
	return []finding{f}
}

func nthMarkerPos(kind *model.Kind, word string, n int) token.Position {
	for _, marker := range kind.Root.Markers() {
		if named(word)(marker) {
			if n == 0 {
				return marker.Pos
			}
			n--
		}
	}
	return kind.Pos()
}

// packageMarkerPos falls back on the kind for a package without the marker.
func packageMarkerPos(kind *model.Kind, name string) token.Position {
	for _, file := range kind.Package.Syntax {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if before, _, ok := strings.Cut(comment.Text, "+"+name+"="); ok && strings.TrimSpace(before) == "//" {
					return kind.Package.Fset.Position(comment.Pos() + token.Pos(len(before)))
				}
			}
		}
	}
	return kind.Pos()
}

// blame places f at the marker of kind that matches. The versions of a CRD share
// their names and metadata, so kind is to blame by default only if no version has one.
func blame(kind *model.Kind, f finding, matches func(model.Marker) bool) []finding {
	if marker, ok := findMarker(kind.Root, matches); ok {
		f.pos = marker.Pos
		return []finding{f}
	}
	if kind != kind.CRD.Kinds[0] || slices.ContainsFunc(kind.CRD.Kinds, func(other *model.Kind) bool {
		_, ok := findMarker(other.Root, matches)
		return ok
	}) {
		return nil
	}
	return []finding{f}
}

func nameFindings(kind *model.Kind, f finding, refusal *field.Error) []finding {
	value := fmt.Sprint(refusal.BadValue)
	names := kind.CRD.Definition.Spec.Names
	if strings.Contains(refusal.Detail, "mixed case") {
		if value == names.ListKind && len(value) <= maxNameLength {
			return nil // The kind itself is refused.
		}
		f.remedy = "rename the type"
	}
	matches := func(marker model.Marker) bool {
		resource, ok := marker.Value.(crdmarkers.Resource)
		return ok && slices.Contains(slices.Concat([]string{resource.Path, resource.Singular, resource.Scope}, resource.ShortName, resource.Categories), value)
	}
	if _, written := findMarker(kind.Root, matches); !written && f.remedy == "" {
		if strings.Contains(names.Kind, "_") {
			return nil // The name is derived from a kind that is refused.
		}
		f.remedy = "set it with +kubebuilder:resource:path=PLURAL,singular=SINGULAR"
	}
	return blame(kind, f, matches)
}

const maxNameLength = 63

func lacksApproval(refusal *field.Error) bool {
	return refusal.Type == field.ErrorTypeRequired && strings.Contains(refusal.Field, apiextensionsv1.KubeAPIApprovedAnnotation)
}

func metadataFindings(kind *model.Kind, part string, refusal *field.Error) []finding {
	f := finding{pos: kind.Pos(), cause: "the CRD's " + part + ": " + serverText(refusal)}
	value, _ := refusal.BadValue.(string)
	switch {
	case part == "name" && !strings.Contains(refusal.Detail, "no more than"):
		return nil // The plural or the group is refused too.
	case lacksApproval(refusal):
		f.warning = apiApproval
		f.cause = "the server needs the annotation " + apiextensionsv1.KubeAPIApprovedAnnotation + " on each CRD in the group " + kind.Group
		f.remedy = `add it before the CRD is installed, or with +kubebuilder:metadata:annotations="` + apiextensionsv1.KubeAPIApprovedAnnotation + `=URL"`
		f.pos = packageMarkerPos(kind, "groupName")
		return []finding{f}
	}
	return blame(kind, f, func(marker model.Marker) bool {
		return named("metadata")(marker) && strings.Contains(marker.Text, value) && strings.Contains(marker.Text, strings.SplitN(part, "[", 2)[0])
	})
}

func versionFindings(kind *model.Kind, refusal *field.Error) []finding {
	var stored []*model.Kind
	for _, version := range kind.CRD.Kinds {
		if version.Spec().Storage {
			stored = append(stored, version)
		}
	}
	f := finding{pos: kind.Pos(), cause: kind.Name + " " + refusal.Detail}
	switch {
	case !strings.Contains(refusal.Detail, "storage"):
		f.remedy = "give each package of the group its own +versionName"
		if kind == kind.CRD.Kinds[0] {
			return []finding{f}
		}
	case slices.Index(stored, kind) > 0: // controller-tools reports a kind with none.
		f.pos = markerPos(kind.Root, named("storageversion"))
		f.remedy = "keep +kubebuilder:storageversion on one version only, such as " + stored[0].Version
		return []finding{f}
	}
	return nil
}
