package expand

import (
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdwright/crdwright/internal/model"
)

func holding(n *model.Node) *model.Node {
	for _, child := range n.Children() {
		child.Parent = n
	}
	return n
}

func stringNode(name string) *model.Node {
	return &model.Node{Name: name, Schema: &apiextensionsv1.JSONSchemaProps{Type: "string"}}
}

func structNode(name string, properties ...*model.Node) *model.Node {
	return holding(&model.Node{Name: name, Schema: &apiextensionsv1.JSONSchemaProps{Type: "object"}, Properties: properties})
}

func listNode(name, listType string, item *model.Node) *model.Node {
	schema := &apiextensionsv1.JSONSchemaProps{XListType: &listType, Items: &apiextensionsv1.JSONSchemaPropsOrArray{}}
	return holding(&model.Node{Name: name, Schema: schema, Elem: item})
}

func mapNode(name string, value *model.Node) *model.Node {
	schema := &apiextensionsv1.JSONSchemaProps{AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{}}
	return holding(&model.Node{Name: name, Schema: schema, Elem: value})
}

// A string that is missed here would escape the rule in Expand, and one too many
// would let an old fault stop it.
func TestStringsThatARuleReads(t *testing.T) {
	root := structNode("", stringNode("a"), stringNode("b-c"), stringNode("namespace"),
		listNode("list", "atomic", structNode("", stringNode("x"), stringNode("y"))),
		listNode("set", "set", stringNode("")), mapNode("map", stringNode("")))
	const everything = "a b-c namespace list[*].x list[*].y set[*] map[*]"
	for rule, want := range map[string]string{
		`self.a == 'x'`:                                       "a",
		`.self.a == 'x'`:                                      "a",
		`size(self.b__dash__c) > 0`:                           "b-c",
		`self.__namespace__ != ''`:                            "namespace",
		`self.namespace != ''`:                                "namespace",
		`has(self.a) && self.?a.hasValue()`:                   "",
		`self.?a.orValue(self.namespace) == ''`:               "a namespace",
		`self.?a.optMap(s, s == '').orValue(true)`:            "a",
		`self == oldSelf`:                                     everything,
		`dyn(self).a == ''`:                                   everything,
		`size(self.list + self.list) < 3`:                     "",
		`size(self.set + self.set) < 3`:                       "set[*]",
		`self.list[0].y == ''`:                                "list[*].y",
		`self.list.all(i, i.x != '')`:                         "list[*].x",
		`self.list.all(self, self.x != '')`:                   "list[*].x",
		`self.list.all(n, i, n > 0 || i.y == '')`:             "list[*].y",
		`self.list.filter(i, i.x == '').size() == 1`:          "list[*].x",
		`self.list.filter(i, has(i.x)).all(i, i.y == '')`:     "list[*].y",
		`self.list.map(i, [i.x]).exists(l, l[0] == self.a)`:   "a list[*].x",
		`self.list.map(i, i.y).isSorted()`:                    "list[*].y",
		`self.list.sortBy(i, i.x)[0].y == ''`:                 "list[*].x list[*].y",
		`(has(self.a) ? self.list[0] : self.list[1]).x == ''`: "list[*].x",
		`{'k': self.a}.k == ''`:                               "a",
		`'k' in self.set`:                                     "set[*]",
		`self.a in self.map`:                                  "a",
		`self.map.all(k, k != '')`:                            "",
		`self.map.all(k, v, v != '')`:                         "map[*]",
		`self.map.k == ''`:                                    "map[*]",
		`self.map[?self.a].hasValue()`:                        "a",
		`'%s'.format([self.list]) != ''`:                      "list[*].x list[*].y",
		`self.map.transformList(k, v, v).all(s, s != '')`:     "map[*]",
	} {
		read := readsOf(root, rule)
		var got []string
		for n := range root.All() {
			if n.Schema.Type == "string" && read.value(n) {
				got = append(got, n.Path())
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s reads %q, want %q", rule, got, want)
		}
	}
}
