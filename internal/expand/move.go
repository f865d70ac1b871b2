package expand

import (
	"fmt"
	"go/types"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/model"
)

// move expands an `into` template of the current struct to its target, and clears it.
func (w *walker) move(t *template) string {
	from, to := w.property(t.field), w.property(t.result)
	hasTemplate, hasTarget := w.reader.Set(w.obj, t.field), w.reader.Set(w.obj, t.result)
	body := w.file.Body()
	body.Linef("switch {\ncase %s:", hasTemplate.And(hasTarget))
	body.Linef("%s.Conflict(%q)", from.at, t.result.Name)

	body.Linef("case %s:", hasTemplate)
	body.Linef("%s := %s.Into(%q, %q)", w.at, w.at, t.field.Name, t.result.Name)
	from.at = w.at
	body.Add(w.expandTo(to, from, w.mode(t), hasTemplate))
	cleared := "nil"
	if t.field.Form == model.String && !t.field.IsPointer() {
		cleared = `""`
	}
	body.Linef("%s = %s", from.value, cleared)
	body.Add(w.checkIfVanished(t.result, w.at))

	if w.plan.templates[t.result] == nil {
		body.Linef("case %s:", hasTarget)
		body.Add(w.each(to, func(c cursor) string { return fmt.Sprintf("%s.Keep(%s)\n", c.at, asString(c.value, c.node)) }))
	}
	body.Linef("}")
	return body.String()
}

// expandTo builds the value of to from that of from, which has the same lists and maps.
func (w *walker) expandTo(to, from cursor, mode string, known access.Condition) string {
	body, present := w.file.Body(), access.Always
	if from.node.IsPointer() {
		present, from.value = access.NotNil(from.value).Given(known), "*"+from.value
	}
	typeName := w.file.Type(to.node.Base())
	if to.node.IsPointer() {
		body.Linef("%s = new(%s)", to.value, typeName)
		to.value = "*" + to.value
	}
	if to.node.Form == model.String {
		result := fmt.Sprintf("%s.Expand(%s, %s)", from.at, asString(from.value, from.node), mode)
		if !types.Identical(to.node.Base(), types.Typ[types.String]) {
			result = typeName + "(" + result + ")"
		}
		body.Linef("%s = %s", to.value, result)
		return access.When(present, body.String())
	}

	body.Linef("%s = make(%s, len(%s))", to.value, typeName, from.value)
	head, item := w.loop(from)
	body.Add(head)
	if to.node.Form == model.List {
		body.Add(w.expandTo(cursor{node: to.node.Elem, value: index(to.value, w.local("i", from.depth))}, item, mode, access.Always))
	} else {
		value, key := w.local("value", from.depth), w.reader.KeyText(w.local("key", from.depth), from.node)
		body.Linef("var %s %s", value, w.file.Type(to.node.Elem.Type))
		body.Add(w.expandTo(cursor{node: to.node.Elem, value: value}, item, mode, access.Always))
		body.Linef("%s = %s", index(to.value, w.reader.Key(key, to.node)), value)
	}
	body.Linef("}")
	return access.When(present, body.String())
}
