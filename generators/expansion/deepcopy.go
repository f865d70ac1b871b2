package expansion

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/load"
	"github.com/crdwright/crdwright/internal/model"
)

const (
	generateMarker       = "kubebuilder:object:generate"
	legacyGenerateMarker = "k8s:deepcopy-gen"
)

// checkDeepCopy warns if the kind will have no DeepCopy of its own after this
// run, so that Expand will not compile. It is no error, as object may run next.
func checkDeepCopy(collector *markers.Collector, kind *model.Kind, diagnostics *diagnostic.List) {
	files := slices.Concat(kind.Package.GoFiles, kind.Package.IgnoredFiles)
	remedy := "add the generator object to the command line, or run it next"
	// A generator's markers are registered only if it runs.
	if collector.Lookup("+"+generateMarker+"=true", markers.DescribesPackage) != nil {
		if objectCopies(collector, kind) {
			return
		}
		files = slices.DeleteFunc(files, func(path string) bool { return filepath.Base(path) == load.GeneratedFiles["object"] })
		remedy = "the generator object passes over it, so mark it +kubebuilder:object:root=true"
	}
	if slices.ContainsFunc(files, func(path string) bool { return declaresDeepCopy(path, kind.Name) }) {
		return
	}
	diagnostics.Warnf(kind.Pos(), "no-deepcopy", "%s has no DeepCopy method, so Expand%[1]s will not compile; %s", kind.Name, remedy)
}

// objectCopies reports whether the markers ask the object generator for the kind's methods.
func objectCopies(collector *markers.Collector, kind *model.Kind) bool {
	var onType markers.MarkerValues
	// The model was built from these markers, so they parse.
	_ = markers.EachType(collector, kind.Package, func(info *markers.TypeInfo) {
		if info.Name == kind.Name {
			onType = info.Markers
		}
	})
	if enabled, stated := generateSetting(onType, "true"); stated {
		return enabled
	}
	onPackage, _ := markers.PackageMarkers(collector, kind.Package)
	if enabled, _ := generateSetting(onPackage, "package"); enabled {
		return true
	}
	if root, stated := onType.Get("kubebuilder:object:root").(bool); stated {
		return root
	}
	return slices.Contains(onType[legacyGenerateMarker+":interfaces"], any("k8s.io/apimachinery/pkg/runtime.Object"))
}

// generateSetting reads the generate marker, or else the legacy one, which legacyYes turns on.
func generateSetting(values markers.MarkerValues, legacyYes string) (enabled, stated bool) {
	if enabled, stated = values.Get(generateMarker).(bool); stated {
		return enabled, true
	}
	legacy, stated := values.Get(legacyGenerateMarker).(markers.RawArguments)
	first, _, _ := strings.Cut(string(legacy), ",")
	return first == legacyYes, stated
}

// declaresDeepCopy reads the file itself, as the loader leaves generated files out.
func declaresDeepCopy(path, typeName string) bool {
	// What does not parse is the compiler's to report.
	file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	return file != nil && slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		method, ok := decl.(*ast.FuncDecl)
		return ok && method.Name.Name == "DeepCopy" && method.Recv.NumFields() == 1 &&
			strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*") == typeName
	})
}
