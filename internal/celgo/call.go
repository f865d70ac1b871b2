package celgo

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
)

func overloadOf(id string) (overload, bool) {
	if o, found := conversions[id]; found {
		return o, true
	}
	o, found := library[id]
	return o, found
}

func (fn *function) call(e ast.Expr) value {
	name := e.AsCall().FunctionName()
	operands, _ := callOf(e, name)
	if compile := fn.builtin(name); compile != nil {
		return compile(e, operands)
	}
	return fn.byCase(fn.compileAll(operands), func(args []value) value { return fn.callWith(e, args) })
}

// callWith tests the overloads in the server's order, where the types of the
// arguments are known only at run time.
func (fn *function) callWith(e ast.Expr, args []value) value {
	name := e.AsCall().FunctionName()
	if name == overloads.TypeConvertDuration && args[0].duration != "" {
		return durationRep.of(args[0].duration)
	}
	if overloads.IsTypeConversionFunction(name) {
		if result, ok := fn.fold(name, args); ok {
			return result
		}
	}
	ids := fn.checked.GetOverloadIDs(e.ID())
	candidates := slices.DeleteFunc(slices.Clone(declarations()[name].OverloadDecls()), func(d *decls.OverloadDecl) bool {
		return len(ids) == 1 && d.ID() != ids[0] || len(d.ArgTypes()) != len(args) || slices.ContainsFunc(d.ArgTypes(), isAuthorizerType)
	})
	for _, candidate := range candidates {
		if _, translated := overloadOf(candidate.ID()); !translated && slices.Contains(ids, candidate.ID()) {
			return fn.refuse("the function %s (overload %s) has no translation to Go", name, candidate.ID())
		}
	}
	site := &callSite{fn: fn, name: name, args: args}
	if i := slices.IndexFunc(candidates, func(d *decls.OverloadDecl) bool { return site.fit(d) != cannotFit }); i >= 0 && site.fit(candidates[i]) == fits {
		return site.apply(candidates[i])
	}
	for _, candidate := range candidates {
		if o, _ := overloadOf(candidate.ID()); o.dynamic != nil {
			return o.dynamic(site)
		}
	}
	site.args = slices.Clone(args)
	for i, arg := range args {
		site.args[i] = fn.keep(arg, "operand")
	}
	return site.dispatch(candidates)
}

// isAuthorizerType reports whether typ needs the authorizer, which no rule of a CRD can get hold of.
func isAuthorizerType(typ *types.Type) bool {
	return strings.HasPrefix(typ.TypeName(), "kubernetes.authorization.")
}

type fit int

const (
	cannotFit fit = iota
	mayFit
	fits
)

func (s *callSite) fit(d *decls.OverloadDecl) fit {
	worst := fits
	for i, arg := range s.args {
		worst = min(worst, s.fn.fit(arg.rep, d.ArgTypes()[i]))
	}
	return worst
}

func acceptsAnything(parameter *types.Type) bool {
	return parameter.Kind() == types.DynKind || parameter.Kind() == types.TypeParamKind || parameter.Kind() == types.AnyKind
}

func (fn *function) fit(arg rep, parameter *types.Type) fit {
	switch {
	case acceptsAnything(parameter):
		return fits
	case arg.form == boxedForm:
		return mayFit
	case arg.typeName() != parameter.TypeName():
		return cannotFit
	case !arg.isList() || acceptsAnything(parameter.Parameters()[0]):
		return fits
	}
	// The server looks at the first item only, so an empty list fits any list type.
	if item, ok := fn.itemRep(arg); ok && fn.fit(item, parameter.Parameters()[0]) == fits {
		return fits
	}
	return mayFit
}

