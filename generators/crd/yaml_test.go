package crd

import (
	"encoding/json"
	"strings"
	"testing"

	"go.yaml.in/yaml/v2"
	"pgregory.net/rapid"
	sigsyaml "sigs.k8s.io/yaml"
)

func jsonValue(depth int) *rapid.Generator[any] {
	pieces := rapid.SampledFrom([]string{
		" ", "  ", "\n", "\t", "\r", "\x00", "\x7f", "\u0085", "\u00a0", "\u2028", "\ufeff", "é", "😀", "\\", "/", "\"", "'", "#", ": ", "- ", "<", "<<",
		"no", "null", "~", "1", "0x1", "1e3", "1:20", "2001-01-01", "word", "a sentence long enough that a few of them have to be folded",
	})
	choices := []*rapid.Generator[any]{
		rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(parts []string) any { return strings.Join(parts, "") }),
		rapid.Int64().AsAny(), rapid.Uint64().AsAny(), rapid.Float64().AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil),
	}
	if depth > 0 {
		keys := rapid.SampledFrom([]string{"a", "B", "a10", "a9", "_", "no", "1", "é", "x-y", ""})
		choices = append(choices, rapid.SliceOfN(jsonValue(depth-1), 0, 3).AsAny(), rapid.MapOfN(keys, jsonValue(depth-1), 0, 4).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestYAMLIsControllerGens(t *testing.T) {
	values := jsonValue(3)
	for seed := range 3000 {
		object := map[string]any{"value": values.Example(seed)}
		want, wantErr := sigsyaml.Marshal(object)

		document, err := json.Marshal(object)
		if err != nil {
			t.Fatal(err)
		}
		var got []byte
		decoded, err := decodeForYAML(document)
		if err == nil {
			got, err = yaml.Marshal(decoded)
		}
		if (err == nil) != (wantErr == nil) || string(got) != string(want) {
			t.Fatalf("%s\ngives %q, %v\nwant  %q, %v", document, got, err, want, wantErr)
		}
	}
}
