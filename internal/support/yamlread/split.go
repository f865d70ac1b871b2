package yamlread

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

// Splitter cuts a stream into documents where kubectl does, holding only one
// at a time. A stream that starts with "{" is a series of JSON values, unless
// one of the first two is not JSON: from there on, it is YAML.
type Splitter struct {
	in *bufio.Reader
	// pos is the position of the first byte not yet handed out.
	pos           Position
	started, done bool

	// jsonValues is nil in a YAML stream. ahead is what it has read past pos.
	jsonValues *json.Decoder
	jsonCount  int
	ahead      bytes.Buffer
	// notJSON says why the next document, which looked like JSON, is read as YAML.
	notJSON *Fault
	// badSeparator is reported after the document that it ends.
	badSeparator *Fault
}

// RawDocument is the text of one document, which may be empty.
type RawDocument struct {
	text    []byte
	start   Position
	isJSON  bool
	notJSON *Fault
	// fault stands in for text that could not be cut out.
	fault *Fault
}

// NewSplitter returns a Splitter over UTF-8 text.
func NewSplitter(r io.Reader) *Splitter {
	return &Splitter{in: bufio.NewReader(r), pos: Position{Line: 1, Column: 1}}
}

// Next returns the next document, or io.EOF. Any other error is the reader's.
func (s *Splitter) Next() (RawDocument, error) {
	if !s.started {
		if err := s.begin(); err != nil {
			return RawDocument{}, err
		}
	}
	switch {
	case s.badSeparator != nil:
		doc := RawDocument{fault: s.badSeparator}
		s.badSeparator = nil
		return doc, nil
	case s.done:
		return RawDocument{}, io.EOF
	case s.jsonValues != nil:
		return s.nextJSON()
	default:
		return s.nextYAML()
	}
}

func (s *Splitter) begin() error {
	s.started = true
	head, err := s.in.Peek(s.in.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	head, hasBOM := bytes.CutPrefix(head, []byte("\ufeff"))
	if bytes.HasPrefix(bytes.TrimLeftFunc(head, unicode.IsSpace), []byte("{")) {
		s.jsonValues = json.NewDecoder(readAhead{s})
	}
	if hasBOM {
		_, err := s.in.Discard(len("\ufeff"))
		return err
	}
	return nil
}

var errDocumentTooLarge = fmt.Errorf("the document is larger than %d MiB; split it into several", MaxDocumentBytes>>20)

// giveUp ends the stream with a fault, where the start of the next document is unknown or far off.
func (s *Splitter) giveUp(f *Fault) (RawDocument, error) {
	s.done = true
	return RawDocument{fault: f}, nil
}

func (s *Splitter) nextYAML() (RawDocument, error) {
	doc := RawDocument{start: s.pos, notJSON: s.notJSON}
	s.notJSON = nil
	for lineStart := 0; ; {
		piece, err := s.in.ReadSlice('\n')
		if len(doc.text)+len(piece) > MaxDocumentBytes {
			return s.giveUp(unreadableAt(doc.start, errDocumentTooLarge.Error()))
		}
		doc.text = append(doc.text, piece...)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case errors.Is(err, io.EOF):
			s.done = true
			if len(doc.text) == lineStart {
				return doc, nil
			}
			// The line break that kubectl adds belongs to a final block scalar.
			doc.text = append(doc.text, '\n')
		case err != nil:
			return RawDocument{}, err
		}
		linePos := s.pos
		s.pos = Position{Line: s.pos.Line + 1, Column: 1}
		if rest, isSeparator := bytes.CutPrefix(doc.text[lineStart:], []byte("---")); isSeparator {
			if rest = bytes.TrimSpace(rest); len(rest) > 0 && rest[0] != '#' {
				s.badSeparator = unreadableAt(linePos, `only a comment may follow "---" on its line; start the document on the next one`)
			}
			// kubectl leaves a separator in the text if nothing comes before it.
			if lineStart > 0 || s.badSeparator != nil {
				doc.text = doc.text[:lineStart]
				return doc, nil
			}
		}
		if s.done {
			return doc, nil
		}
		lineStart = len(doc.text)
	}
}

// readAhead feeds the JSON decoder, and keeps what it reads.
type readAhead struct{ splitter *Splitter }

func (r readAhead) Read(p []byte) (int, error) {
	room := MaxDocumentBytes - r.splitter.ahead.Len()
	if room == 0 {
		if _, err := r.splitter.in.Peek(1); err != nil {
			return 0, err
		}
		return 0, errDocumentTooLarge
	}
	n, err := r.splitter.in.Read(p[:min(len(p), room)])
	r.splitter.ahead.Write(p[:n])
	return n, err
}

func (s *Splitter) nextJSON() (RawDocument, error) {
	before := s.jsonValues.InputOffset()
	err := s.jsonValues.Decode(new(json.RawMessage))
	var syntaxErr *json.SyntaxError
	switch {
	case err == nil:
		text := bytes.Clone(s.ahead.Next(int(s.jsonValues.InputOffset() - before)))
		doc := RawDocument{text: text, start: s.pos, isJSON: true}
		s.pos = s.pos.after(text)
		s.jsonCount++
		return doc, nil
	case errors.Is(err, errDocumentTooLarge):
		return s.giveUp(unreadableAt(s.pos, err.Error()))
	case !errors.As(err, &syntaxErr) && !errors.Is(err, io.ErrUnexpectedEOF):
		return RawDocument{}, err
	}
	f := jsonSyntaxFault(s.pos, s.ahead.Bytes())
	if s.jsonCount > 1 {
		return s.giveUp(f)
	}
	s.jsonValues, s.notJSON = nil, f
	s.skipBlankLineEnd()
	s.in = bufio.NewReader(io.MultiReader(&s.ahead, s.in))
	return s.nextYAML()
}

// skipBlankLineEnd drops the white space that kubectl drops when it turns from JSON to YAML.
func (s *Splitter) skipBlankLineEnd() {
	rest := s.ahead.Bytes()
	blank := rest[:len(rest)-len(bytes.TrimLeftFunc(rest, unicode.IsSpace))]
	if i := bytes.IndexByte(blank, '\n'); i >= 0 {
		blank = blank[:i+1]
	}
	s.pos = s.pos.after(s.ahead.Next(len(blank)))
}

// after returns the position that follows text, when text starts at p.
func (p Position) after(text []byte) Position {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p = Position{Line: p.Line + bytes.Count(text, []byte("\n")), Column: 1}
		text = text[last+1:]
	}
	p.Column += utf8.RuneCount(text)
	return p
}

// Parse returns the document's root and its faults. The root is nil if the
// document is empty or unreadable. Of repeated fields, the last one counts.
func (d RawDocument) Parse() (*Node, []Fault) {
	var b treeBuilder
	var root *Node
	fatal := d.fault
	switch {
	case fatal != nil:
	case d.isJSON:
		root, fatal = b.parseJSON(d)
	default:
		root, fatal = b.parseYAML(d)
	}
	if fatal != nil {
		return nil, []Fault{*fatal}
	}
	if root == nil || root.IsNull() {
		return nil, nil
	}
	return root, b.faults
}
