package config

import (
	"errors"
	"go/types"
	"unicode"
	"unicode/utf8"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/checkgo"
	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/expand"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/markers"
)

// writer adds loaders to one file.
type writer struct {
	file        *gofile.File
	checks      *checkgo.Compiler
	diagnostics *diagnostic.List
}

func (w writer) add(kind *model.Kind) error {
	if !w.isLoadable(kind) {
		return nil
	}
	// Only the file's decoded JSON tells an explicit zero from an absent field.
	decoded := kind.In(model.View{From: kind.Root.View().From, Decoded: true})
	loader := w.declareLoader(decoded, expand.SourceValues(kind))
	return errors.Join(w.exportLoad(kind, loader), w.exportLoadExpanded(kind, loader), w.exportProblems(kind))
}

func (w writer) isLoadable(kind *model.Kind) bool {
	root := kind.Root
	pos := root.MarkerPos(markers.ConfigFile)
	named, _ := root.Type.(interface{ TypeParams() *types.TypeParamList })
	switch _, isStruct := root.Type.Underlying().(*types.Struct); {
	case !isStruct || root.Schema.Type != "object":
		w.diagnostics.Errorf(pos, "+config:file needs a struct that is written as an object, and %s is none; make it a field of one", kind.Name)
	case named != nil && named.TypeParams().Len() > 0:
		w.diagnostics.Errorf(pos, "+config:file cannot be on a generic type; put it on a struct without type parameters")
	case !root.View().CanName(root.Type):
		w.diagnostics.Errorf(pos, "a loader in another package cannot name %s; export it, or leave out package=", kind.Name)
	default:
		return true
	}
	return false
}

// declareLoader returns the name of a configload.Loader for the kind.
func (w writer) declareLoader(kind *model.Kind, secrets []*model.Node) string {
	root := kind.Root
	code := w.file.Body()
	code.Linef("var %s = @configload.Loader[%s]{", gofile.Self, w.file.Type(root.Type))
	if fields := w.typeMeta(kind); len(fields) > 0 {
		code.Linef("TypeMeta: []@configload.FixedField{")
		for _, f := range fields {
			code.Linef("{Name: %q, Value: %s, Optional: %t},", f.Name, gofile.Quote(f.Value), f.Optional)
		}
		code.Linef("},")
	}
	code.Linef("Schema: %s,", w.checks.Reader().Table(root))
	if len(secrets) > 0 {
		code.Linef("Secrets: [][]string{")
		for _, n := range secrets {
			code.Linef("{%s},", access.QuoteAll(stepsTo(n)))
		}
		code.Linef("},")
	}
	if check := w.checks.Func(root); check != "" {
		code.Linef("Check: %s,", check)
	}
	code.Linef("}")
	return w.file.Declare(gofile.Name("loaderOf", kind.Name), code.String())
}

func stepsTo(n *model.Node) []string {
	if n.Parent == nil {
		return nil
	}
	return append(stepsTo(n.Parent), n.Name)
}

func (w writer) exportLoad(kind *model.Kind, loader string) error {
	return w.file.Export("Load"+exportedName(kind), w.file.Sprintf(`
// %[1]s reads one YAML or JSON document strictly, applies defaults, and
// validates the result. An error is a [%[2]s] with every problem in the
// file. If all of those are unknown or repeated fields, the value is returned too.
func %[1]s(%[3]s []byte) (*%[4]s, error) {
return %[5]s.Load(%[3]s)
}`, gofile.Self, exportedName(kind)+"Problems", w.file.Local("data"), w.file.Type(kind.Root.Type), loader))
}

// exportLoadExpanded writes nothing for a type with no expand marker.
func (w writer) exportLoadExpanded(kind *model.Kind, loader string) error {
	options := exportedName(kind) + "ExpandOptions"
	function, err := expand.NewWriter(w.file, w.checks, w.diagnostics).Config(kind, options)
	if function == "" {
		return err
	}
	data, opts, expanding := w.file.Local("data"), w.file.Local("opts"), w.file.Local("loader")
	value, doc, goType := w.file.Local("value"), w.file.Local("doc"), w.file.Type(kind.Root.Type)
	code := w.file.Body()
	code.Linef("// %s is [Load%s], and then expands $(NAME) and checks the results.", gofile.Self, exportedName(kind))
	code.Linef("// The problems of expansion show a field's template, never a variable's value.")
	code.Linef("func %s(%s []byte, %s %s) (*%s, error) {", gofile.Self, data, opts, options, goType)
	code.Linef("%s := %s", expanding, loader)
	code.Linef("%s.Expand = func(%s *%s, %s map[string]any) @field.ErrorList {", expanding, value, goType, doc)
	code.Linef("return %s(%s, %s, %s)\n}", function, value, doc, opts)
	code.Linef("return %s.Load(%s)\n}", expanding, data)
	return errors.Join(err, w.file.Export("Load"+exportedName(kind)+"Expanded", code.String()))
}

// exportProblems names the error types after the kind, so that they are
// unlikely to meet a name of the user's.
func (w writer) exportProblems(kind *model.Kind) error {
	one := exportedName(kind) + "Problem"
	return errors.Join(
		w.file.Export(one+"s", w.file.Sprintf(`
// %[1]s is a list of *[%[2]s], in the order of the file.
type %[1]s = @configload.Problems`, gofile.Self, one)),
		w.file.Export(one, w.file.Sprintf(`
// %[1]s is one thing wrong with a config file. It has the fields Line,
// Column, Field and Message, and the flags Unknown and Repeated. If a check or a
// rule failed, it wraps a *field.Error.
type %[1]s = @configload.Problem`, gofile.Self)))
}

// exportedName returns the kind's name with a capital.
func exportedName(kind *model.Kind) string {
	first, size := utf8.DecodeRuneInString(kind.Name)
	return string(unicode.ToUpper(first)) + kind.Name[size:]
}
