package celgo

import (
	"fmt"
	gotypes "go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"

	"github.com/crdwright/crdwright/internal/regexgo"
)

// A callSite is a call with its compiled arguments.
type callSite struct {
	fn   *function
	name string
	args []value
}

func (s *callSite) arity() int { return len(s.args) }

func (s *callSite) constant(i int) (any, bool) {
	if arg := s.args[i]; arg.constant != nil && arg.isComparable() && !arg.is(typeRep) {
		return arg.constant.Value(), true
	}
	return nil, false
}

func (s *callSite) scalar(i int) (code string, typ *types.Type, ok bool) {
	arg := s.args[i]
	if arg.is(typeRep) {
		return s.fn.typed(arg), arg.typ, true
	}
	return arg.code, arg.typ, arg.form == scalarForm
}

func (s *callSite) slice(i int, exact bool) (code string, elem *types.Type, ok bool) {
	list := s.args[i]
	item, ok := s.fn.itemRep(list.rep)
	switch {
	case !ok || item.form != scalarForm:
		return "", nil, false
	case list.form == sliceForm:
		return list.code, item.typ, true
	}
	n := list.node.Elem
	isSigned := n.BasicKind() >= gotypes.Int && n.BasicKind() <= gotypes.Int64
	if !exact && isGoScalar(n) && !n.IsPointer() && (item.is(stringRep) || isSigned) {
		return bare(list.code), item.typ, true
	}
	return bare(s.fn.slice(list).code), item.typ, true
}

func (s *callSite) isMade(i int) bool { return s.args[i].form == sliceForm }

func (s *callSite) items(i int) (call, bool) {
	return &callSite{fn: s.fn, name: s.name, args: s.args[i].items}, s.args[i].items != nil
}

func (s *callSite) boxed(i int) string { return s.fn.box(s.args[i]) }

func (s *callSite) matcher(pattern string) (name string, ok bool) {
	name, err := regexgo.Matcher(s.fn.file, pattern, s.fn.label)
	return name, err == nil
}

func (s *callSite) declare(nameHint, template string, args ...any) string {
	return s.fn.global(nameHint, s.fn.sprintf(template, args...))
}

func (s *callSite) result(typ *types.Type, template string, args ...any) value {
	return returned(typ, s.fill(template, args))
}

func (s *callSite) try(typ *types.Type, template string, args ...any) value {
	return returned(typ, s.fn.attempt(s.fill(template, args), s.hint())[0])
}

// receiver matches an operand that a template puts in parentheses only to select from it.
var receiver = regexp.MustCompile(`(^|[ (!])\(%s\)\.`)

// fill leaves out the parentheses of a template such as (%s).Unix() where they are not needed.
func (s *callSite) fill(template string, args []any) string {
	if at := receiver.FindStringSubmatchIndex(template); at != nil && !strings.Contains(template, "%[") {
		i := strings.Count(template[:at[0]], "%s")
		args = slices.Replace(slices.Clone(args), i, i+1, any(primary(fmt.Sprint(args[i]))))
		return s.fill(template[:at[3]]+"%s."+template[at[1]:], args)
	}
	return s.fn.sprintf(template, args...)
}

func returned(typ *types.Type, code string) value {
	v := repOf(typ).of(code)
	v.loose = v.form == boxedForm
	return v
}
