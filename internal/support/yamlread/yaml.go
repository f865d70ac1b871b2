package yamlread

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// yamlReader makes nodes of a YAML document. yaml/v3 supplies the structure and
// the positions, but its idea of scalars and merges is not kubectl's.
type yamlReader struct {
	builder *treeBuilder
	doc     RawDocument
	// lines is the text, kept only if it may hold a bare "!" tag.
	lines   [][]rune
	anchors map[*yamlv3.Node]anchoredNode
	// size is roughly the length as JSON of what has been read, aliases expanded.
	size int
	// deepest is the greatest depth reached within the current anchor.
	deepest int
	// aliasedSize is the part of size that came through aliases.
	aliasedSize int
}

// anchoredNode is a finished node, with what an alias of it adds to the document.
type anchoredNode struct {
	node         *Node
	size, height int
}

// harmlessAliasedSize is too little for kubectl's guard against aliases to trip.
const harmlessAliasedSize = 100

func (b *treeBuilder) parseYAML(d RawDocument) (*Node, *Fault) {
	documents := yamlv3.NewDecoder(bytes.NewReader(d.text))
	var first yamlv3.Node
	if err := documents.Decode(&first); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, d.syntaxFault(err)
	}
	r := yamlReader{builder: b, doc: d, lines: linesIfBareTag(d.text)}
	root, fatal := r.value(first.Content[0])
	if fatal != nil {
		return nil, fatal
	}
	var second yamlv3.Node
	if err := documents.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, d.trailingFault(&second, err)
	}
	if r.aliasedSize > harmlessAliasedSize {
		if _, err := yaml.YAMLToJSON(d.text); err != nil {
			return nil, unreadableAt(root.Pos, "invalid YAML: "+splitYAMLError(err).cause)
		}
	}
	return root, nil
}

// position turns a position within the document into one within the file.
func (d RawDocument) position(line, column int) Position {
	if line == 1 {
		column += d.start.Column - 1
	}
	return Position{Line: d.start.Line + line - 1, Column: column}
}

func (r *yamlReader) value(source *yamlv3.Node) (*Node, *Fault) {
	pos := r.doc.position(source.Line, source.Column)
	if source.Kind == yamlv3.AliasNode {
		return r.alias(source, pos)
	}
	if source.Anchor == "" {
		return r.content(source, pos)
	}
	depth, sizeBefore, deepestBefore := len(r.builder.trail), r.size, r.deepest
	r.deepest = depth
	n, fatal := r.content(source, pos)
	if fatal != nil {
		return nil, fatal
	}
	if r.anchors == nil {
		r.anchors = map[*yamlv3.Node]anchoredNode{}
	}
	r.anchors[source] = anchoredNode{node: n, size: r.size - sizeBefore, height: r.deepest - depth}
	r.deepest = max(r.deepest, deepestBefore)
	return n, nil
}

// alias shares the anchor's node, so a bomb is weighed without being built.
func (r *yamlReader) alias(source *yamlv3.Node, pos Position) (*Node, *Fault) {
	anchor, finished := r.anchors[source.Alias]
	if !finished {
		return nil, r.builder.unreadable(pos, fmt.Sprintf("the alias *%s stands inside its own anchor", source.Value))
	}
	r.size += anchor.size
	r.aliasedSize += anchor.size
	if r.size > MaxDocumentBytes {
		return nil, unreadableAt(pos, fmt.Sprintf("aliases expand the document to more than %d MiB", MaxDocumentBytes>>20))
	}
	if fatal := r.descend(anchor.height, pos); fatal != nil {
		return nil, fatal
	}
	n := *anchor.node
	n.Pos = pos
	return &n, nil
}

// descend notes a value of the given height at the end of the trail.
func (r *yamlReader) descend(height int, pos Position) *Fault {
	r.deepest = max(r.deepest, len(r.builder.trail)+height)
	if r.deepest > MaxDocumentDepth {
		return tooDeepAt(pos)
	}
	return nil
}

