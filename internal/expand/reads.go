package expand

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crdwright/crdwright/internal/model"
)

// reads is what the result of a CEL expression may depend on. Where that cannot
// be told, it has too much and never too little.
type reads struct {
	// whole has the nodes that are read with all below them, and presence those
	// that are selected.
	whole, presence map[*model.Node]bool
	// old says that the expression uses oldSelf, whose reads count as those of self.
	old  bool
	self *model.Node
}

// A ref says that a CEL value may be a node's, inside depth lists that the
// expression built.
type ref struct {
	node  *model.Node
	depth int
}

type bindings map[string][]ref

// readsOf analyses an expression of one of self's rules. One that does not parse
// reads nothing, and is reported by verification.
func readsOf(self *model.Node, expression string) *reads {
	r := &reads{self: self, whole: map[*model.Node]bool{}, presence: map[*model.Node]bool{}}
	parsed, issues := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).StoredExpressionsEnv().Parse(expression)
	if issues.Err() == nil {
		r.read(r.follow(parsed.NativeRep().Expr(), bindings{}))
	}
	return r
}

// value reports whether the expression may depend on the value of n.
func (r *reads) value(n *model.Node) bool {
	return slices.ContainsFunc(lineage(n), func(holder *model.Node) bool { return r.whole[holder] })
}

func (r *reads) read(refs []ref) {
	for _, ref := range refs {
		r.whole[ref.node] = true
	}
}

// follow notes what evaluating expr reads, and returns what its value may be.
func (r *reads) follow(expr ast.Expr, bound bindings) []ref {
	switch expr.Kind() {
	case ast.IdentKind:
		return r.followName(expr.AsIdent(), bound)
	case ast.SelectKind:
		selected := r.selectField(r.follow(expr.AsSelect().Operand(), bound), expr.AsSelect().FieldName())
		if expr.AsSelect().IsTestOnly() {
			return nil
		}
		return selected
	case ast.CallKind:
		return r.followCall(expr.AsCall(), bound)
	case ast.ComprehensionKind:
		return r.followComprehension(expr.AsComprehension(), bound)
	case ast.ListKind:
		var items []ref
		for _, item := range expr.AsList().Elements() {
			items = union(items, r.follow(item, bound))
		}
		for i := range items {
			items[i].depth++
		}
		return items
	case ast.MapKind:
		for _, entry := range expr.AsMap().Entries() {
			r.read(r.follow(entry.AsMapEntry().Key(), bound))
			r.read(r.follow(entry.AsMapEntry().Value(), bound))
		}
	default:
	}
	return nil
}

func (r *reads) followName(name string, bound bindings) []ref {
	if refs, isBound := bound[name]; isBound {
		return refs
	}
	// A leading dot reaches past the variables of macros.
	switch strings.TrimPrefix(name, ".") {
	case "oldSelf":
		r.old = true
	case "self":
	default:
		return nil
	}
	return []ref{{node: r.self}}
}

func (r *reads) followCall(call ast.CallExpr, bound bindings) []ref {
	var operands [][]ref
	if call.IsMemberFunction() {
		operands = append(operands, r.follow(call.Target(), bound))
	}
	for _, argument := range call.Args() {
		operands = append(operands, r.follow(argument, bound))
	}
	all := union(operands...)
	switch call.FunctionName() {
	case operators.OptSelect:
		name, _ := call.Args()[1].AsLiteral().Value().(string)
		return r.selectField(operands[0], name)
	case operators.Index, operators.OptIndex:
		r.read(operands[1])
		return r.elements(operands[0])
	case operators.Conditional:
		r.read(operands[0])
		return union(operands[1:]...)
	case "or", "orValue", "value":
		return all
	case "hasValue":
		return nil
	case overloads.Size:
		r.readUnless(all, func(n *model.Node) bool { return n.Elem != nil })
		return nil
	case operators.Add:
		// Sets and map lists compare their items to join.
		r.readUnless(all, func(n *model.Node) bool { return n.Schema.Items != nil && n.ListType() == "atomic" })
		return all
	case operators.In:
		if !slices.ContainsFunc(operands[1], func(in ref) bool { return in.depth > 0 || in.node.Schema.AdditionalProperties == nil }) {
			all = operands[0]
		}
	}
	r.read(all)
	return nil
}

func (r *reads) followComprehension(loop ast.ComprehensionExpr, bound bindings) []ref {
	over, start := r.follow(loop.IterRange(), bound), r.follow(loop.AccuInit(), bound)
	inner := maps.Clone(bound)
	inner[loop.AccuVar()] = start
	if loop.HasIterVar2() {
		inner[loop.IterVar()], inner[loop.IterVar2()] = nil, r.elements(over)
	} else {
		// One variable ranges over the keys of a map, which are never expanded.
		inner[loop.IterVar()] = r.elements(slices.DeleteFunc(slices.Clone(over), func(collection ref) bool {
			return collection.depth == 0 && collection.node.Schema.AdditionalProperties != nil
		}))
	}
	r.read(r.follow(loop.LoopCondition(), inner))
	inner[loop.AccuVar()] = union(start, r.follow(loop.LoopStep(), inner))
	return r.follow(loop.Result(), inner)
}

// readUnless reads the refs that are not collections of the given sort, or built by the expression.
func (r *reads) readUnless(refs []ref, isCollection func(*model.Node) bool) {
	r.read(slices.DeleteFunc(slices.Clone(refs), func(value ref) bool { return value.depth > 0 || isCollection(value.node) }))
}

func (r *reads) selectField(holders []ref, escaped string) []ref {
	name, _ := apiservercel.Unescape(escaped)
	var selected []ref
	for _, holder := range holders {
		switch property := holder.node.Property(name); {
		case holder.depth > 0 || holder.node.Elem != nil:
			selected = union(selected, r.elements([]ref{holder}))
		case property != nil:
			r.presence[property] = true
			selected = union(selected, []ref{{node: property}})
		}
	}
	return selected
}

func (r *reads) elements(collections []ref) []ref {
	var found []ref
	for _, collection := range collections {
		switch {
		case collection.depth > 0:
			found = append(found, ref{collection.node, collection.depth - 1})
		case collection.node.Elem != nil:
			found = append(found, ref{node: collection.node.Elem})
		default:
			r.whole[collection.node] = true
		}
	}
	return found
}

func union(sets ...[]ref) []ref {
	var all []ref
	for _, member := range slices.Concat(sets...) {
		if !slices.Contains(all, member) {
			all = append(all, member)
		}
	}
	return all
}
