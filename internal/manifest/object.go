package manifest

import (
	"errors"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// object is what kubectl would send in one request.
type object struct {
	file string
	node *yamlread.Node
	// apiVersion and kind are the node's, or else follow from the list that holds it.
	apiVersion, kind string
	// problems are those found while reading.
	problems []Problem
}

func (o *object) name() string { return o.node.StringAt("metadata", "name") }

func (o *object) groupVersionKind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(o.apiVersion, o.kind)
}

// value returns the object as decoded JSON.
func (o *object) value() map[string]any {
	value, _ := o.node.Value().(map[string]any)
	value["apiVersion"], value["kind"] = o.apiVersion, o.kind
	return value
}

// contents are the objects of a document, and the problems that belong to none of them.
type contents struct {
	objects  []*object
	problems []Problem
	// unreadable says that the only problem stands for the whole document.
	unreadable bool
}

func parse(doc document) contents {
	root, faults := doc.raw.Parse()
	c := contents{problems: faultProblems(faults), unreadable: root == nil && len(faults) > 0}
	if root != nil {
		c.collect(&object{file: doc.file, node: root}, "")
		c.assignProblems(root)
	}
	for i := range c.problems {
		c.problems[i].File = doc.file
	}
	return c
}

// listShape is what may stand around the items of a list.
type listShape struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        map[string]any `json:"metadata"`
	Items           []any          `json:"items"`
}

// collect adds o or, if it is a list, its items. listKind is the kind of the list that holds o.
func (c *contents) collect(o *object, listKind string) {
	if o.node.Kind != yamlread.ObjectNode {
		c.problems = append(c.problems, problemAt(o.node.Pos, "",
			"this is not a Kubernetes object, which has an apiVersion and a kind; put several in a List, or in documents of their own"))
		return
	}
	if apiVersion, kind := o.node.StringAt("apiVersion"), o.node.StringAt("kind"); apiVersion != "" || kind != "" {
		o.apiVersion, o.kind = apiVersion, kind
	} else {
		o.kind = strings.TrimSuffix(listKind, "List")
	}
	items := o.node.Member("items")
	if items == nil || !strings.HasSuffix(o.kind, "List") {
		c.objects = append(c.objects, o)
		return
	}
	c.problems = append(c.problems, faultProblems(o.node.CheckType(reflect.TypeFor[listShape](), nil))...)
	if items.Value.IsNull() {
		c.problems = append(c.problems, problemAt(items.Pos, "items", "must be a list, not null; write [] for an empty one"))
	}
	if o.apiVersion == "" {
		c.problems = append(c.problems, problemAt(o.node.Pos, "apiVersion", "Required value: a list needs one too, such as v1"))
	}
	for _, item := range items.Value.Items {
		c.collect(&object{file: o.file, node: item, apiVersion: o.apiVersion}, o.kind)
	}
}

// assignProblems hands each problem of the document to the object in which it lies.
func (c *contents) assignProblems(root *yamlread.Node) {
	if len(c.problems) == 0 {
		return
	}
	objects := map[*yamlread.Node]*object{}
	for _, o := range c.objects {
		objects[o.node] = o
	}
	var unassigned []Problem
	for _, p := range c.problems {
		node, within := root, p.Field
		for objects[node] == nil && strings.HasPrefix(within, "items[") {
			item, rest, _ := strings.Cut(within, ".")
			node, within = node.Locate(item).Node, rest
		}
		if o := objects[node]; o != nil {
			p.Field = within
			o.problems = append(o.problems, p)
		} else {
			unassigned = append(unassigned, p)
		}
	}
	c.problems = unassigned
}

// eachObject reads files that supply CRDs or old objects. It passes over documents
// that are not objects, such as JSON patches. Any other problem is an error.
func eachObject(in Input, use func(*object) error) error {
	_, err := mapDocuments(in, func(doc document) (contents, error) { return parse(doc), nil }, func(c contents) error {
		for _, o := range c.objects {
			if len(o.problems) > 0 {
				return o.failure(o.problems[0])
			}
			if err := use(o); err != nil {
				return err
			}
		}
		if c.unreadable {
			return errors.New(c.problems[0].String())
		}
		return nil
	})
	return err
}

// failure turns a problem in a file that the run depends on into an error.
func (o *object) failure(p Problem) error {
	p.File = o.file
	return errors.New(p.String())
}
