package expand

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// A walker writes the code that visits and expands the templates of one kind.
// It names no type that it can do without, so it also reaches unexported ones.
type walker struct {
	file    *gofile.File
	reader  *access.Reader
	plan    *plan
	options *options
	checks  *strictChecks

	// The names of locals: the place and pointer of the current struct, the options and the run.
	at, obj, opts, run string
}

// A cursor is a value in generated code.
type cursor struct {
	node *model.Node
	// at is its expand.Place, and value an addressable expression of its Go type.
	at, value string
	// depth counts the loops around it, whose variables must stay visible.
	depth int
}

func (w *walker) local(name string, depth int) string {
	if depth > 0 {
		name += strconv.Itoa(depth + 1)
	}
	return w.file.Local(name)
}

// property returns a property of the current struct.
func (w *walker) property(n *model.Node) cursor {
	return cursor{node: n, at: fmt.Sprintf("%s.Field(%q)", w.at, n.Name), value: w.obj + "." + n.Field.Selector}
}

// each returns code that passes through the pointers, lists and maps of c and
// runs what visit writes on each value that they hold.
func (w *walker) each(c cursor, visit func(cursor) string) string {
	present := access.Always
	if c.node.IsPointer() {
		present, c.value = access.NotNil(c.value), "*"+c.value
	}
	if c.node.Elem == nil {
		return access.When(present, visit(c))
	}
	head, item := w.loop(c)
	if c.node.Form == model.List {
		return access.When(present, head+w.each(item, visit)+"}\n")
	}
	entry := item.value
	item.value = w.local("value", c.depth)
	return access.When(present, fmt.Sprintf("%s%s := %s\n%s%s = %s\n}\n", head, item.value, entry, w.each(item, visit), entry, item.value))
}

// loop opens a loop over the list or map that c.value is. The value of item is
// not addressable in a map.
func (w *walker) loop(c cursor) (head string, item cursor) {
	item = cursor{node: c.node.Elem, depth: c.depth + 1}
	if c.node.Form == model.List {
		i := w.local("i", c.depth)
		item.at, item.value = fmt.Sprintf("%s.Index(%s)", c.at, i), index(c.value, i)
		return fmt.Sprintf("for %s := range %s {\n", i, c.value), item
	}
	key := w.local("key", c.depth)
	item.at, item.value = fmt.Sprintf("%s.Key(%s)", c.at, w.reader.KeyText(key, c.node)), index(c.value, key)
	return w.file.Sprintf("for _, %s := range @expand.SortedKeys(%s) {\n", key, c.value), item
}

// visitStruct expands all below the struct that c.value is.
func (w *walker) visitStruct(c cursor) string {
	body, pointer := w.structBody(c.node), access.Address(c.value)
	if !c.node.View().CanName(c.node.Base()) {
		return fmt.Sprintf("{\n%s, %s := %s, %s\n%s}\n", w.at, w.obj, c.at, pointer, body)
	}
	parameter, argument := "", ""
	if w.options.neededBelow(c.node) {
		parameter, argument = ", "+w.opts+" "+w.options.name, ", "+w.opts
	}
	name := w.file.Declare(gofile.Name("substitute", c.node.Label()), w.file.Sprintf("func %s(%s @expand.Place, %s *%s%s) {\n%s}",
		gofile.Self, w.at, w.obj, w.file.Type(c.node.Base()), parameter, body))
	return fmt.Sprintf("%s(%s, %s%s)\n", name, c.at, pointer, argument)
}

// structBody defines the variables first, as they serve every field. `into` comes
// last, so that a result put in a source's value is not expanded again.
func (w *walker) structBody(n *model.Node) string {
	var sources, fields, moves strings.Builder
	for _, property := range n.Properties {
		t, s := w.plan.templates[property], w.plan.sources[property]
		switch {
		case s != nil:
			sources.WriteString(access.When(w.inlined(property), w.each(w.property(property), func(entry cursor) string { return w.define(s, entry) })))
		case t != nil && t.role == into:
			moves.WriteString(w.move(t))
		case t != nil:
			fields.WriteString(w.expandInPlace(t))
		case len(w.plan.below(property)) > 0:
			fields.WriteString(w.changing(property, w.each(w.property(property), w.visitStruct)))
		}
	}
	body := sources.String() + fields.String() + moves.String()
	if sources.Len() == 0 {
		return body
	}
	scope := w.file.Local("scope")
	return fmt.Sprintf("%s := %s.OpenScope()\n%s%s.Close()\n", scope, w.at, body, scope)
}

