package model

import (
	"go/types"
	"strconv"
)

// Shape returns a number that two nodes of one model share if code written for
// the value of one serves the other. What only concerns the parent, such as a
// pointer or a default, is no part of it.
func (n *Node) Shape() int {
	x := n.Kind.index
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.shapeOf(n)
}

func (x *index) shapeOf(n *Node) int {
	if n.shape != 0 {
		return n.shape
	}
	own := *n.Schema
	own.Description, own.Title, own.Example, own.ExternalDocs = "", "", nil, nil
	own.Properties, own.Items, own.AdditionalProperties = nil, nil, nil
	own.Default, own.Nullable = nil, false
	// Protobuf is the cheapest deterministic encoding, and fails for no schema.
	key, _ := own.Marshal()
	key = append(key, x.typeKey(n.Base())...)
	key = appendFlags(key, n.Encoded, n.Addressable || n.IsPointer(), n.IsResource(), n.Identity != nil, n.Schema.AdditionalProperties != nil)
	for _, child := range n.Children() {
		key = strconv.AppendQuote(key, child.Name)
		key = strconv.AppendInt(key, int64(x.shapeOf(child)), 10)
		key = appendFlags(key, child.Schema.Nullable, child.Dropped, child.Field != nil && child.Field.OmitEmpty, child.Field != nil && child.Field.OmitZero)
		if child.Schema.Default != nil {
			key = append(key, child.Schema.Default.Raw...)
		}
	}
	if x.shapes[string(key)] == 0 {
		x.shapes[string(key)] = len(x.shapes) + 1
	}
	n.shape = x.shapes[string(key)]
	return n.shape
}

func (x *index) typeKey(t types.Type) string {
	key, known := x.typeKeys[t]
	if !known && t != nil {
		key = types.TypeString(t, (*types.Package).Path)
		x.typeKeys[t] = key
	}
	return key
}

func appendFlags(key []byte, flags ...bool) []byte {
	for _, flag := range flags {
		key = strconv.AppendBool(key, flag)
	}
	return key
}
