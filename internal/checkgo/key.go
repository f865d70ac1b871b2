package checkgo

import (
	"fmt"
	"strings"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// uniquenessChecks returns the search for duplicates in items, the subject as a slice.
func (c *Compiler) uniquenessChecks(s subject, items string) string {
	n := s.node
	if n.ListType() == "atomic" || !c.keeps(n, Uniqueness) {
		return ""
	}
	i := c.file.Local("i")
	code := c.file.Sprintf("for _, %s := range @check.Duplicates(%s, %s) {\n%s}\n", i, items, c.keyFunction(n),
		c.reportDuplicate(n, operand{path: s.path + ".Index(" + i + ")"}, c.reader.Elem(items+"["+i+"]", n.Elem)))
	if n.Encoded && n.ListType() == "map" {
		return access.When(access.Holds(fmt.Sprintf("%s.AllKeyed(%s, %s)", c.v, s.path, items)), code)
	}
	return access.When(compare("len("+items+")", ">", "1"), code)
}

func (c *Compiler) reportDuplicate(list *model.Node, o operand, item access.Value) string {
	switch {
	case list.ListType() == "set":
		return access.Choose(item.Present, c.call("Duplicate", o, c.shown(item.Node, item.Expr)), c.call("Duplicate", o, "nil"))
	case item.Node.Encoded:
		return c.call("Duplicate", o, c.file.Sprintf("@check.KeyEntries(%s, %s)", item.Expr, access.QuoteAll(list.Schema.XListMapKeys)))
	}
	key := c.file.Local("key")
	var always []string
	var sometimes string
	for _, part := range c.keyParts(list, item) {
		name, value := gofile.Quote(part.Node.Name), c.shown(part.Node, part.Expr)
		if part.Present.IsAlways() {
			always = append(always, name+": "+value)
		} else {
			sometimes += access.When(part.Present, fmt.Sprintf("%s[%s] = %s\n", key, name, value))
		}
	}
	literal := "map[string]any{" + strings.Join(always, ", ") + "}"
	if sometimes == "" {
		return c.call("Duplicate", o, literal)
	}
	return key + " := " + literal + "\n" + sometimes + c.call("Duplicate", o, key)
}

// keyParts reads the keys of a typed item of a map list.
func (c *Compiler) keyParts(list *model.Node, item access.Value) []access.Value {
	var parts []access.Value
	for _, name := range list.Schema.XListMapKeys {
		property := item.Node.Property(name)
		if property == nil {
			c.diagnostics.Errorf(list.MarkerPos("listMapKey"), "the items of %s have no field %q; name one of their JSON fields in +listMapKey", list.Path(), name)
			continue
		}
		part := c.reader.Property(item.Expr, property)
		part.Present = item.Present.And(part.Present)
		parts = append(parts, part)
	}
	return parts
}

// keyFunction declares a func(*Item) (Key, bool), which returns what tells the
// items of a set or a map list apart, and whether the item has all of it.
func (c *Compiler) keyFunction(list *model.Node) string {
	pointer, key := c.file.Local("item"), c.file.Local("key")
	item := c.pointee(pointer, list.Elem)
	keyType := "string"
	var body string
	switch {
	case list.ListType() == "set":
		keyType, body = c.key(list, []access.Value{item}, key)
	case item.Node.Encoded:
		body = c.file.Sprintf("return @check.DecodedKey(%s, %s)\n", item.Expr, access.QuoteAll(list.Schema.XListMapKeys))
	default:
		keyType, body = c.key(list, c.keyParts(list, item), key)
	}
	return c.file.Declare(gofile.Name("keyOf", list.Elem.Label()),
		fmt.Sprintf("func %s(%s *%s) (%s, bool) {\n%s}", gofile.Self, pointer, c.elemType(list), keyType, body))
}

func (c *Compiler) elemType(n *model.Node) string {
	if n.Encoded {
		return "any"
	}
	return c.file.Type(n.Elem.Type)
}

// key returns a comparable type for the parts of a key, and the code that returns one.
func (c *Compiler) key(list *model.Node, parts []access.Value, key string) (keyType, body string) {
	if len(parts) == 1 {
		typ, expr := c.comparable(parts[0])
		if parts[0].Present.IsAlways() {
			return typ, "return " + expr + ", true\n"
		}
		typ = c.file.Sprintf("@check.OptionalKey[%s]", typ)
		return typ, access.When(parts[0].Present.Not(), "return "+typ+"{}, false\n") + "return " + typ + "{Value: " + expr + ", Set: true}, true\n"
	}

	var fields string
	complete := access.Always
	names := c.newLocals()
	for _, part := range parts {
		name := names.name("by", part.Node.Name)
		typ, expr := c.comparable(part)
		if !part.Present.IsAlways() {
			typ = c.file.Sprintf("@check.OptionalKey[%s]", typ)
			expr = typ + "{Value: " + expr + ", Set: true}"
			complete = complete.And(access.Holds(key + "." + name + ".Set"))
		}
		fields += name + " " + typ + "\n"
		body += access.When(part.Present, key+"."+name+" = "+expr+"\n")
	}
	keyType = c.file.Declare(gofile.Name("key", list.Elem.Label()), "type "+gofile.Self+" struct {\n"+fields+"}")
	return keyType, fmt.Sprintf("var %s %s\n%sreturn %s, %s\n", key, keyType, body, key, complete)
}

// comparable returns a value in a form that == compares as the server does.
func (c *Compiler) comparable(value access.Value) (typ, expr string) {
	switch n := value.Node; {
	case !isScalar(n):
		return "string", c.file.Sprintf("@check.JSONText(%s)", c.reader.Decoded(value.Expr, n))
	case n.Form == model.IntOrString:
		return c.reader.ParamType(n), c.file.Sprintf("@check.IntOrStringKey(%s)", value.Expr)
	}
	return c.reader.ParamType(value.Node), value.Expr
}
