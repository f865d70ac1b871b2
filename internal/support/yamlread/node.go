// Package yamlread reads YAML and JSON as kubectl does, keeps the position of
// every value, and refuses input from which kubectl would silently lose one.
package yamlread

// Limits on one document, with its aliases expanded. The API server stops at
// 3 MiB, and at the same depth.
const (
	MaxDocumentBytes = 16 << 20
	MaxDocumentDepth = 10000
)

// Position is a place in a file. Both numbers start at 1, and columns count characters.
type Position struct {
	Line, Column int
}

// NodeKind is the shape of a value.
type NodeKind int

// The shapes of a value.
const (
	ScalarNode NodeKind = iota
	ListNode
	ObjectNode
)

// Node is a JSON value with the place where it was written.
// Aliases share nodes, so a node is never changed once it is built.
type Node struct {
	Kind NodeKind
	Pos  Position
	// Scalar is nil, or a bool, int64, float64 or string.
	Scalar  any
	Items   []*Node
	Members []Member

	// bare is the text of an unquoted YAML scalar.
	bare string
	// index finds the members of a large object.
	index       map[string]int
	longestName int
}

// Member is one field of an object.
type Member struct {
	Name string
	// Pos is the position of the name.
	Pos   Position
	Value *Node
}

// maxUnindexedMembers is the size up to which a scan beats a map.
const maxUnindexedMembers = 16

// Member returns the field with the given name, or nil.
func (n *Node) Member(name string) *Member {
	if n.index != nil {
		if i, ok := n.index[name]; ok {
			return &n.Members[i]
		}
		return nil
	}
	for i := range n.Members {
		if n.Members[i].Name == name {
			return &n.Members[i]
		}
	}
	return nil
}

// add appends a field whose name is new.
func (n *Node) add(m Member) {
	n.Members = append(n.Members, m)
	n.longestName = max(n.longestName, len(m.Name))
	if len(n.Members) <= maxUnindexedMembers {
		return
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	for i := len(n.index); i < len(n.Members); i++ {
		n.index[n.Members[i].Name] = i
	}
}

// IsNull reports whether n is null.
func (n *Node) IsNull() bool {
	return n.Kind == ScalarNode && n.Scalar == nil
}

// StringAt returns the string under a chain of field names, or "" if there is none.
func (n *Node) StringAt(names ...string) string {
	for _, name := range names {
		m := n.Member(name)
		if m == nil {
			return ""
		}
		n = m.Value
	}
	s, _ := n.Scalar.(string)
	return s
}

// Value returns a fresh copy of n as decoded JSON, with integers as int64.
func (n *Node) Value() any {
	switch n.Kind {
	case ObjectNode:
		object := make(map[string]any, len(n.Members))
		for _, m := range n.Members {
			object[m.Name] = m.Value.Value()
		}
		return object
	case ListNode:
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			list[i] = item.Value()
		}
		return list
	default:
		return n.Scalar
	}
}

// ValuePos is where a problem with m's value is shown: at the value if that is
// a word, or else at the name that heads it.
func (m *Member) ValuePos() Position {
	if m.Value.Kind == ScalarNode && !m.Value.IsNull() {
		return m.Value.Pos
	}
	return m.Pos
}
