package celgo

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crdwright/crdwright/internal/gofile"
)

// local returns a name that no other variable of the function has. Once the
// function is complete, rename lets variables in separate scopes share one.
func (fn *function) local(hint string) string {
	base := gofile.Name(hint)
	if base == "" {
		base = "item"
	}
	if first, size := utf8.DecodeRuneInString(base); unicode.IsUpper(first) {
		base = strings.ToLower(base[:size]) + base[size:]
	}
	name := fn.freeName(base, fn.bases)
	fn.bases[name] = base
	return name
}

// freeName returns the first name made from base that is no key of taken.
func (fn *function) freeName(base string, taken map[string]string) string {
	for n := 1; ; n++ {
		name := base
		switch {
		case base == "i" && fn.indexHint == "i" && n <= len("ijk"):
			name = "ijk"[n-1 : n]
		case n > 1:
			name += strconv.Itoa(n)
		}
		name = fn.file.Local(name)
		if _, isTaken := taken[name]; !isTaken {
			return name
		}
	}
}

// rename gives each variable of body the first name that hides no other.
func (fn *function) rename(body *block) {
	renamed := map[string]string{}
	fn.chooseNames(body, fn.reserved, renamed)
	// A jump stands in several places, and must be renamed once.
	done := map[statement]bool{}
	for s := range body.all() {
		if done[s] {
			continue
		}
		done[s] = true
		codes := append(expressionsOf(s), variablesOf(s)...)
		if s, ok := s.(*assign); ok {
			codes = append(codes, &s.name)
		}
		for _, code := range codes {
			*code = substituted(*code, renamed)
		}
	}
}

func (fn *function) chooseNames(b *block, visible, renamed map[string]string) {
	visible = maps.Clone(visible)
	for _, s := range b.statements {
		scope := visible
		if _, isLoop := s.(*loop); isLoop {
			scope = maps.Clone(visible)
		}
		for _, name := range variablesOf(s) {
			if base, ok := fn.bases[*name]; ok {
				renamed[*name] = fn.freeName(base, scope)
				scope[renamed[*name]] = base
			}
		}
		for _, inner := range s.blocks() {
			fn.chooseNames(inner, scope, renamed)
		}
	}
}

// variablesOf points to the names that a lowered statement declares.
func variablesOf(s statement) (names []*string) {
	switch s := s.(type) {
	case *define:
		names = append(names, &s.name)
	case *branch:
		for i := range s.results {
			names = append(names, &s.results[i])
		}
	case *loop:
		names = append(names, &s.key, &s.item)
	}
	return names
}

// An alias stands for the read of a field with its default, so that what is
// learnt about one read holds for the next.
type alias struct {
	name, code string
	// movable says that code may run ahead of the tests that lead to it.
	movable bool
}

func (fn *function) alias(hint, code string, movable bool) string {
	i := slices.IndexFunc(fn.aliases, func(a alias) bool { return a.code == code })
	if i < 0 {
		i, fn.aliases = len(fn.aliases), append(fn.aliases, alias{fn.local(hint), code, movable})
	}
	return fn.aliases[i].name
}

// resolveAliases makes a variable of each alias that is repeated, and puts the code of the others in place.
func (fn *function) resolveAliases(body *block) {
	for _, a := range slices.Backward(fn.aliases) {
		if a.movable && body.mentions(a.name) > 1 {
			body.defineAtFirstUse(&define{name: a.name, code: a.code})
			continue
		}
		replacement := map[string]string{a.name: a.code}
		for s := range body.all() {
			for _, code := range expressionsOf(s) {
				*code = substituted(*code, replacement)
			}
		}
	}
}

// defineAtFirstUse adds d to the innermost block that holds all its uses.
func (b *block) defineAtFirstUse(d *define) {
	all := b.mentions(d.name)
	i := slices.IndexFunc(b.statements, func(s statement) bool { return blockOf(s).mentions(d.name) > 0 })
	for _, inner := range b.statements[i].blocks() {
		if inner.mentions(d.name) == all {
			inner.defineAtFirstUse(d)
			return
		}
	}
	b.statements = slices.Insert(b.statements, i, statement(d))
}
