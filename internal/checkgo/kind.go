package checkgo

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// A kindWriter writes the exported functions of one version of a custom resource.
type kindWriter struct {
	*Compiler
	kind *model.Kind
	root *model.Node
	// typeMeta and objectMeta select the embedded fields.
	typeMeta, objectMeta string
	// status is set if it is a subresource, which only its own updates write.
	status *model.Node
	// obj and old are the names of the parameters.
	obj, old string
}

// Kind exports the validators and the defaulter of a custom resource. An error
// may join several *gofile.ClashError.
func (c *Compiler) Kind(kind *model.Kind) error {
	w := &kindWriter{Compiler: c.updating(), kind: kind, root: kind.Root, obj: c.file.Local("obj"), old: c.file.Local("old")}
	var err error
	if w.typeMeta, w.objectMeta, err = kind.MetaFields(); err != nil {
		return err
	}
	hasStatus := kind.Subresources().Status != nil
	if hasStatus {
		w.status = w.root.Property("status")
	}
	if w.status != nil && !w.root.Encoded && len(w.status.Field.Pointers) > 0 {
		c.diagnostics.Errorf(w.status.Pos(), "a status subresource behind an inlined pointer has no translation; make it a field of %s", kind.Name)
		return nil
	}
	errs := []error{w.create(), w.update()}
	if hasStatus {
		errs = append(errs, w.statusUpdate())
	}
	return errors.Join(append(errs, w.defaults())...)
}

// updating returns the compiler that all kinds of the file share.
func (c *Compiler) updating() *Compiler {
	if c.forKinds == nil {
		c.forKinds = c.With(Options{updates: true})
	}
	return c.forKinds
}

func (w *kindWriter) create() error {
	n := w.root
	if w.status != nil && !n.Encoded {
		n = n.Without("status")
	}
	body := w.begin(w.file.Sprintf("@objectmeta.CreateErrors(&%s.%s, %t)", w.obj, w.objectMeta, w.namespaced()), w.obj, false)
	s := subject{node: n, path: "nil", expr: w.received(body, w.obj, "sent", ""), old: w.noOld(n)}
	if w.status != nil && n.Encoded {
		body.Linef("@check.TakeStatus(%s, nil)", s.expr)
	}
	body.Add(w.invoke(w.function(n, w.rulesOf(n)), s) + w.scaleChecks(s, false))
	body.Linef("return %s.Errors()", w.v)
	return w.exportValidator("", "the creation of obj", body, w.obj)
}

func (w *kindWriter) update() error {
	body := w.begin(w.metadataUpdate("UpdateErrors"), w.obj, false)
	w.finishUpdate(body, w.obj, w.old, false)
	return w.exportValidator("Update", "an update from old to obj", body, w.old, w.obj)
}

func (w *kindWriter) statusUpdate() error {
	body := w.begin(w.metadataUpdate("StatusUpdateErrors"), w.old, true)
	w.finishUpdate(body, w.old, w.obj, true)
	return w.exportValidator("StatusUpdate", "an update of the status subresource from old to obj", body, w.old, w.obj)
}

func (w *kindWriter) metadataUpdate(function string) string {
	return fmt.Sprintf("%s(&%s.%s, &%s.%s, %t)", w.file.Ref("objectmeta."+function), w.old, w.objectMeta, w.obj, w.objectMeta, w.namespaced())
}

func (w *kindWriter) namespaced() bool {
	return w.kind.CRD.Definition.Spec.Scope == apiextensionsv1.NamespaceScoped
}

// begin starts a report with the checks of the type and of the metadata.
func (w *kindWriter) begin(metadataErrors, typed string, statusOnly bool) *gofile.Body {
	var settings []string
	if hasRules(w.root) {
		settings = append(settings, "HasRules: true")
	}
	if statusOnly {
		settings = append(settings, "StatusOnly: true")
	}
	body := w.file.Body()
	body.Linef("%s := &@check.Report{%s}", w.v, strings.Join(settings, ", "))
	body.Linef("%s.TypeMeta(&%s.%s, %q, %q)", w.v, typed, w.typeMeta, w.kind.APIVersion(), w.kind.Name)
	body.Linef("%s.Metadata(%s)", w.v, metadataErrors)
	return body
}

