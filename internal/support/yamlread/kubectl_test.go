package yamlread

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// readAll returns the roots and the faults of a stream.
func readAll(t testing.TB, text string) (roots []*Node, faults []Fault) {
	t.Helper()
	splitter := NewSplitter(strings.NewReader(text))
	for {
		doc, err := splitter.Next()
		if errors.Is(err, io.EOF) {
			return roots, faults
		} else if err != nil {
			t.Fatal(err)
		}
		root, more := doc.Parse()
		faults = append(faults, more...)
		if root != nil {
			roots = append(roots, root)
		}
	}
}

// sentByKubectl returns the values that the server would get for a stream:
// kubectl's decoder reads each, and they are then encoded once more.
func sentByKubectl(text string) ([]any, error) {
	decoder := utilyaml.NewYAMLOrJSONDecoder(strings.NewReader(strings.TrimPrefix(text, "\ufeff")), 4096)
	var values []any
	for {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		if len(raw) == 0 || bytes.Equal(raw, []byte("null")) {
			continue
		}
		var held, received any
		if err := utiljson.Unmarshal(raw, &held); err != nil {
			return nil, err
		}
		sent, err := json.Marshal(held)
		if err == nil {
			err = utiljson.Unmarshal(sent, &received)
		}
		if err != nil {
			return nil, err
		}
		values = append(values, received)
	}
}

// agreeWithKubectl fails unless text means the same to both readers, or is
// refused by both, or is refused here for a value that kubectl would lose.
// It reports whether values were compared.
func agreeWithKubectl(t testing.TB, text string) bool {
	t.Helper()
	roots, faults := readAll(t, text)
	want, err := sentByKubectl(text)
	for _, f := range faults {
		if f.Kind == RepeatedField || strings.Contains(f.Message, "would be ignored") {
			return false
		}
	}
	if (err != nil) != (len(faults) > 0) {
		t.Fatalf("kubectl's error is %v, but the faults are %v, for\n%q", err, faults, text)
	}
	if err != nil {
		return false
	}
	var got []any
	for _, root := range roots {
		got = append(got, root.Value())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("values differ (-kubectl +ours):\n%s\nfor\n%q", diff, text)
	}
	return true
}

var oddScalars = strings.Fields(`
	y Y yes Yes YES yEs n N no No NO on On ON oN off Off OFF true True TRUE tRUE false False FALSE
	~ null Null NULL nULL 0 -0 +0 00 007 08 0o17 0O17 0x1F 0X1f -0x1f 0b11 -0b11 0b-1 1_000 _1 1_ +12 --1 +-1
	1.0 1.10 1. .5 -.5 +.5 ._5 1e3 1E3 1e+3 1e-7 1e21 1e400 -0.0 0x1p2 1.2.3 1:30 12e 1e 0.1e1 1234567890123456789.0
	9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809 18446744073709551616
	.inf -.Inf +.INF .nan .NaN inf +inf NaN . .. ... -. 2020-02-03 2020-2-3T4:05:06Z 500m 1Gi 80% = << é 名
	"no" '1' "\u00e9" "\x41" "a\tb" 'it''s' "" ''`)

var oddTags = []string{"!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!binary", "!!timestamp", "!!merge", "!own"}

// streamWriter writes random YAML that is dense in what readers disagree on.
type streamWriter struct {
	*rand.Rand
	anchors, objectAnchors []string
}

func (w *streamWriter) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w *streamWriter) scalar() string {
	switch w.IntN(12) {
	case 0:
		return w.pick(oddTags...) + " " + w.pick("12", "yes", "1.5", "aGk=", "null", "2020-02-03", `"7"`)
	case 1, 2:
		word := w.pick("0", "1", "9", ".", "+", "-0")
		for range w.IntN(5) {
			word += w.pick("0", "1", "7", "9", ".", "_", "e", "E", "x", "b", "o", "f", "-", "+")
		}
		return word
	default:
		return w.pick(oddScalars...)
	}
}

