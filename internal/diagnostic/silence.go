package diagnostic

import (
	"os"
	"slices"
	"strings"
	"unicode"
)

// NoWarnMarker silences the warnings that its value names, on the declaration
// below it and in that declaration's comments.
const NoWarnMarker = "crdwright:nowarn"

// Unsilenced returns the diagnostics that no NoWarnMarker applies to.
func Unsilenced(diagnostics []Diagnostic) []Diagnostic {
	sources := map[string][]string{}
	return slices.DeleteFunc(diagnostics, func(d Diagnostic) bool {
		if d.Severity != Warning || !d.Pos.IsValid() {
			return false
		}
		lines, ok := sources[d.Pos.Filename]
		if !ok {
			// A file that cannot be read silences nothing.
			source, _ := os.ReadFile(d.Pos.Filename)
			lines = strings.Split(strings.TrimPrefix(string(source), "\uFEFF"), "\n")
			sources[d.Pos.Filename] = lines
		}
		return slices.ContainsFunc(commentsAround(lines, d.Pos.Line-1), func(line string) bool { return silences(line, d.Code) })
	})
}

// commentsAround returns the unbroken run of comments and blank lines that
// holds lines[at], or that ends above it if it is code.
func commentsAround(lines []string, at int) []string {
	if at >= len(lines) {
		return nil
	}
	isCode := func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && !strings.HasPrefix(line, "//")
	}
	start, end := at, at
	for start > 0 && !isCode(lines[start-1]) {
		start--
	}
	for end < len(lines) && !isCode(lines[end]) {
		end++
	}
	return lines[start:end]
}

func silences(comment, code string) bool {
	codes, ok := strings.CutPrefix(strings.TrimLeft(comment, " \t/"), "+"+NoWarnMarker+"=")
	return ok && slices.Contains(strings.FieldsFunc(codes, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`;,{}"`, r)
	}), code)
}
