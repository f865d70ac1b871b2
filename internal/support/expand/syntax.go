// Package expand is what generated Expand functions run on: the kubelet's $(NAME)
// syntax, scopes of variables, size limits, and errors that show templates.
package expand

import "strings"

// TemplatePattern matches the strings that expansion could change.
const TemplatePattern = `\$\$|\$\([^)]*\)`

// IsTemplate reports whether expansion could change text.
func IsTemplate(text string) bool {
	first := strings.IndexByte(text, '$')
	if first < 0 {
		return false
	}
	_, opened, _ := strings.Cut(text[first:], "$(")
	return strings.Contains(opened, ")") || strings.Contains(text[first:], "$$")
}

func hasReference(template string) bool {
	for input := (scanner{rest: template}); input.rest != ""; {
		if _, reference := input.next(); reference != "" {
			return true
		}
	}
	return false
}

// A scanner cuts a template into plain text and references.
type scanner struct {
	rest string
	// unclosed says that rest has no ")", so that the search for one is not repeated.
	unclosed bool
}

// next returns the plain text up to the next reference or escape, and the
// reference as it is written, if that is what follows.
func (s *scanner) next() (text, reference string) {
	rest := s.rest
	for i := 0; ; i++ {
		skipped := strings.IndexByte(rest[i:], '$')
		if i += skipped; skipped < 0 || i == len(rest)-1 {
			s.rest = ""
			return rest, ""
		}
		if rest[i+1] == '$' {
			s.rest = rest[i+2:]
			return rest[:i+1], ""
		}
		if rest[i+1] == '(' && !s.unclosed {
			if length := strings.IndexByte(rest[i:], ')') + 1; length > 0 {
				s.rest = rest[i+length:]
				return rest[:i], rest[i : i+length]
			}
			s.unclosed = true
		}
	}
}