// dispatch tests the candidates one after another.
func (s *callSite) dispatch(candidates []*decls.OverloadDecl) value {
	fn := s.fn
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(d *decls.OverloadDecl) bool { return s.fit(d) == cannotFit })
	for i, arg := range s.args {
		if slices.ContainsFunc(candidates, func(d *decls.OverloadDecl) bool { return fn.fit(arg.rep, d.ArgTypes()[i]) == mayFit }) {
			s.args[i] = fn.keep(fn.boxed(arg), "operand")
		}
	}
	// The arguments are boxed for the error only where it occurs.
	miss := fn.nested(always, func() {
		fn.fail(fn.sprintf("@cel.NoOverloadFor(%q, %s)", s.name, commas(fn.boxAll(s.args))), varyingError)
	})
	if len(candidates) == 1 {
		fn.emitBranch(fn.simplify(not(s.guard(candidates[0]))), miss, &block{})
		return s.apply(candidates[0])
	}
	arms := make([]arm, len(candidates))
	for i, candidate := range candidates {
		arms[i] = fn.arm(always, func() value { return s.apply(candidate) })
	}
	result := fn.merge(s.hint(), arms)
	rest := miss
	for i, candidate := range slices.Backward(candidates) {
		rest = fn.nested(always, func() { fn.emitBranch(s.guard(candidate), arms[i].block, rest) })
	}
	fn.emit(rest.statements...)
	return result
}

// guard is the condition that the boxed arguments fit d.
func (s *callSite) guard(d *decls.OverloadDecl) string {
	condition := always
	for i, arg := range s.args {
		switch parameter := d.ArgTypes()[i]; {
		case s.fn.fit(arg.rep, parameter) == fits:
		case native(parameter) != "":
			condition = and(condition, s.fn.holds(arg, s.fn.goType(scalar(parameter))))
		case parameter.Kind() == types.ListKind && !acceptsAnything(parameter.Parameters()[0]):
			condition = and(condition, s.fn.sprintf("@cel.IsListOf(%s, %q)", arg.code, parameter.Parameters()[0].TypeName()))
		default:
			condition = and(condition, s.fn.sprintf("@cel.TypeName(%s) == %q", arg.code, parameter.TypeName()))
		}
	}
	return condition
}

// apply compiles a call of one overload, which the arguments are known to fit.
func (s *callSite) apply(d *decls.OverloadDecl) value {
	fn := s.fn
	o, _ := overloadOf(d.ID())
	site := &callSite{fn: fn, name: s.name, args: slices.Clone(s.args)}
	for i, parameter := range d.ArgTypes() {
		if arg := s.args[i]; arg.form == boxedForm && native(parameter) != "" {
			site.args[i] = scalar(parameter).of(fn.unbox(arg, fn.goType(scalar(parameter))))
		} else if arg.is(durationRep) {
			site.args[i].code, site.args[i].loose = fn.typed(arg), false // A template may call its methods.
		}
	}
	if o.special != nil && !slices.ContainsFunc(site.args, func(v value) bool { return v.form == boxedForm }) {
		if result, ok := o.special(site); ok {
			return site.noteSplit(d, result)
		}
	}
	if o.code == "" {
		return o.dynamic(site)
	}
	codes := make([]any, len(site.args))
	for i, arg := range site.args {
		switch parameter := d.ArgTypes()[i]; {
		case native(parameter) != "":
			codes[i] = arg.code
		case parameter.Kind() != types.ListKind:
			codes[i] = fn.box(arg)
		case arg.form == sliceForm:
			codes[i] = fn.boxSlice(arg)
		default:
			codes[i] = fn.unbox(fn.boxed(arg), fn.sprintf("*@cel.List"))
		}
	}
	if o.fallible {
		return site.try(d.ResultType(), o.code, codes...)
	}
	return site.noteSplit(d, site.result(d.ResultType(), o.code, codes...))
}

// noteSplit lets the size, one part or a loop be had from split() with no slice.
func (s *callSite) noteSplit(d *decls.OverloadDecl, result value) value {
	if d.ID() == "string_split_string" && s.args[1].constant != nil && s.args[1].constant != types.String("") {
		result.split = &splitting{text: s.args[0].code, separator: s.args[1].code}
	}
	return result
}

// hint names the variable that takes the result.
func (s *callSite) hint() string {
	if overloads.IsTypeConversionFunction(s.name) {
		return "as " + s.name
	}
	return s.name[strings.LastIndexByte(s.name, '.')+1:]
}
