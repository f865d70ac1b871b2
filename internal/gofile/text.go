package gofile

import (
	"go/build/constraint"
	"go/scanner"
	"go/token"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Name joins words into an identifier in camel case. The first word keeps its
// case, and what cannot stand in an identifier separates words.
func Name(words ...string) string {
	var name strings.Builder
	for _, word := range words {
		startsWord := true
		for _, r := range word {
			switch {
			case !unicode.IsLetter(r) && (!unicode.IsDigit(r) || name.Len() == 0):
				startsWord = true
				continue
			case startsWord && name.Len() > 0:
				r = unicode.ToUpper(r)
			}
			name.WriteRune(r)
			startsWord = false
		}
	}
	return name.String()
}

// Quote returns a Go literal for s, raw where that is easier to read.
func Quote(s string) string {
	if strings.ContainsAny(s, `\"`) && strconv.CanBackquote(s) && !strings.ContainsFunc(s, isHidden) {
		return "`" + s + "`"
	}
	return strconv.Quote(s)
}

// Verbatim returns users' text as an indented block of a doc comment, which
// gofmt leaves alone. It must follow a line of prose, and ends in a newline.
func Verbatim(text string) string {
	var block strings.Builder
	block.WriteString("//\n")
	for line := range strings.Lines(strings.TrimSpace(text)) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if line == "" {
			continue
		}
		// A block that starts like a list would be reflowed as one.
		startsList := block.Len() == len("//\n") && startsListItem(line)
		if startsList || !utf8.ValidString(line) || strings.ContainsFunc(line, isHidden) || constraint.IsPlusBuild("// "+line) {
			line = strconv.Quote(line)
		}
		block.WriteString("//\t" + line + "\n")
	}
	return block.String()
}

func startsListItem(line string) bool {
	marker, _, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	switch rest := strings.TrimLeft(marker, "0123456789"); rest {
	case "-", "+", "*", "•":
		return rest == marker
	case ".", ")":
		return rest != marker
	}
	return false
}

func isHidden(r rune) bool {
	return r != '\t' && !unicode.IsPrint(r)
}

// Mentions reports whether code uses a name, and not just as a field or in a string.
func Mentions(code, name string) bool {
	if !strings.Contains(code, name) {
		return false
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, current, text := s.Scan()
		if current == token.IDENT && text == name && previous != token.PERIOD {
			return true
		}
		previous = current
	}
	return false
}

// Body collects the lines of a function.
type Body struct {
	file *File
	text strings.Builder
}

// Body returns an empty body whose lines may refer to f's support and imports.
func (f *File) Body() *Body {
	return &Body{file: f}
}

// Linef adds a line, formatted by File.Sprintf.
func (b *Body) Linef(format string, args ...any) {
	b.Add(b.file.Sprintf(format, args...))
}

// Add adds lines as they are. It ignores empty code.
func (b *Body) Add(code string) {
	b.text.WriteString(code)
	if code != "" && !strings.HasSuffix(code, "\n") {
		b.text.WriteByte('\n')
	}
}

// String returns the lines so far.
func (b *Body) String() string {
	return b.text.String()
}