func (w *streamWriter) key() string {
	if w.IntN(6) == 0 {
		return w.scalar()
	}
	return string(rune('a' + w.IntN(26)))
}

// value writes what follows a colon or a dash. An indent of "" asks for flow style.
func (w *streamWriter) value(depth int, indent string) string {
	if len(w.anchors) > 0 && w.IntN(10) == 0 {
		return " *" + w.pick(w.anchors...) + " "
	}
	var text string
	shape := w.IntN(4)
	switch {
	case depth > 0 && shape == 0:
		text = w.collection(depth, indent, true)
	case depth > 0 && shape == 1:
		text = w.collection(depth, indent, false)
	case indent != "" && w.IntN(10) == 0:
		text = " " + w.pick("|", ">", "|-", "|+") + "\n" + indent + "no\n" + indent + "--- # x"
	default:
		text = " " + w.scalar()
	}
	if w.IntN(5) > 0 {
		return text
	}
	anchor := fmt.Sprint("a", len(w.anchors))
	w.anchors = append(w.anchors, anchor)
	if depth > 0 && shape == 0 {
		w.objectAnchors = append(w.objectAnchors, anchor)
	}
	return " &" + anchor + text
}

func (w *streamWriter) collection(depth int, indent string, isObject bool) string {
	inner := ""
	block := indent != "" && w.IntN(4) > 0
	if block {
		inner = indent + "  "
	}
	entries := make([]string, 1+w.IntN(3))
	for i := range entries {
		switch {
		case isObject && len(w.objectAnchors) > 0 && w.IntN(3) == 0:
			one, other := w.pick(w.objectAnchors...), w.pick(w.objectAnchors...)
			entries[i] = "<<: " + w.pick("*"+one+" ", "[*"+one+" , *"+other+" ]", "{a: 1, b: 2}")
		case isObject:
			entries[i] = w.key() + ":" + w.value(depth-1, inner)
		case block:
			entries[i] = "-" + w.value(depth-1, inner)
		default:
			entries[i] = w.value(depth-1, inner)
		}
	}
	switch {
	case block:
		return "\n" + indent + strings.Join(entries, w.pick("\n", "\n", "\n\n", "\n# note\n")+indent)
	case isObject:
		return " {" + strings.Join(entries, " , ") + " }"
	default:
		return " [" + strings.Join(entries, " ,") + " ]"
	}
}

func (w *streamWriter) stream() string {
	text := w.pick("", "", "\ufeff", "---\n", "# heading\n", "{\"a\": 1.0}\n---\n")
	for i := range 1 + w.IntN(2) {
		if i > 0 {
			text += w.pick("\n---\n", "\n--- # next\n", "\n...\n---\n", "\n---\n---\n")
		}
		w.anchors, w.objectAnchors = nil, nil
		text += "first:" + w.collection(2, "  ", true) + "\nsecond:" + w.collection(2, "  ", true)
	}
	text += w.pick("", "\n", "\n---")
	return strings.ReplaceAll(text, "\n", w.pick("\n", "\n", "\r\n"))
}

func TestRandomStreamsMeanWhatTheyMeanToKubectl(t *testing.T) {
	const runs = 3000
	w := streamWriter{Rand: rand.New(rand.NewPCG(1, 2))}
	compared := 0
	for range runs {
		text := w.stream()
		checkPositions(t, text)
		// kubectl overlooks a scalar with no JSON form if a later key replaces
		// it. The test of single scalars covers those.
		_, faults := readAll(t, text)
		if slices.ContainsFunc(faults, func(f Fault) bool { return f.Kind == Unreadable && strings.Contains(f.Message, "; quote it") }) {
			continue
		}
		if agreeWithKubectl(t, text) {
			compared++
		}
	}
	if compared < runs/4 {
		t.Errorf("only %d of %d streams were readable, too few to prove much", compared, runs)
	}
}

