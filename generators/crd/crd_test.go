package crd

import (
	"reflect"
	"testing"

	ctcrd "sigs.k8s.io/controller-tools/pkg/crd"
)

func TestGeneratorHasAllUpstreamOptions(t *testing.T) {
	for want := range reflect.TypeFor[ctcrd.Generator]().Fields() {
		got, ok := reflect.TypeFor[Generator]().FieldByName(want.Name)
		if !ok || got.Type != want.Type || got.Tag != want.Tag {
			t.Errorf("option %s is %v %s, want %v %s", want.Name, got.Type, got.Tag, want.Type, want.Tag)
		}
	}
}
