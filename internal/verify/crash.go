package verify

import "github.com/crdwright/crdwright/internal/model"

// blameCrash, when deferred, turns a panic of the server's CEL compiler into
// findings at the expressions that cause it. Any other panic goes on.
func blameCrash(findings *[]finding, kinds ...*model.Kind) {
	cause := recover()
	if cause == nil {
		return
	}
	*findings = nil
	for _, kind := range kinds {
		root, err := schemaOf(kind.Root)
		if err != nil {
			continue
		}
		for _, e := range expressionsBelow(kind.Root) {
			if newView(kind, root).crashes(e) {
				*findings = append(*findings, finding{
					pos:    e.pos(),
					cause:  e.name() + " crashes the server's CEL compiler",
					remedy: "write it another way; an optional element such as [?x] does so if x is dyn",
				})
			}
		}
	}
	if len(*findings) == 0 {
		panic(cause)
	}
}

func (v view) crashes(e expression) (crashed bool) {
	defer func() { crashed = recover() != nil }()
	v.compile(e, linkedVersion())
	return false
}
