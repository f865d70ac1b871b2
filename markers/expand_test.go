package markers_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	ctmarkers "sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crdwright/crdwright/markers"
)

func TestExpandMarkersParse(t *testing.T) {
	var registry ctmarkers.Registry
	if err := markers.Register(&registry); err != nil {
		t.Fatal(err)
	}
	tests := []struct {
		text, name string
		value      any
		err        string
	}{
		{text: "+expand:env", name: markers.ExpandEnv},
		{text: "+expand:env:source", name: markers.ExpandSource},
		{text: "+expand:env:strict=true", name: markers.ExpandStrict, value: new(true)},
		{text: "+expand:env:strict", name: markers.ExpandStrict, value: (*bool)(nil)},
		{text: "+expand:env:into=sub-path", name: markers.ExpandInto, value: new("sub-path")},
		{text: `+expand:env:into="subPath"`, name: markers.ExpandInto, value: new("subPath")},
		{text: "+expand:env:into", name: markers.ExpandInto, value: (*string)(nil)},
		{text: "+expand:env:source:flag=expand", name: markers.ExpandFlag, value: new("expand")},
		{text: "+expand:env:stirct=true", name: markers.ExpandEnv, err: "+expand:env:strict=true"},
		{text: "+expand:env=true", name: markers.ExpandEnv, err: "+expand:env=true is not an expand marker"},
	}
	for _, test := range tests {
		t.Run(test.text, func(t *testing.T) {
			definition := registry.Lookup(test.text, ctmarkers.DescribesField)
			if definition == nil || definition.Name != test.name {
				t.Fatalf("found %v, want %s", definition, test.name)
			}
			if registry.HelpFor(definition).Summary == "" {
				t.Error("no help")
			}
			value, err := definition.Parse(test.text)
			if (err == nil) != (test.err == "") || err != nil && !strings.Contains(err.Error(), test.err) {
				t.Fatalf("got error %v, want %q", err, test.err)
			}
			if test.value != nil && !cmp.Equal(value, test.value) {
				t.Errorf("value differs: %s", cmp.Diff(test.value, value))
			}
		})
	}
}
