package yamlread

import (
	"bytes"
	"encoding/json"
	"errors"
)

// jsonReader makes nodes of a JSON value whose syntax the Splitter has checked.
type jsonReader struct {
	builder *treeBuilder
	tokens  *json.Decoder
	text    []byte
	// pos is the position of text[offset].
	offset int
	pos    Position
}

func (b *treeBuilder) parseJSON(d RawDocument) (*Node, *Fault) {
	r := jsonReader{builder: b, tokens: json.NewDecoder(bytes.NewReader(d.text)), text: d.text, pos: d.start}
	r.tokens.UseNumber()
	return r.value()
}

// token returns the next token, and moves r.pos to its start.
func (r *jsonReader) token() (json.Token, *Fault) {
	start := len(r.text) - len(bytes.TrimLeft(r.text[r.tokens.InputOffset():], " \t\r\n,:"))
	r.pos, r.offset = r.pos.after(r.text[r.offset:start]), start
	token, err := r.tokens.Token()
	if err != nil {
		return nil, unreadableAt(r.pos, "invalid JSON: "+err.Error())
	}
	return token, nil
}

func (r *jsonReader) value() (*Node, *Fault) {
	token, fatal := r.token()
	if fatal != nil {
		return nil, fatal
	}
	n := &Node{Pos: r.pos}
	switch token := token.(type) {
	case json.Delim:
		return n, r.collection(n, token)
	case json.Number:
		var err error
		if n.Scalar, err = numberOnWire(token.String()); err != nil {
			return nil, r.builder.unreadable(n.Pos, err.Error())
		}
	default:
		n.Scalar = token
	}
	return n, nil
}

func (r *jsonReader) collection(n *Node, open json.Delim) *Fault {
	n.Kind = ListNode
	read := r.item
	if open == '{' {
		n.Kind, read = ObjectNode, r.member
	}
	for r.tokens.More() {
		if fatal := read(n); fatal != nil {
			return fatal
		}
	}
	_, fatal := r.token()
	return fatal
}

func (r *jsonReader) item(list *Node) *Fault {
	r.builder.enterItem(len(list.Items))
	item, fatal := r.value()
	r.builder.leave()
	list.Items = append(list.Items, item)
	return fatal
}

func (r *jsonReader) member(object *Node) *Fault {
	token, fatal := r.token()
	if fatal != nil {
		return fatal
	}
	m := Member{Pos: r.pos}
	m.Name, _ = token.(string)
	r.builder.enterField(m.Name)
	m.Value, fatal = r.value()
	r.builder.leave()
	if earlier := object.Member(m.Name); earlier != nil {
		r.builder.repeated(m.Name, m.Pos, duplicateMessage(earlier.Pos))
		*earlier = m
	} else {
		object.add(m)
	}
	return fatal
}

// jsonSyntaxFault describes text, which starts at start and is not JSON.
func jsonSyntaxFault(start Position, text []byte) *Fault {
	// A Decoder's offsets are unreliable after its first value, so scan again.
	var syntaxErr *json.SyntaxError
	if !errors.As(json.Unmarshal(text, new(json.RawMessage)), &syntaxErr) {
		return unreadableAt(start, "invalid JSON")
	}
	return unreadableAt(start.after(text[:max(syntaxErr.Offset-1, 0)]), "invalid JSON: "+syntaxErr.Error())
}
