package expand

import (
	"errors"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/checkgo"
	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// Writer declares the expansion of kinds in one file.
type Writer struct {
	file        *gofile.File
	compiler    *checkgo.Compiler
	diagnostics *diagnostic.List
}

// NewWriter returns a writer whose checks come from compiler, which writes to the same file.
func NewWriter(file *gofile.File, compiler *checkgo.Compiler, diagnostics *diagnostic.List) *Writer {
	return &Writer{file: file, compiler: compiler, diagnostics: diagnostics}
}

// walkerFor returns nil for a kind that has nothing to expand, or that the file's package cannot reach.
func (x *Writer) walkerFor(kind *model.Kind, optionsType string) *walker {
	p := newPlan(kind)
	for _, refused := range p.refusals {
		x.diagnostics.Errorf(refused.pos, "%s", refused.text)
	}
	if p.empty() || len(p.refusals) > 0 {
		return nil
	}
	return &walker{
		file:    x.file,
		reader:  x.compiler.Reader(),
		plan:    p,
		options: newOptions(x.file, p, optionsType),
		checks:  newStrictChecks(x.file, x.compiler, p),
		at:      x.file.Local("at"),
		obj:     x.file.Local("obj"),
		opts:    x.file.Local("opts"),
		run:     x.file.Local("run"),
	}
}

// Kind exports Expand<Kind> and its options, if the custom resource has an expand
// marker. An error is one or more *gofile.ClashError.
func (x *Writer) Kind(kind *model.Kind) (exported bool, err error) {
	w := x.walkerFor(kind, kind.Name+"ExpandOptions")
	if w == nil {
		return false, nil
	}
	typeMeta, objectMeta, err := kind.MetaFields()
	if err != nil {
		return false, err
	}
	root, errs := kind.Declared, x.file.Local("errs")
	body := x.file.Body()
	body.Linef("// %s returns a defaulted copy of obj in which $(NAME) is expanded, or nil", gofile.Self)
	body.Linef("// and the errors. These never show a variable's value, but the copy may hold secrets.")
	body.Linef("func %s(%s *%s, %s %s) (*%[3]s, @field.ErrorList) {", gofile.Self, w.obj, x.file.Type(root.Type), w.opts, w.options.name)
	body.Add(access.When(access.NotNil(w.obj).Not(), x.file.Sprintf("return nil, @check.NoObject()\n")))
	body.Linef("%s = %[1]s.DeepCopy()", w.obj)
	body.Add(x.compiler.Defaults(root, w.obj))
	body.Add(w.expandRoot())

	checked := w.obj
	if w.checks.hasRuleOn(root) {
		// A typed client leaves out what these rules may read.
		named := x.file.Local("named")
		body.Linef("%s := *%s", named, w.obj)
		body.Linef("@check.FillIn(&%s.%s, &%[1]s.%[3]s, %q, %q)", named, typeMeta, objectMeta, kind.APIVersion(), kind.Name)
		checked = "&" + named
	}
	checks, verdict := w.verdict(w.checks.typed(root, checked))
	body.Add(checks)
	body.Linef("if %s := %s; %[1]s != nil {\nreturn nil, %[1]s\n}", errs, verdict)
	body.Linef("return %s, nil\n}", w.obj)
	return true, errors.Join(w.options.export(x.file), x.file.Export("Expand"+kind.Name, body.String()))
}

// Config exports the options of a config type, and declares a
// func(*T, map[string]any, Options) field.ErrorList that expands a defaulted
// value and its document in place. It returns "" if the type has no expand marker.
func (x *Writer) Config(kind *model.Kind, optionsType string) (function string, err error) {
	w := x.walkerFor(kind, optionsType)
	if w == nil {
		return "", nil
	}
	doc := x.file.Local("doc")
	body := x.file.Body()
	body.Linef("func %s(%s *%s, %s map[string]any, %s %s) @field.ErrorList {", gofile.Self, w.obj, x.file.Type(kind.Declared.Type), doc, w.opts, w.options.name)
	body.Add(w.expandRoot())
	// Only the document tells an explicit zero from an absent field.
	body.Linef("%s.Mirror(%s)", w.run, doc)
	checks, verdict := w.verdict(w.checks.decoded(kind), doc)
	body.Linef("%sreturn %s\n}", checks, verdict)
	return x.file.Declare(gofile.Name("expand", kind.Name), body.String()), w.options.export(x.file)
}

// expandRoot returns the code that starts a run and expands the whole object.
func (w *walker) expandRoot() string {
	return w.file.Sprintf("%s := @expand.Begin(%s.Lookup)\ndefer %[1]s.End()\n", w.run, w.opts) +
		w.visitStruct(cursor{node: w.plan.kind.Declared, at: w.run + ".Root()", value: "*" + w.obj})
}

// verdict returns the code that runs the checks of the result, if there are any,
// and an expression for all errors of the run.
func (w *walker) verdict(function, argument string) (code, errs string) {
	if function == "" {
		return "", w.run + ".Errors(nil)"
	}
	v := w.file.Local("v")
	return w.file.Sprintf("%s := @expand.NewReport()\n%s(%[1]s, nil, %[3]s)\n", v, function, argument), w.run + ".Errors(" + v + ".Errors())"
}
