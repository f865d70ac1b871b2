package access

import "strings"

// When returns code that only runs if the condition holds.
func When(condition Condition, code string) string {
	switch {
	case code == "" || condition.IsNever():
		return ""
	case condition.IsAlways():
		return code
	}
	// `if a { if b {...} }` reads better as `if a && b {...}`.
	head, rest, _ := strings.Cut(code, "\n")
	if isOneIf(code) && !strings.Contains(rest, "} else ") && !strings.Contains(head, ";") && !strings.Contains(head, "||") {
		return "if " + condition.Conjunct() + " && " + code[len("if "):]
	}
	return "if " + condition.String() + " {\n" + code + "}\n"
}

// Choose is When with an else.
func Choose(condition Condition, then, otherwise string) string {
	switch {
	case otherwise == "" || condition.IsAlways():
		return When(condition, then)
	case then == "" || condition.IsNever():
		return When(condition.Not(), otherwise)
	case !isOneIf(otherwise):
		otherwise = "{\n" + otherwise + "}\n"
	}
	return "if " + condition.String() + " {\n" + then + "} else " + otherwise
}

// isOneIf reports whether code is a single if statement. Every block of it opens
// at the end of a line and closes at the start of one, and literals hold no newline.
func isOneIf(code string) bool {
	depth, ends := 0, 0
	for line := range strings.Lines(code) {
		if strings.HasPrefix(line, "}") {
			depth--
		}
		if strings.HasSuffix(line, "{\n") {
			depth++
		}
		if depth == 0 {
			ends++
		}
	}
	return strings.HasPrefix(code, "if ") && ends == 1
}
