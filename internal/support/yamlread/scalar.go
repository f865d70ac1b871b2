package yamlread

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// resolve gives n the value that kubectl gives a scalar. The everyday cases are
// settled here; for the rest, kubectl's own library is asked.
func (r *yamlReader) resolve(source *yamlv3.Node, n *Node) error {
	if source.Style&yamlv3.TaggedStyle == 0 {
		if source.Style != 0 || r.hasBareTag(source) {
			n.Scalar = source.Value
			return nil
		}
		n.bare = source.Value
		if value, ok := everydayScalar(source.Value); ok {
			n.Scalar = value
			return nil
		}
	}
	encoded, err := yaml.YAMLToJSON([]byte("- " + scalarText(source)))
	if err != nil && n.bare != "" {
		return fmt.Errorf("%s has no JSON form; quote it to make it a string", source.Value)
	} else if err != nil {
		return fmt.Errorf("the value does not fit its tag %s, or has no JSON form", source.Tag)
	}
	encoded = encoded[1 : len(encoded)-1]
	if first := encoded[0]; first == '-' || '0' <= first && first <= '9' {
		n.Scalar, err = numberOnWire(string(encoded))
		return err
	}
	return json.Unmarshal(encoded, &n.Scalar)
}

// everydayScalar resolves an unquoted word, unless it may be an unusual number.
func everydayScalar(word string) (value any, ok bool) {
	switch word {
	case "", "~", "null", "Null", "NULL":
		return nil, true
	case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON":
		return true, true
	case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF":
		return false, true
	}
	if !strings.ContainsAny(word[:1], "0123456789+-.") || word == "-" || strings.Count(word, ".") > 1 ||
		strings.Trim(word, "0123456789abcdefABCDEF+-._xXoOiInN") != "" {
		return word, true
	}
	// A leading zero would make it octal.
	if digits := strings.TrimLeft(word, "+-"); digits == "0" || !strings.HasPrefix(digits, "0") {
		if i, err := strconv.ParseInt(word, 10, 64); err == nil {
			return i, true
		}
	}
	return nil, false
}

// scalarText writes a tagged or unquoted scalar as YAML, on one line.
func scalarText(source *yamlv3.Node) string {
	switch {
	case source.Style&yamlv3.TaggedStyle == 0:
		return source.Value
	case strings.HasPrefix(source.Tag, "!!") && strings.TrimFunc(source.Tag[2:], unicode.IsLetter) == "":
		return source.Tag + " " + strconv.QuoteToASCII(source.Value)
	default:
		// A tag that YAML does not define leaves a string.
		return strconv.QuoteToASCII(source.Value)
	}
}

// nameOfScalar returns the field name that kubectl makes of a number or a boolean.
func nameOfScalar(key *yamlv3.Node) (string, bool) {
	var object map[string]any
	if err := yaml.Unmarshal([]byte("? "+scalarText(key)), &object); err == nil {
		for name := range object {
			return name, true
		}
	}
	return "", false
}

// linesIfBareTag splits text into YAML's lines, unless it cannot hold the tag "!".
func linesIfBareTag(text []byte) [][]rune {
	if !bytes.Contains(text, []byte("! ")) && !bytes.Contains(text, []byte("!\n")) &&
		!bytes.Contains(text, []byte("!\r")) && !bytes.Contains(text, []byte("!\t")) {
		return nil
	}
	breaks := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	var lines [][]rune
	for line := range strings.Lines(breaks.Replace(strings.TrimPrefix(string(text), "\ufeff"))) {
		lines = append(lines, []rune(line))
	}
	return lines
}

// hasBareTag reports whether an unquoted scalar follows "!", which makes it a
// string. yaml/v3 drops that tag, but leaves the node's position on it.
func (r *yamlReader) hasBareTag(source *yamlv3.Node) bool {
	if source.Line > len(r.lines) {
		return false
	}
	line := r.lines[source.Line-1]
	rest := line[min(source.Column-1, len(line)):]
	if len(rest) > len(source.Anchor) && rest[0] == '&' {
		rest = rest[1+len(source.Anchor):]
		for len(rest) > 0 && unicode.IsSpace(rest[0]) {
			rest = rest[1:]
		}
	}
	return len(rest) > 1 && rest[0] == '!' && unicode.IsSpace(rest[1])
}
