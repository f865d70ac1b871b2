package checkgo

import (
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// A child is a property, an item or a map's value, which may be absent or null.
type child struct {
	access.Value
	path string
	// label names its variables.
	label string
	// findOld returns the code that runs assign on the old value if there is one.
	// It is nil where the server correlates none.
	findOld func(assign func(old access.Value) string) string
}

// ownChecks returns the code for the keywords of a typed struct, list or map.
func (c *Compiler) ownChecks(s subject, typ jsonType, size string) string {
	if !c.keeps(s.node, Keywords) {
		return ""
	}
	return c.keywords(s.node.Schema, operand{node: s.node, path: s.path, typ: typ, expr: s.expr, size: size}).code(access.Always)
}

// propertyCount returns the number of keys that the server sees in a struct.
func (c *Compiler) propertyCount(s subject) string {
	var sent []string
	for _, property := range s.node.Properties {
		if exists := c.exists(s.expr, property); !exists.IsNever() {
			sent = append(sent, exists.String())
		}
	}
	return c.file.Sprintf("@check.CountTrue(%s)", strings.Join(sent, ", "))
}

func (c *Compiler) exists(parent string, property *model.Node) access.Condition {
	value := c.reader.Property(parent, property)
	return value.Present.Or(value.Null)
}

// required returns the tests of a schema's required properties.
func (c *Compiler) required(schema *apiextensionsv1.JSONSchemaProps, o operand) verdict {
	var tests verdict
	for _, name := range schema.Required {
		t := test{fails: access.Always, report: c.call("Required", o, gofile.Quote(name))}
		if property := o.node.Property(name); property != nil {
			t.fails = c.exists(o.expr, property).Not()
		} else if o.node.Encoded {
			t.fails = access.Holds(c.file.Sprintf("@jsonschema.HasEntry(%s, %s)", o.expr, gofile.Quote(name))).Not()
		}
		tests = append(tests, t)
	}
	return tests
}

func (c *Compiler) propertyChecks(s subject, names *locals) string {
	n, o := s.node, operand{node: s.node, path: s.path, expr: s.expr}
	var code strings.Builder
	for _, property := range n.Properties {
		absent := ""
		if c.defaultPasses(property) {
			property = property.WithoutDefault()
		} else if property.Required() && c.keeps(property, Presence) {
			absent = c.call("Required", o, gofile.Quote(property.Name))
		}
		ch := child{
			Value: c.reader.Property(s.expr, property),
			path:  fmt.Sprintf("%s.Field(%s)", s.path, gofile.Quote(property.Name)),
			label: property.Name,
			findOld: func(assign func(access.Value) string) string {
				old := c.reader.Property(s.old.expr, property)
				old.Present = s.old.has.And(old.Present)
				return assign(old)
			},
		}
		code.WriteString(c.childChecks(ch, absent, names))
	}
	if c.keeps(n, Keywords) {
		undescribed := slices.DeleteFunc(slices.Clone(n.Schema.Required), func(name string) bool { return n.Property(name) != nil })
		code.WriteString(c.required(&apiextensionsv1.JSONSchemaProps{Required: undescribed}, o).code(access.Always))
	}
	return code.String()
}

// itemChecks returns the loop over items, the subject as a slice.
func (c *Compiler) itemChecks(s subject, items string, names *locals) string {
	n, i := s.node, names.name("i")
	ch := child{Value: c.reader.Elem(items+"["+i+"]", n.Elem), path: s.path + ".Index(" + i + ")", label: "item"}
	index := ""
	if n.ListType() == "map" && !s.old.has.IsNever() {
		ch.findOld = func(assign func(access.Value) string) string {
			oldItems, matches, j, found := s.old.expr, names.name("oldItems"), names.name("j"), names.name("found")
			if n.Encoded {
				oldItems = c.file.Sprintf("@jsonschema.Items(%s)", oldItems)
			}
			index = c.file.Sprintf("%s := @check.IndexOldItems(%s, %s)\n", matches, oldItems, c.keyFunction(n))
			return fmt.Sprintf("if %s, %s := %s.Match(&%s[%s]); %s {\n%s}\n",
				j, found, matches, items, i, found, assign(c.reader.Elem(oldItems+"["+j+"]", n.Elem)))
		}
	}
	body := c.childChecks(ch, "", names)
	if body == "" {
		return ""
	}
	return fmt.Sprintf("%sfor %s := range %s {\n%s}\n", index, i, items, body)
}

// entryChecks returns the loop over entries, the subject as a map.
func (c *Compiler) entryChecks(s subject, entries string, names *locals) string {
	n, key, entry := s.node, names.name("key"), names.name("entry")
	keyText, oldEntries := key, c.file.Sprintf("@jsonschema.Entries(%s)", s.old.expr)
	if !n.Encoded {
		keyText, oldEntries = c.reader.KeyText(key, n), s.old.expr
	}
	body := c.childChecks(child{
		Value: c.reader.Elem(entry, n.Elem),
		path:  s.path + ".Key(" + keyText + ")",
		label: "entry",
		findOld: func(assign func(access.Value) string) string {
			stored, found := names.name("stored"), names.name("found")
			return fmt.Sprintf("if %s, %s := %s[%s]; %s {\n%s}\n", stored, found, oldEntries, key, found, assign(c.reader.Elem(stored, n.Elem)))
		},
	}, "", names)
	switch {
	case body == "":
		return ""
	case gofile.Mentions(body, entry):
		key += ", " + entry
	}
	return fmt.Sprintf("for %s := range %s {\n%s}\n", key, entries, body)
}

// childChecks returns all the code for a child. absent runs if there is none.
func (c *Compiler) childChecks(ch child, absent string, names *locals) string {
	present := ""
	if !ch.Present.IsNever() {
		present = c.presentChecks(ch, names)
	}
	null := c.nullChecks(ch.Node, ch.path)
	if present == "" && absent == "" {
		return access.When(ch.Null, null)
	}
	return access.Choose(ch.Present, present, access.Choose(ch.Null.Given(ch.Present.Not()), null, absent))
}

// presentChecks leaves a named type's checks to its function, so that all its
// uses share them, and adds those that only this field has.
func (c *Compiler) presentChecks(ch child, names *locals) string {
	n := ch.Node
	s := subject{node: n, path: ch.path, expr: ch.Expr, old: c.noOld(n)}
	var f function
	var code string
	here := c.rulesOf(n)
	switch {
	case isScalar(n) && !n.HasTellingType():
		mayFail := c.mayFail(ch.Value)
		if !mayFail.Not().Given(ch.Present).IsAlways() {
			code = access.When(mayFail, c.scalarChecks(n, s.path, s.expr, ch.Present))
		}
	case n.Encoded || n.Form == model.List || n.Form == model.Map:
		f, here = c.function(n, here), nil
	default:
		var ofType []rule
		ofType, here = splitRules(n, here)
		f = c.function(n, ofType)
	}

	var declarations string
	if readsOld := slices.ContainsFunc(here, rule.readsOld); c.options.updates && ch.findOld != nil && (f.takesOld || readsOld) {
		s.old, declarations = c.bindOld(ch, !nilMeansNone(n) && (f.takesFlag || readsOld), names)
	}
	return code + declarations + c.invoke(f, s) + c.ruleChecks(s, here)
}

// bindOld declares a variable for the old value of a child, and if asked one
// that says whether it has any.
func (c *Compiler) bindOld(ch child, withFlag bool, names *locals) (old oldValue, code string) {
	old.expr = names.name("old", ch.label)
	old.has = access.NotNil(old.expr)
	code = fmt.Sprintf("var %s %s\n", old.expr, c.reader.ParamType(ch.Node))
	targets, flag := old.expr, ""
	if withFlag {
		has := names.name("hasOld", ch.label)
		old.has = access.Holds(has)
		code += "var " + has + " bool\n"
		targets, flag = old.expr+", "+has, ", true"
	}
	return old, code + ch.findOld(func(value access.Value) string {
		return access.When(value.Present, targets+" = "+value.Expr+flag+"\n")
	})
}
