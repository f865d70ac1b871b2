// Package cellib holds the functions of the CEL libraries that the API server
// offers to CRD rules, as typed Go. Results and error texts are the interpreter's.
package cellib

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// wellFormed replaces each stray byte with U+FFFD, as reading s by code point does.
// A decoded URL query can hold such bytes.
func wellFormed(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return string([]rune(s))
}

// byteOffset finds code point n of s. The end of s counts as a position.
func byteOffset(s string, n int64) (offset int, ok bool) {
	if n < 0 {
		return 0, false
	}
	for offset = range s {
		if n == 0 {
			return offset, true
		}
		n--
	}
	return len(s), n == 0
}

func codePoints(s string) int64 {
	return int64(utf8.RuneCountInString(s))
}

func positionError(n int64) error {
	return fmt.Errorf("index out of range: %d", n)
}

// CharAt returns code point n of s, or "" at the end of s.
func CharAt(s string, n int64) (string, error) {
	rest, err := SubstringFrom(s, n)
	_, width := utf8.DecodeRuneInString(rest)
	return rest[:width], err
}

// SubstringFrom returns s without its first start code points.
func SubstringFrom(s string, start int64) (string, error) {
	from, ok := byteOffset(s, start)
	if !ok {
		return "", positionError(start)
	}
	return wellFormed(s[from:]), nil
}

// Substring returns the code points of s from start up to end.
func Substring(s string, start, end int64) (string, error) {
	if start > end {
		return "", fmt.Errorf("invalid substring range. start: %d, end: %d", start, end)
	}
	rest, err := SubstringFrom(s, start)
	if err != nil {
		return "", err
	}
	length, ok := byteOffset(rest, end-start)
	if !ok {
		return "", positionError(end)
	}
	return rest[:length], nil
}

// StringIndex returns the code point at which part first occurs in s, or -1.
func StringIndex(s, part string) int64 {
	s = wellFormed(s)
	at := strings.Index(s, wellFormed(part))
	if at < 0 {
		return -1
	}
	return codePoints(s[:at])
}

// StringIndexFrom is StringIndex for occurrences at or after start.
func StringIndexFrom(s, part string, start int64) (int64, error) {
	if start < 0 {
		return 0, positionError(start)
	}
	from, _ := byteOffset(s, start)
	at := StringIndex(s[from:], part)
	if at < 0 {
		return -1, nil
	}
	return codePoints(s[:from]) + at, nil
}

// StringLastIndex returns the code point at which part last occurs in s, or -1.
func StringLastIndex(s, part string) int64 {
	if len(part) > len(s) {
		return -1
	}
	return lastOccurrence(wellFormed(s), wellFormed(part))
}

// StringLastIndexFrom is StringLastIndex for occurrences at or before start.
// Only the empty string is found from a start past the last code point.
func StringLastIndexFrom(s, part string, start int64) (int64, error) {
	if start < 0 {
		return 0, positionError(start)
	}
	s, part = wellFormed(s), wellFormed(part)
	from, _ := byteOffset(s, start)
	if from == len(s) && part != "" {
		return -1, nil
	}
	return lastOccurrence(s[:min(from+len(part), len(s))], part), nil
}

func lastOccurrence(s, part string) int64 {
	at := strings.LastIndex(s, part)
	if at < 0 {
		return -1
	}
	return codePoints(s[:at])
}

// LowerASCII lowers A to Z and no other letter.
func LowerASCII(s string) string {
	return swapCase(s, 'A', 'Z')
}

// UpperASCII raises a to z and no other letter.
func UpperASCII(s string) string {
	return swapCase(s, 'a', 'z')
}

func swapCase(s string, first, last rune) string {
	return strings.Map(func(r rune) rune {
		if first <= r && r <= last {
			return r ^ ('a' - 'A')
		}
		return r
	}, s)
}

// Split is strings.Split. It is small enough to be inlined, so that a few parts
// stay on the caller's stack.
func Split(s, separator string) []string {
	return appendParts(make([]string, 0, 8), s, separator, -1)
}

// SplitN is strings.SplitN, with the parts kept as Split keeps them.
func SplitN(s, separator string, limit int64) []string {
	return appendParts(make([]string, 0, 8), s, separator, limit)
}

func appendParts(parts []string, s, separator string, limit int64) []string {
	if separator == "" || limit == 0 {
		return strings.SplitN(s, separator, int(limit))
	}
	for int64(len(parts))+1 != limit {
		part, rest, found := strings.Cut(s, separator)
		if !found {
			break
		}
		parts, s = append(parts, part), rest
	}
	return append(parts, s)
}

// JoinStrings is strings.Join for any type of string.
func JoinStrings[S ~string](parts []S, separator string) string {
	var joined strings.Builder
	for i, part := range parts {
		if i > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(string(part))
	}
	return joined.String()
}

// JoinItems is JoinStrings for a boxed list.
func JoinItems(list *cel.List, separator string) (string, error) {
	parts := make([]string, list.Len())
	for i, item := range list.Items() {
		part, ok := item.(string)
		if !ok {
			return "", fmt.Errorf("join: invalid input: %s", cel.Display(item))
		}
		parts[i] = part
	}
	return strings.Join(parts, separator), nil
}

// TestStrings applies contains, startsWith or endsWith to boxed values.
func TestStrings(test func(s, part string) bool, a, b cel.Value) (bool, error) {
	s, isString := a.(string)
	part, partIsString := b.(string)
	if !isString || !partIsString {
		return false, cel.ErrNoOverload
	}
	return test(s, part), nil
}

// QuoteString writes s as a CEL string literal.
func QuoteString(s string) string {
	const special, escapes = "\a\b\f\n\r\t\v\\\"", `abfnrtv\"`
	quoted := append(make([]byte, 0, len(s)+2), '"')
	for _, r := range s {
		if i := strings.IndexRune(special, r); i >= 0 {
			quoted = append(quoted, '\\', escapes[i])
		} else {
			quoted = utf8.AppendRune(quoted, r)
		}
	}
	return string(append(quoted, '"'))
}
