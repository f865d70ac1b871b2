package celgo

import "slices"

// prune removes the variables that nothing reads, which folding leaves behind
// and Go refuses. No two variables of a function share a name.
func prune(body *block) {
	for body.sweep(body.reads()) {
	}
}

func (b *block) reads() map[string]bool {
	read := map[string]bool{}
	for s := range b.all() {
		for _, code := range expressionsOf(s) {
			for l := range identifiers(*code) {
				if assignment, ok := s.(*assign); !ok || assignment.name != l.text {
					read[l.text] = true
				}
			}
		}
	}
	return read
}

func (b *block) sweep(read map[string]bool) (changed bool) {
	blank := func(name *string) {
		if !read[*name] {
			*name = "_"
		}
	}
	b.statements = slices.DeleteFunc(b.statements, func(s statement) (dead bool) {
		for _, inner := range s.blocks() {
			changed = inner.sweep(read) || changed
		}
		switch s := s.(type) {
		case *define:
			dead = !read[s.name]
		case *assign:
			dead = !read[s.name]
		case *branch:
			for i := range s.results {
				blank(&s.results[i])
			}
			dead = s.then.empty() && s.otherwise.empty() && !s.defines()
		case *loop:
			blank(&s.key)
			blank(&s.item)
			dead = s.body.empty()
		}
		changed = changed || dead
		return dead
	})
	return changed
}

func (a attempt) defines() bool {
	return slices.ContainsFunc(a.results, func(name string) bool { return name != "_" })
}
