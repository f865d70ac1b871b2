// Package checkgo compiles a schema to Go functions that make the API server's
// checks and apply its defaults. Their run-time half is support/check.
package checkgo

import (
	"strconv"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/celgo"
	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// Aspect is a part of what the server checks of a node.
type Aspect int

// The aspects.
const (
	// Keywords are the checks of the value itself: type, bounds, size, pattern, enum.
	Keywords Aspect = iota
	// Presence is the demand that a required property exists.
	Presence
	// Uniqueness is the demand that a set or a map list has no duplicates.
	Uniqueness
	// Metadata is the check of an embedded resource's type and metadata.
	Metadata
	// Rule is one CEL rule.
	Rule
)

// Check names one check of a node.
type Check struct {
	Node   *model.Node
	Aspect Aspect
	// Rule is the source of the rule, if that is the Aspect.
	Rule string
}

// Options select the checks.
type Options struct {
	// Keep, if set, says which checks to make.
	Keep func(Check) bool
	// Discreet uses a rule's message and never its messageExpression, which could show a value.
	Discreet bool

	// updates gives an old value to the functions below which a rule reads it.
	updates bool
}

// Compiler declares checks in one file. It is not safe for concurrent use.
type Compiler struct {
	*shared
	options   Options
	functions map[functionKey]function
}

// shared is what does not depend on Options.
type shared struct {
	file        *gofile.File
	reader      *access.Reader
	cel         *celgo.Compiler
	diagnostics *diagnostic.List

	// v and p are the names of the report and the path in every function.
	v, p string

	comparisons map[comparisonKey]string
	defaulters  map[int]string
	forKinds    *Compiler
}

// New returns a compiler of all checks, which reports to diagnostics what it
// cannot translate.
func New(file *gofile.File, diagnostics *diagnostic.List) *Compiler {
	reader := access.New(file)
	return &Compiler{functions: map[functionKey]function{}, shared: &shared{
		file:        file,
		reader:      reader,
		cel:         celgo.New(file, reader),
		diagnostics: diagnostics,
		v:           file.Local("v"),
		p:           file.Local("p"),
		comparisons: map[comparisonKey]string{},
		defaulters:  map[int]string{},
	}}
}

// With returns a compiler for the same file with other options.
func (c *Compiler) With(options Options) *Compiler {
	return &Compiler{shared: c.shared, options: options, functions: map[functionKey]function{}}
}

// Reader returns the reader that the checks use.
func (c *Compiler) Reader() *access.Reader {
	return c.reader
}

// Func declares a func(*check.Report, *check.Path, T) that checks a value of n
// which is present and not null, T being its ParamType. It returns the
// function's name, or "" if there is nothing to check.
func (c *Compiler) Func(n *model.Node) string {
	return c.function(n, c.rulesOf(n)).name
}

func (c *Compiler) keeps(n *model.Node, aspect Aspect) bool {
	return c.options.Keep == nil || c.options.Keep(Check{Node: n, Aspect: aspect})
}

// locals keeps the variables of one function apart.
type locals struct {
	file  *gofile.File
	taken map[string]bool
}

func (c *Compiler) newLocals() *locals {
	return &locals{file: c.file, taken: map[string]bool{}}
}

func (l *locals) name(words ...string) string {
	wanted := gofile.Name(words...)
	name := l.file.Local(wanted)
	for n := 2; l.taken[name]; n++ {
		name = l.file.Local(wanted + strconv.Itoa(n))
	}
	l.taken[name] = true
	return name
}