// received returns the object as the server validates it, in a variable of the
// wanted name if it is not the parameter itself. statusOf may name the parameter
// whose status it gets.
func (w *kindWriter) received(body *gofile.Body, parameter, wanted, statusOf string) string {
	name, pointer := w.file.Local(wanted), parameter
	takesStatus := statusOf != "" && w.status != nil
	if w.root.Encoded {
		name = w.file.Local(wanted + "Typed")
	}
	if seesIdentity(w.root) || takesStatus && !w.root.Encoded {
		pointer = "&" + name
		body.Linef("%s := *%s", name, parameter)
	}
	if seesIdentity(w.root) {
		body.Linef("@check.FillIn(&%s.%s, &%s.%s, %q, %q)", name, w.typeMeta, name, w.objectMeta, w.kind.APIVersion(), w.kind.Name)
	}
	if !w.root.Encoded {
		if takesStatus {
			body.Linef("%s.%s = %s.%[2]s", name, w.status.Field.Selector, statusOf)
		}
		return pointer
	}
	name = w.file.Local(wanted)
	body.Linef("%s := %s", name, w.reader.Root(pointer, w.root).Expr)
	if takesStatus {
		body.Linef("@check.TakeStatus(%s, %s)", name, w.reader.Root(statusOf, w.root).Expr)
	}
	return name
}

// seesIdentity reports whether a check depends on the apiVersion, kind or name
// that the client or the server would fill in.
func seesIdentity(root *model.Node) bool {
	schema := root.Schema
	return root.Encoded || len(schema.XValidations)+len(schema.AllOf) > 0 || schema.MinProperties != nil || schema.MaxProperties != nil ||
		slices.Contains(schema.Required, "kind") || slices.Contains(schema.Required, "apiVersion")
}

// finishUpdate checks the object that has the status of statusOf and all else of base.
func (w *kindWriter) finishUpdate(body *gofile.Body, base, statusOf string, statusOnly bool) {
	n := w.root
	s := subject{node: n, path: "nil", expr: w.received(body, base, "sent", statusOf)}
	s.old = oldValue{expr: w.received(body, w.old, "stored", ""), has: access.Always}
	f := w.function(n, w.rulesOf(n))
	body.Add(w.invoke(f, s) + w.scaleChecks(s, statusOnly))
	body.Linef("return %s(%s, %s, %s)", w.ratchet(f), w.v, s.expr, s.old.expr)
}

// ratchet declares the function that turns the report of an update into its verdict.
func (w *kindWriter) ratchet(f function) string {
	n, r := w.root, w.file.Local("r")
	check := func(expr string, old oldValue) string {
		return w.file.Sprintf("func(%s *@check.Report) { %s }", w.v, strings.TrimSpace(w.invoke(f, subject{node: n, path: "nil", expr: expr, old: old})))
	}
	body := w.file.Body()
	body.Linef("// %s forgives the errors of values that an update leaves as they were.", gofile.Self)
	body.Linef("func %s(%s *@check.Report, %s, %s %s) @field.ErrorList {", gofile.Self, w.v, w.obj, w.old, w.reader.ParamType(n))
	body.Linef("if %s.Clean() {\nreturn nil\n}", w.v)
	body.Linef("return %s.UpdateErrors(\n%s,\n%s,", w.v, check(w.obj, oldValue{expr: w.old, has: access.Always}), check(w.old, w.noOld(n)))
	body.Linef("func(%s *@check.Ratchet) { %s },\n)\n}", r, w.same(n, r, w.obj, w.old))
	return w.file.Declare(gofile.Name("ratchet", w.kind.Name), body.String())
}

func (w *kindWriter) exportValidator(suffix, request string, body *gofile.Body, parameters ...string) error {
	missing := access.Never
	for _, parameter := range parameters {
		missing = missing.Or(access.NotNil(parameter).Not())
	}
	code := w.file.Body()
	code.Linef("// %s returns what the API server would answer to\n// %s. It changes nothing.", gofile.Self, request)
	code.Linef("func %s(%s *%s) @field.ErrorList {", gofile.Self, strings.Join(parameters, ", "), w.file.Type(w.root.Type))
	code.Add(access.When(missing, w.file.Sprintf("return @check.NoObject()\n")) + body.String() + "}")
	return w.file.Export("Validate"+w.kind.Name+suffix, code.String())
}

func (w *kindWriter) defaults() error {
	return w.file.Export("Default"+w.kind.Name, fmt.Sprintf("// %[1]s gives obj the defaults that the API server would.\nfunc %[1]s(%s *%s) {\n%s}",
		gofile.Self, w.obj, w.file.Type(w.root.Type), access.When(access.NotNil(w.obj), w.Defaults(w.root, w.obj))))
}
