package suggest

import (
	"slices"
	"testing"
)

func TestClosest(t *testing.T) {
	names := []string{"replicas", "minReplicas", "maxReplicas", "name", "image", "x", "größe"}
	for typed, want := range map[string]string{
		"replcas":     "replicas",
		"replicsa":    "replicas",
		"REPLICAS":    "replicas",
		"MinReplicas": "minReplicas",
		"mixReplicas": "maxReplicas",
		"nmae":        "name",
		"grösse":      "größe",
		"X":           "x",
		"y":           "",
		"":            "",
		"name":        "",
		"selector":    "",
	} {
		for range 2 {
			if got, ok := Closest(typed, names); got != want || ok != (want != "") {
				t.Errorf("Closest(%q, %q) = %q, %t; want %q", typed, names, got, ok, want)
			}
			slices.Reverse(names)
		}
	}
}
