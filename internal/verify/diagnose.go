package verify

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/model"
)

// diagnosis finds all the faults of one schema. The server's refusals mask each
// other, so each is mended in a copy, and the server is asked again.
type diagnosis struct {
	verifier
	kind *model.Kind
	// mended is the schema without the faults found so far.
	mended *schema
	// replaced are the nodes, and silenced the rules, that now accept anything.
	replaced map[*model.Node]bool
	silenced map[expression]bool
	// allowance is set at the first overrun.
	allowance uint64
	findings  []finding
}

// refusal is an error of the server, with its path split at a node.
type refusal struct {
	*field.Error
	node *model.Node
	// keyword, index and rest are the path below the node.
	keyword string
	index   int
	rest    string
}

func (v verifier) diagnose(kind *model.Kind) []finding {
	root, err := schemaOf(kind.Root)
	d := &diagnosis{verifier: v, kind: kind, mended: root, replaced: map[*model.Node]bool{}, silenced: map[expression]bool{}}
	for again := err == nil; again; {
		again, err = d.ask()
	}
	if err != nil {
		d.add(finding{pos: kind.Pos(), cause: err.Error()})
	}
	return d.findings
}

// mainKeyword is explained before its siblings, whose faults may follow from its own.
var mainKeyword = regexp.MustCompile(`\.(rule|type)$`)

// ask reports whether the server's answer led to a change in the schema.
func (d *diagnosis) ask() (changed bool, err error) {
	asked := d.mended
	refusals, path, err := schemaRefusals(d.kind, asked)
	if err != nil {
		return false, err
	}
	slices.SortStableFunc(refusals, func(a, b *field.Error) int {
		return cmp.Compare(mainKeyword.ReplaceAllString(a.Field, ""), mainKeyword.ReplaceAllString(b.Field, ""))
	})
	overTotal := false
	for _, e := range refusals {
		r := locate(d.kind.Root, e, path)
		switch {
		case strings.Contains(e.Detail, "cost total"):
			overTotal = true
		case r.keyword == "x-kubernetes-validations":
			d.explainRule(r)
		default:
			d.explainStructure(r)
		}
	}
	if !reflect.DeepEqual(asked, d.mended) {
		return true, nil
	}
	if overTotal && d.kind.CRD != nil {
		d.add(d.totalOverrun())
	}
	return false, nil
}

func locate(root *model.Node, e *field.Error, rootPath string) refusal {
	node := root
	path, _ := strings.CutPrefix(e.Field, rootPath)
descend:
	for {
		for _, child := range node.Children() {
			step := ".properties[" + child.Name + "]"
			if child == node.Elem {
				// The last step of a path is a keyword of the list or map itself.
				step = ".additionalProperties."
				if node.Schema.Items != nil {
					step = ".items."
				}
			}
			if rest, ok := strings.CutPrefix(path, step); ok {
				node, path = child, "."+strings.TrimPrefix(rest, ".")
				continue descend
			}
		}
		keyword, index, rest := splitPath(strings.TrimPrefix(path, "."))
		return refusal{Error: e, node: node, keyword: keyword, index: index, rest: rest}
	}
}

func (d *diagnosis) add(findings ...finding) {
	d.findings = append(d.findings, findings...)
}

func (d *diagnosis) mend(node *model.Node, change func(*schema)) {
	d.mended = edited(d.mended, node, change)
}

// replace gives node a schema that any rule above it can read.
func (d *diagnosis) replace(node *model.Node) {
	if node.Parent != nil {
		d.replaced[node] = true
		d.mend(node, func(s *schema) { *s = schema{XIntOrString: true} })
	}
}
