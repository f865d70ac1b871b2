package verify

import (
	"fmt"
	"go/token"
	"strings"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"

	"github.com/crdwright/crdwright/internal/model"
)

// explainList explains a refusal of a set or map list, which the server may
// report at the list, its items or a key.
func (d *diagnosis) explainList(r refusal) {
	list := r.node
	switch {
	case strings.Contains(r.Detail, "this property is in"), strings.Contains(r.Detail, "must be a scalar"):
		list = r.node.Parent.Parent
	case strings.Contains(r.Detail, "parent array"), strings.Contains(r.Detail, "as item of"), r.keyword == "nullable":
		list = r.node.Parent
	}
	d.mend(list, func(s *schema) { s.XListType, s.XListMapKeys = nil, nil })

	f := finding{pos: markerPos(list, named("listType")), cause: r.keyword + ": " + serverText(r.Error)}
	switch {
	case r.keyword == "default" && r.node.Schema.Default != nil:
		return // The default was refused, and taken out.
	case r.keyword == "default":
		f.pos, f.cause = keyPos(list, r.node.Name), "the list key "+r.node.Name+" is optional and has no default"
		f.remedy = "add +required or +kubebuilder:default to " + describe(r.node)
	case r.keyword == "nullable":
		f.pos, f.cause = markerPos(r.node, named("nullable")), "the items of a set or map list, and their keys, cannot be nullable"
		f.remedy = "remove this marker"
	case strings.Contains(r.Detail, "must be a scalar"):
		f.pos, f.cause = keyPos(list, r.node.Name), "the list key "+r.node.Name+" is not a scalar"
		f.remedy = "choose a string, number or boolean field"
	case strings.Contains(r.Detail, "parent array"):
		if r.node.Schema.Type == "" && !r.node.Schema.XIntOrString && r.node.Schema.XPreserveUnknownFields == nil {
			return // The items are refused for having no type.
		}
		f.cause, f.remedy = "+listType=map needs items that are structs", "use +listType=set or +listType=atomic"
	case strings.Contains(r.Detail, "as item of"):
		f.cause = "the items of a set must be scalars, or atomic"
		f.remedy = "use +listType=map with +listMapKey, or +listType=atomic, or mark the items' type +structType=atomic (a map +mapType=atomic, a list +listType=atomic)"
	case strings.Contains(r.Detail, "names of item properties"):
		for _, key := range list.Schema.XListMapKeys {
			if list.Elem.Property(key) == nil {
				d.add(finding{pos: keyPos(list, key), cause: fmt.Sprintf("the list key %s is not a field of %s", key, list.Elem.Label()), remedy: fieldRemedy(list.Elem, key, asWritten)})
			}
		}
		return
	case strings.Contains(r.Detail, "must not be empty if"):
		f.cause, f.remedy = "+listType=map has no key", "add +listMapKey=NAME for each field that identifies an item"
	case strings.Contains(r.Detail, "must be map if"):
		f.cause, f.remedy = "this list type conflicts with the +listMapKey of the list's Go type", "remove one of them"
	}
	d.add(f)
}

func keyPos(list *model.Node, key string) token.Position {
	return markerPos(list, func(m model.Marker) bool { return m.Value == crdmarkers.ListMapKey(key) })
}
