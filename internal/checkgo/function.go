package checkgo

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// A function checks the values of one shape. It has no name if there is nothing to check.
type function struct {
	name string
	// takesOld and takesFlag say which parts of an oldValue follow the value.
	takesOld, takesFlag bool
}

type functionKey struct {
	shape int
	label string
	// node is set where a filter tells nodes of one shape apart.
	node  *model.Node
	rules string
}

// A subject is a value that is present and not null, in the code that checks it.
type subject struct {
	node       *model.Node
	path, expr string
	old        oldValue
}

// An oldValue is what an update replaces. Where has does not hold, expr is zero.
type oldValue struct {
	expr string
	has  access.Condition
}

// nilMeansNone reports whether the node's old value needs no flag beside it.
func nilMeansNone(n *model.Node) bool {
	return n.Encoded || n.Form == model.Struct
}

func (c *Compiler) noOld(n *model.Node) oldValue {
	if nilMeansNone(n) {
		return oldValue{expr: "nil", has: access.Never}
	}
	return oldValue{expr: c.reader.Zero(n), has: access.Never}
}

// function declares the checks of n and of all below it, with some of its rules.
func (c *Compiler) function(n *model.Node, rules []rule) function {
	key := functionKey{shape: n.Shape(), label: n.Label()}
	if c.options.Keep != nil {
		key.node = n
	}
	for _, r := range rules {
		key.rules += strconv.Itoa(r.index) + ","
	}
	f, known := c.functions[key]
	if !known {
		f = c.declare(n, rules)
		c.functions[key] = f
	}
	return f
}

func (c *Compiler) declare(n *model.Node, rules []rule) function {
	names := c.newLocals()
	s := subject{node: n, path: c.p, expr: names.name(parameterName(n)), old: c.noOld(n)}
	parameters := s.expr
	oldName, hasOld := names.name("old"), names.name("hasOld")
	if c.options.updates {
		s.old = oldValue{expr: oldName, has: access.Holds(hasOld)}
		if nilMeansNone(n) {
			s.old.has = access.NotNil(oldName)
		}
	}

	// A value's bounds, and all below it, are checked before its rules, as they may block those.
	var body string
	switch {
	case n.Encoded:
		body = c.decodedChecks(s, names)
	case n.Form == model.Struct:
		body = c.ownChecks(s, jsonObject, c.propertyCount(s)) + c.propertyChecks(s, names)
	case n.Form == model.List:
		body = c.ownChecks(s, jsonArray, "len("+s.expr+")") + c.itemChecks(s, s.expr, names) + c.uniquenessChecks(s, s.expr)
	case n.Form == model.Map:
		body = c.ownChecks(s, jsonObject, "len("+s.expr+")") + c.entryChecks(s, s.expr, names)
	default:
		body = c.scalarChecks(n, s.path, s.expr, access.Always)
	}
	if body += c.ruleChecks(s, rules); body == "" {
		return function{}
	}

	f := function{takesOld: gofile.Mentions(body, oldName), takesFlag: gofile.Mentions(body, hasOld)}
	if f.takesOld {
		parameters += ", " + oldName
	}
	parameters += " " + c.reader.ParamType(n)
	if f.takesFlag {
		parameters += ", " + hasOld + " bool"
	}
	f.name = c.file.DeclareApart(gofile.Name("validate", functionLabel(n)),
		c.file.Sprintf("func %s(%s *@check.Report, %s *@check.Path, %s) {\n%s}", gofile.Self, c.v, c.p, parameters, body))
	return f
}

func parameterName(n *model.Node) string {
	switch {
	case n.Encoded:
	case n.Form == model.Struct:
		return "obj"
	case n.Form == model.List:
		return "items"
	case n.Form == model.Map:
		return "entries"
	}
	return "value"
}

func functionLabel(n *model.Node) string {
	label := n.Label()
	for _, property := range n.Properties {
		if property.Dropped {
			label += " without " + property.Name
		}
	}
	return label
}

// invoke returns the statement that calls f.
func (c *Compiler) invoke(f function, s subject) string {
	if f.name == "" {
		return ""
	}
	arguments := []string{c.v, s.path, s.expr}
	if f.takesOld {
		arguments = append(arguments, s.old.expr)
	}
	if f.takesFlag {
		arguments = append(arguments, s.old.has.String())
	}
	return fmt.Sprintf("%s(%s)\n", f.name, strings.Join(arguments, ", "))
}
