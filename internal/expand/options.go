package expand

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// options is the <Kind>ExpandOptions type of a kind.
type options struct {
	name      string
	plan      *plan
	resolvers []resolver
}

// A resolver is the field of the options for one type of entry with valueFrom.
type resolver struct {
	name  string
	entry *model.Node
}

func newOptions(file *gofile.File, p *plan, name string) *options {
	o := &options{name: name, plan: p}
	for n := range p.kind.Declared.All() {
		if s := p.sources[n]; s != nil && s.valueFrom != nil && o.find(s) < 0 {
			o.resolvers = append(o.resolvers, resolver{entry: s.entry})
		}
	}
	for i, r := range o.resolvers {
		o.resolvers[i].name = o.freeName(file, r.entry)
	}
	return o
}

// freeName tells types of one name apart by the packages of those from elsewhere.
func (o *options) freeName(file *gofile.File, entry *model.Node) string {
	wanted := gofile.Name("Resolve", entry.Label())
	shared := slices.ContainsFunc(o.resolvers, func(r resolver) bool { return r.entry != entry && r.entry.Label() == entry.Label() })
	if named, ok := entry.Base().(interface{ Obj() *types.TypeName }); ok && shared && named.Obj().Pkg().Path() != o.plan.kind.Package.PkgPath {
		wanted = gofile.Name("Resolve", file.Type(entry.Base()))
	}
	name := wanted
	for n := 2; slices.ContainsFunc(o.resolvers, func(r resolver) bool { return r.name == name }); n++ {
		name = wanted + strconv.Itoa(n)
	}
	return name
}

func (o *options) find(s *variableSource) int {
	return slices.IndexFunc(o.resolvers, func(r resolver) bool { return types.Identical(r.entry.Base(), s.entry.Base()) })
}

// resolver returns the name of the field that serves a source with valueFrom.
func (o *options) resolver(s *variableSource) string {
	return o.resolvers[o.find(s)].name
}

// neededBelow reports whether expanding n may call a resolver.
func (o *options) neededBelow(n *model.Node) bool {
	for node := range n.All() {
		if s := o.plan.sources[node]; s != nil && s.valueFrom != nil {
			return true
		}
	}
	return false
}

func (o *options) export(file *gofile.File) error {
	body := file.Body()
	body.Linef("// %s says where the variables of a %s come from, beside its own.", o.name, o.plan.kind.Name)
	body.Linef("type %s struct {", o.name)
	body.Linef("// Lookup gives variables from outside, as os.LookupEnv does. Nil means none.")
	body.Linef("Lookup func(name string) (string, bool)")
	for _, r := range o.resolvers {
		body.Linef("\n// %s gives the value of an entry that has valueFrom, and whether there is one.", r.name)
		body.Linef("// It is called at most once for each entry. Nil leaves such names undefined.")
		body.Linef("// The text of its error is returned, so it must not hold a secret.")
		body.Linef("%s func(path *@field.Path, entry *%s) (string, bool, error)", r.name, file.Type(r.entry.Base()))
	}
	body.Linef("}")
	return file.Export(o.name, body.String())
}