func (r *yamlReader) content(source *yamlv3.Node, pos Position) (*Node, *Fault) {
	r.size += len(source.Value) + len("{}")
	n := &Node{Pos: pos}
	if source.Kind == yamlv3.ScalarNode {
		if err := r.resolve(source, n); err != nil {
			return nil, r.builder.unreadable(pos, err.Error())
		}
		return n, nil
	}
	if fatal := r.descend(1, pos); fatal != nil {
		return nil, fatal
	}
	if source.Kind == yamlv3.MappingNode {
		return n, r.object(source, n)
	}
	return n, r.list(source, n)
}

func (r *yamlReader) list(source *yamlv3.Node, n *Node) (fatal *Fault) {
	n.Kind, n.Items = ListNode, make([]*Node, len(source.Content))
	for i := 0; i < len(n.Items) && fatal == nil; i++ {
		r.builder.enterItem(i)
		n.Items[i], fatal = r.value(source.Content[i])
		r.builder.leave()
	}
	return fatal
}

func (r *yamlReader) object(source *yamlv3.Node, n *Node) *Fault {
	n.Kind, n.Members = ObjectNode, make([]Member, 0, len(source.Content)/2)
	// merged holds the names that came from "<<", which a later key may override.
	merged := map[string]bool{}
	for i := 0; i < len(source.Content); i += 2 {
		key, value := source.Content[i], source.Content[i+1]
		m := Member{Pos: r.doc.position(key.Line, key.Column)}
		var fatal *Fault
		if key.Kind == yamlv3.ScalarNode && key.Value == "<<" && key.Tag == "!!merge" {
			if fatal = r.merge(value, m.Pos, n, merged); fatal != nil {
				return fatal
			}
			continue
		}
		if m.Name, fatal = r.name(key); fatal != nil {
			return fatal
		}
		r.builder.enterField(m.Name)
		m.Value, fatal = r.value(value)
		r.builder.leave()
		if fatal != nil {
			return fatal
		}
		earlier := n.Member(m.Name)
		if earlier == nil {
			n.add(m)
			continue
		}
		if !merged[m.Name] {
			r.builder.repeated(m.Name, m.Pos, duplicateMessage(earlier.Pos))
		}
		delete(merged, m.Name)
		*earlier = m
	}
	return nil
}

// merge applies a "<<" key. To kubectl, unlike the YAML specification, it
// overrides the fields written above it; that loses a value, so it is a fault.
func (r *yamlReader) merge(source *yamlv3.Node, pos Position, into *Node, merged map[string]bool) *Fault {
	value, fatal := r.value(source)
	if fatal != nil {
		return fatal
	}
	objects := []*Node{value}
	if source.Kind == yamlv3.SequenceNode {
		objects = value.Items
	}
	if slices.ContainsFunc(objects, func(n *Node) bool { return n.Kind != ObjectNode }) {
		return r.builder.unreadable(pos, `"<<" takes an object, or a list of objects written in place`)
	}
	seen := map[string]bool{}
	for _, object := range objects {
		for _, m := range object.Members {
			if seen[m.Name] {
				continue
			}
			seen[m.Name] = true
			switch earlier := into.Member(m.Name); {
			case earlier == nil:
				into.add(m)
				merged[m.Name] = true
			case merged[m.Name]:
				*earlier = m
			case !reflect.DeepEqual(earlier.Value.Value(), m.Value.Value()):
				r.builder.repeated(m.Name, earlier.Pos, fmt.Sprintf(
					`duplicate field: the "<<" on line %d replaces this value; move the "<<" above it`, pos.Line))
				*earlier = m
			}
		}
	}
	return nil
}

func (r *yamlReader) name(key *yamlv3.Node) (string, *Fault) {
	n, fatal := r.value(key)
	if fatal != nil && key.Kind == yamlv3.ScalarNode {
		// Infinity has no JSON form as a value, but has one as a name.
		if name, ok := nameOfScalar(key); ok {
			return name, nil
		}
	}
	if fatal != nil {
		return "", fatal
	}
	if name, ok := n.Scalar.(string); ok {
		return name, nil
	}
	if key.Kind == yamlv3.AliasNode {
		key = key.Alias
	}
	if n.Scalar != nil {
		if name, ok := nameOfScalar(key); ok {
			return name, nil
		}
	}
	message := "this key cannot be a field name; quote it"
	if n.Kind == ObjectNode {
		message = `an object cannot be a field name; if this is a "{{ template }}", render or quote it`
	}
	return "", r.builder.unreadable(n.Pos, message)
}
