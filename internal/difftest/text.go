package difftest

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

var words = []string{"a", "b", "c", "web", "db-1", "example.com"}

// typedTexts suit the Go types and CEL functions that parse a string.
var typedTexts = []string{
	"1s", "90m", "0s", "-1h", "1.5", "100m", "2Gi", "50%", "7", "10.0.0.1", "::1", "10.0.0.0/8", "fd00::/64", "https://example.com/a?b=c",
	"/a/b", "1.2.3", "v1.2.3-rc.1", "2024-01-02T03:04:05Z", "YQ==",
}

var oddTexts = []string{"", " ", "A", "-", ".", "/", "*", "\n", `"`, `\`, "%", "<", "é", "世", "😀", "$(A)", "$$", invalidByte}

// formatTexts are valid, and by the name of the format without dashes.
var formatTexts = map[string][]string{
	"bsonobjectid": {"507f1f77bcf86cd799439011"},
	"byte":         {"YQ==", "YWJj", "+/+/", "YWJjZGVmZ2g="},
	"cidr":         {"10.0.0.0/8", "fd00::/64", "010.0.0.0/8"},
	"creditcard":   {"4111 1111 1111 1111"},
	"date":         {"2024-02-29", "1999-12-31"},
	"datetime":     {"2024-01-02T03:04:05Z", "2024-01-02T04:04:05+01:00", "2030-06-01T00:00:00.123456Z", "2030-06-01T00:00:00.000000Z", "0001-01-01T00:00:00Z"},
	"duration":     {"1s", "90m", "1h30m", "0s", "3 days"},
	"email":        {"a@example.com", "A <a@b>"},
	"hexcolor":     {"#fff", "00ff00"},
	"hostname":     {"example.com", "localhost"},
	"ipv4":         {"10.0.0.1", "010.0.0.1"},
	"ipv6":         {"::1", "fd00::1"},
	"isbn":         {"0321751043", "978-0321751041"},
	"isbn10":       {"0321751043"},
	"isbn13":       {"978-0321751041"},
	"mac":          {"00:1a:2b:3c:4d:5e"},
	"rgbcolor":     {"rgb(0,25,255)"},
	"ssn":          {"123-45-6789"},
	"uri":          {"https://example.com/a", "/a", "urn:a"},
	"uuid":         {"123e4567-e89b-12d3-a456-426614174000"},
	"uuid3":        {"123e4567-e89b-32d3-a456-426614174000"},
	"uuid4":        {"123e4567-e89b-42d3-a456-426614174000"},
	"uuid5":        {"123e4567-e89b-52d3-a456-426614174000"},
}

func (m *maker) text(n *node, checks structuralschema.ValueValidation) string {
	if texts := formatTexts[strings.ReplaceAll(checks.Format, "-", "")]; texts != nil {
		return pick(m, texts)
	}
	shortest, longest := int(valueOr(checks.MinLength, 0)), int(valueOr(checks.MaxLength, maxTextSize))
	var text string
	for range 8 {
		text = m.hintedText(n, m.plainText(checks.Pattern))
		size := utf8.RuneCountInString(text)
		text = resize(text, min(max(size, shortest), longest))
		if checks.Pattern == "" || m.pattern(checks.Pattern).MatchString(text) {
			break
		}
	}
	return text
}

func (m *maker) plainText(pattern string) string {
	switch {
	case m.hints.parses && m.chance(60):
		return pick(m, typedTexts)
	case pattern != "":
		return m.matching(pattern)
	case m.chance(30):
		return pick(m, typedTexts)
	}
	if m.chance(30) {
		return fmt.Sprint("n", m.IntN(1000))
	}
	return pick(m, words)
}

// hintedText often works a constant of the rule into text.
func (m *maker) hintedText(n *node, text string) string {
	literals := m.hints.textsFor(n)
	if len(literals) == 0 || m.chance(30) || m.hints.parses && m.chance(50) {
		if len(m.hints.numbers) > 0 && m.chance(15) {
			return resize(text, int(pick(m, m.hints.numbers))+m.IntN(2))
		}
		return text
	}
	literal := pick(m, literals)
	if m.hints.patterns[literal] {
		return m.matching(literal)
	}
	return pick(m, []string{literal, literal, literal, literal + text, text + literal, "/" + text + literal})
}

// edgeText returns text at a bound on its length, or slightly changed.
func (m *maker) edgeText(n *node, text string) string {
	checks := m.checks(n)
	if bound := pick(m, []*int64{checks.MinLength, checks.MaxLength, nil}); bound != nil {
		if m.chance(30) {
			text += "é"
		}
		return resize(text, int(*bound)+m.IntN(3)-1)
	}
	if m.chance(25) {
		return pick(m, oddTexts)
	}
	runes := []rune(text)
	at := m.IntN(len(runes) + 1)
	return string(runes[:at]) + pick(m, oddTexts) + string(runes[min(at+m.IntN(2), len(runes)):])
}

// maxTextSize keeps clear of bounds that would slow every comparison.
const maxTextSize = 40000

// resize cuts text to so many runes, or repeats its last.
func resize(text string, size int) string {
	runes := []rune(text)
	if len(runes) == 0 {
		runes = []rune{'a'}
	}
	size = min(max(size, 0), maxTextSize)
	if size <= len(runes) {
		return string(runes[:size])
	}
	return string(runes) + strings.Repeat(string(runes[len(runes)-1]), size-len(runes))
}

func (m *maker) key(n *node, taken int) string {
	switch {
	case taken > 3:
		return fmt.Sprint("k", m.IntN(1_000_000))
	case m.chance(10):
		return pick(m, oddTexts) + pick(m, words)
	}
	return m.hintedText(n, pick(m, words))
}

type pattern struct {
	*regexp.Regexp
	syntax *syntax.Regexp
}

// pattern takes what does not compile for a literal, as it may be any string in a rule.
func (m *maker) pattern(source string) *pattern {
	if m.patterns[source] == nil {
		parsed, err := syntax.Parse(source, syntax.Perl)
		if err != nil {
			return m.pattern(regexp.QuoteMeta(source))
		}
		m.patterns[source] = &pattern{regexp.MustCompile(source), parsed}
	}
	return m.patterns[source]
}

// matching returns a match of the pattern, unless its assertions get in the way.
func (m *maker) matching(source string) string {
	var text strings.Builder
	m.writeMatch(&text, m.pattern(source).syntax)
	return text.String()
}

func (m *maker) writeMatch(text *strings.Builder, re *syntax.Regexp) {
	parts, times := re.Sub, 1
	switch re.Op {
	case syntax.OpLiteral:
		text.WriteString(string(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		text.WriteString(pick(m, []string{"a", "b", "1", "é"}))
	case syntax.OpCharClass:
		if len(re.Rune) > 0 {
			i := 2 * m.IntN(len(re.Rune)/2)
			text.WriteRune(re.Rune[i] + m.Int32N(min(re.Rune[i+1]-re.Rune[i]+1, 64)))
		}
	case syntax.OpAlternate:
		parts = []*syntax.Regexp{pick(m, re.Sub)}
	case syntax.OpQuest:
		times = m.IntN(2)
	case syntax.OpStar:
		times = m.IntN(3)
	case syntax.OpPlus:
		times = 1 + m.IntN(3)
	case syntax.OpRepeat:
		if times = re.Min + m.IntN(3); re.Max >= 0 && (times > re.Max || m.chance(10)) {
			times = re.Max
		}
	default:
	}
	for range times {
		for _, part := range parts {
			m.writeMatch(text, part)
		}
	}
}