// inlined returns the condition that the struct which holds a property exists.
func (w *walker) inlined(n *model.Node) access.Condition {
	exists := access.Always
	for _, pointer := range n.Field.Pointers {
		exists = exists.And(access.NotNil(w.obj + "." + pointer))
	}
	return exists
}

func (w *walker) expandInPlace(t *template) string {
	code := w.changing(t.field, w.each(w.property(t.field), func(c cursor) string {
		return w.file.Sprintf("@expand.InPlace(%s, %s, %s)\n", c.at, access.Address(c.value), w.mode(t))
	}))
	if t.of == nil || t.of.flag == nil {
		return code
	}
	flag := w.obj + "." + t.of.flag.Field.Selector
	if t.of.flag.IsPointer() {
		flag = fmt.Sprintf("%s != nil && *%s", flag, flag)
	}
	return access.When(access.Holds(flag), code)
}

func (w *walker) mode(t *template) string {
	// An `into` template may also give a variable its value.
	result := w.plan.templates[t.result]
	secret := result != nil && result.of != nil
	switch {
	case secret && t.strict:
		return w.file.Sprintf("@expand.Strict|@expand.Secret")
	case secret:
		return w.file.Ref("expand.Secret")
	case t.strict:
		return w.file.Ref("expand.Strict")
	}
	return w.file.Ref("expand.Lenient")
}

// changing returns code, which changes a property of the current struct, with the
// guards and the check that its being omitted calls for.
func (w *walker) changing(n *model.Node, code string) string {
	if !w.checks.changes.mayVanish(n) {
		return access.When(w.inlined(n), code)
	}
	return access.When(w.reader.Set(w.obj, n), code+w.checkIfVanished(n, w.property(n).at))
}

// checkIfVanished keeps a result that passes for an absent field from escaping
// the field's checks.
func (w *walker) checkIfVanished(n *model.Node, at string) string {
	if !w.checks.changes.mayVanish(n) {
		return ""
	}
	return access.When(w.reader.Set(w.obj, n).Given(w.inlined(n)).Not(), w.checks.ofProperty(n, at, w.obj))
}

// define expands one entry of a source, and makes it a variable.
func (w *walker) define(s *variableSource, entry cursor) string {
	at, pointer, variable := w.file.Local("entryAt"), w.file.Local("entry"), w.file.Local("variable")
	body := w.file.Body()
	body.Linef("%s, %s := %s, %s", at, pointer, entry.at, access.Address(entry.value))
	body.Linef("%s := %s.Define(%s)", variable, at, w.text(pointer, s.name))
	expansion := w.visitStruct(cursor{node: s.entry, at: at, value: "*" + pointer})
	set := fmt.Sprintf("%s.Set(%s)\n", variable, w.text(pointer, s.value))
	if s.valueFrom == nil {
		return body.String() + expansion + set
	}

	// As in a Pod, a value wins over valueFrom, even one that expands to nothing.
	resolves := w.file.Local("resolves")
	valueless := access.Holds(w.text(pointer, s.value) + ` == ""`)
	for _, t := range w.plan.below(s.entry) {
		if t.role == into && t.result == s.value {
			valueless = valueless.And(w.reader.Set(pointer, t.field).Not())
		}
	}
	body.Linef("%s := %s", resolves, valueless.And(w.reader.Set(pointer, omittedWhenZero(s.valueFrom))))
	body.Add(expansion)
	body.Linef("if %s {", resolves)
	if len(w.plan.below(s.valueFrom)) > 0 {
		// The caller must not be asked to read from a place that the checks refuse.
		body.Add(w.checks.onTheWay(s.entry, at, pointer))
	}
	body.Linef("@expand.Resolve(%s, %s, %s.%s)", variable, pointer, w.opts, w.options.resolver(s))
	body.Linef("} else {\n%s}", set)
	return body.String()
}

func omittedWhenZero(n *model.Node) *model.Node {
	node, field := *n, *n.Field
	node.Field, field.OmitZero = &field, true
	return &node
}

// text reads a string property through a pointer to its struct. A nil one is empty.
func (w *walker) text(holder string, n *model.Node) string {
	value := holder + "." + n.Field.Selector
	if n.IsPointer() {
		value = w.file.Sprintf(`@check.DerefOr(%s, "")`, value)
	}
	return asString(value, n)
}

func asString(value string, n *model.Node) string {
	if types.Identical(n.Base(), types.Typ[types.String]) {
		return value
	}
	return "string(" + value + ")"
}

func index(collection, subscript string) string {
	return access.Operand(collection) + "[" + subscript + "]"
}
