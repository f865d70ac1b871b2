package manifest

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Stored holds the objects that the cluster is taken to have. A nil Stored is empty.
type Stored map[identity][]*object

// identity leaves out the namespace, which a file need not state.
type identity struct {
	kind schema.GroupKind
	name string
}

func (o *object) identity() identity { return identity{o.groupVersionKind().GroupKind(), o.name()} }

func (o *object) namespace() string { return o.node.StringAt("metadata", "namespace") }

// ReadStored reads the old sides of updates.
func ReadStored(in Input) (Stored, error) {
	stored := Stored{}
	err := eachObject(in, func(o *object) error {
		if o.kind == "" || o.name() == "" {
			return nil
		}
		namesakes := stored[o.identity()]
		if slices.ContainsFunc(namesakes, func(other *object) bool { return other.namespace() == o.namespace() }) {
			return o.failure(problemAt(o.node.Pos, "", "%s %q is among the old objects twice", o.kind, o.name()))
		}
		stored[o.identity()] = append(namesakes, o)
		return nil
	})
	if err == nil && len(stored) == 0 {
		err = fmt.Errorf("no object with a kind and a name in %s", strings.Join(in.Paths, ", "))
	}
	return stored, err
}

// find returns the object that o would replace, or nil. A missing namespace matches any.
func (s Stored) find(o *object, namespaced bool) (*object, error) {
	var candidates []*object
	for _, old := range s[o.identity()] {
		if old.namespace() == o.namespace() {
			return old, nil
		}
		if !namespaced || old.namespace() == "" || o.namespace() == "" {
			candidates = append(candidates, old)
		}
	}
	switch len(candidates) {
	case 0:
		return nil, nil
	case 1:
		return candidates[0], nil
	}
	return nil, o.failure(problemAt(o.node.Locate("metadata").Pos, "metadata.namespace",
		"there are old objects of this name in several namespaces; state the namespace"))
}
