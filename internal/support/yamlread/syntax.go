package yamlread

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// yamlError is an error of the YAML libraries, which give only text.
type yamlError struct {
	// line is within the document, and 1 where the library names none.
	line  int
	cause string
}

func splitYAMLError(err error) yamlError {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	where, cause, _ := strings.Cut(text, ": ")
	line, err := strconv.Atoi(strings.TrimPrefix(where, "line "))
	if err != nil {
		return yamlError{line: 1, cause: text}
	}
	// The parser's errors, unlike the scanner's, count lines from zero.
	switch strings.TrimPrefix(cause, "did not find expected ") {
	case "key", "node content", "'-' indicator", "',' or ']'", "',' or '}'", "<document start>", "found undefined tag handle":
		line++
	}
	return yamlError{line: line, cause: cause}
}

// syntaxFault places an error of yaml/v3 as exactly as the libraries allow.
func (d RawDocument) syntaxFault(err error) *Fault {
	e := splitYAMLError(err)
	switch {
	case strings.HasPrefix(e.cause, "exceeded max depth"):
		return tooDeepAt(d.lineStart(e.line))
	case d.notJSON != nil:
		return d.notJSON
	case strings.HasPrefix(e.cause, "unknown anchor '"):
		alias := "*" + strings.Split(e.cause, "'")[1]
		return unreadableAt(d.start.after(d.text[:max(bytes.Index(d.text, []byte(alias)), 0)]),
			"invalid YAML: "+e.cause+"; define it above in this document, or quote the value")
	case strings.Contains(e.cause, "UTF-") || strings.Contains(e.cause, "Unicode character") && e.line == 1 ||
		strings.HasPrefix(e.cause, "control characters"):
		return unreadableAt(d.start.after(d.text[:max(bytes.IndexFunc(d.text, isUnprintable), 0)]),
			"invalid YAML: "+e.cause+"; save the file as UTF-8 text")
	case e.cause == "could not find expected ':'" || e.cause == "found unexpected end of stream" ||
		strings.HasPrefix(e.cause, "did not find expected ',' or"):
		// yaml/v3 names the line where the unfinished construct starts, which is the one to fix.
	default:
		// kubectl's library names the line where parsing stopped.
		if _, err := yaml.YAMLToJSON(d.text); err != nil && splitYAMLError(err).cause == e.cause {
			e = splitYAMLError(err)
		}
	}
	return unreadableAt(d.lineStart(e.line), "invalid YAML: "+e.cause+d.syntaxAdvice(e.line))
}

// syntaxAdvice names the usual causes of an error on a line or on the two above it.
// The libraries' wording does not, and some of them are invisible.
func (d RawDocument) syntaxAdvice(errorLine int) (advice string) {
	number := 0
	for line := range strings.Lines(string(d.text)) {
		if number++; number < errorLine-2 || number > errorLine {
			continue
		}
		content := strings.TrimLeft(line, " \t")
		var cause string
		switch indent := line[:len(line)-len(content)]; {
		case strings.HasPrefix(content, "```"):
			cause = "is a Markdown fence; remove it"
		case strings.HasPrefix(content, "//"):
			cause = `starts with "//"; a comment starts with "#", and JSON has none`
		case strings.HasPrefix(content, "{{"):
			cause = "is a template; render the file first"
		case strings.Contains(line, "\u00a0"):
			cause = "has a no-break space (U+00A0); use a plain one"
		case strings.Contains(indent, "\t"):
			cause = "is indented with a tab; use spaces"
		default:
			continue
		}
		advice = fmt.Sprintf("; line %d %s", d.position(number, 1).Line, cause)
	}
	return advice
}

func isUnprintable(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && !strings.ContainsRune("\t\n\r\u0085", r)
}

// trailingFault describes what follows the first YAML document between two
// separators. kubectl reads no further, and says nothing.
func (d RawDocument) trailingFault(second *yamlv3.Node, err error) *Fault {
	if d.notJSON != nil {
		return d.notJSON
	}
	line := second.Line
	if err != nil {
		line = splitYAMLError(err).line
	}
	return unreadableAt(d.lineStart(line),
		`the document has ended before this text, which would be ignored; fix the indentation, or put a "---" line above it`)
}

// lineStart returns the position of the first character on a line of the
// document, or on its last line, as an error at the end names the one after.
func (d RawDocument) lineStart(line int) Position {
	number, indent := 0, 0
	for text := range bytes.Lines(d.text) {
		number, indent = number+1, len(text)-len(bytes.TrimLeft(text, " "))
		if number == line {
			break
		}
	}
	return d.position(max(number, 1), indent+1)
}
