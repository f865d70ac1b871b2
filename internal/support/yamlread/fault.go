package yamlread

import (
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// FaultKind says what is wrong with a piece of input.
type FaultKind int

// The kinds of fault. After Unreadable, nothing is known of the document.
const (
	Unreadable FaultKind = iota
	RepeatedField
	UnknownField
	WrongType
)

// Fault is one thing wrong with a document.
type Fault struct {
	Kind FaultKind
	Pos  Position
	// Path is nil for the document as a whole.
	Path    *field.Path
	Message string
}

// FieldPath returns Path as text, which is empty for the document as a whole.
func (f Fault) FieldPath() string {
	if f.Path == nil {
		return ""
	}
	return f.Path.String()
}

func unreadableAt(pos Position, message string) *Fault {
	return &Fault{Kind: Unreadable, Pos: pos, Message: message}
}

// OneLine escapes line breaks and the other characters that a terminal obeys.
func OneLine(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