func TestScalarsMeanWhatTheyMeanToKubectl(t *testing.T) {
	for _, scalar := range oddScalars {
		for _, tag := range append([]string{""}, oddTags...) {
			agreeWithKubectl(t, fmt.Sprintf("a: %s %s", tag, scalar))
			agreeWithKubectl(t, fmt.Sprintf("a:\n  %s %s: b", tag, scalar))
		}
	}
}

var streamSeeds = []string{
	`{"a": "\ud83d\ude00\/", "b": [1.0, 1e3, -0, 1e21, null, {}]}`,
	"{\n\t\"a\": 1\n}\n{\"b\": 2} {\"c\": 3}",
	"{\"a\": 1}\n{\"b\": 2}\n{oops",
	"{\"a\": 1} \n---\nb: 2\n",
	"{a: 1, b: [x, y],}",
	`{"a": 1e999}`,
	"a: |\n  no final newline",
	"a: 1\n--- b: 2\n",
	"---#x\na: 1\n",
	"---\n---#x\na: 1\n",
	"%YAML 1.1\n---\na: 1\n",
	"a: &x [*x]",
	"a: &x {b: 1}\nc: &l [*x]\nd: {<<: *l}",
	"a: &k 1.50\n*k : b",
	"a: &x ! 1\nb: !\nc: hello! there",
	"é: {ü: [1, {名: 2}]}\r\n",
}

func TestSeedsMeanWhatTheyMeanToKubectl(t *testing.T) {
	for _, text := range streamSeeds {
		agreeWithKubectl(t, text)
	}
}

// FuzzPositions checks that no input panics, and that positions are right.
func FuzzPositions(f *testing.F) {
	for _, text := range streamSeeds {
		f.Add(text)
	}
	w := streamWriter{Rand: rand.New(rand.NewPCG(3, 4))}
	for range 20 {
		f.Add(w.stream())
	}
	f.Fuzz(func(t *testing.T, text string) { checkPositions(t, text) })
}

// checkPositions holds each position against the text: a field's must be on its
// name, a scalar's on its first character, and Locate must lead to both.
func checkPositions(t testing.TB, text string) {
	t.Helper()
	roots, faults := readAll(t, text)
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	// YAML has line breaks and marks that editors do not show as such.
	if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\u0085\u2028\u2029\ufeff") {
		return
	}
	lines := strings.Split(text, "\n")
	for _, f := range faults {
		if f.Pos.Line < 1 || f.Pos.Line > len(lines)+1 || f.Pos.Column < 1 {
			t.Fatalf("fault %v is outside\n%q", f, text)
		}
	}
	pointsAt := func(pos Position, word string) {
		rest := string([]rune(lines[pos.Line-1])[pos.Column-1:])
		word, _, _ = strings.Cut(strings.ReplaceAll(word, "\n", " "), " ")
		if !strings.HasPrefix(rest, word) && strings.IndexAny(rest, `"'!&*|>`) != 0 {
			t.Fatalf("%v is at %q, not at %q, in\n%q", pos, rest, word, text)
		}
	}
	budget := 1000
	var visit func(root, n *Node, path string)
	visit = func(root, n *Node, path string) {
		if budget--; budget < 0 {
			return
		}
		if place := root.Locate(path); !place.Found || place.Node != n && !strings.ContainsAny(text, ".[]") {
			t.Fatalf("%s is not located in\n%q", path, text)
		}
		if n.bare != "" {
			pointsAt(n.Pos, n.bare)
		}
		for i, item := range n.Items {
			visit(root, item, fmt.Sprintf("%s[%d]", path, i))
		}
		for _, m := range n.Members {
			// Other names, such as "true" for "on", are not spelt as they were written.
			if value, _ := everydayScalar(m.Name); value == m.Name {
				pointsAt(m.Pos, m.Name)
			}
			visit(root, m.Value, path+"."+m.Name)
		}
	}
	for _, root := range roots {
		visit(root, root, "")
	}
}
