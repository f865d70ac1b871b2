package check

// A Ratchet notes, while an object is compared with its old self, which values
// on the way to an error are unchanged. It is nil where no error lies below.
type Ratchet struct {
	below     map[pathStep]*Ratchet
	unchanged bool
}

// verbatimRatchet stands for the items of a list without keys. The server cannot
// tell which old item each belongs to, and compares them exactly and in order.
var verbatimRatchet = &Ratchet{}

func (r *Ratchet) watch(at pathSteps) {
	for _, step := range at {
		if r.below == nil {
			r.below = map[pathStep]*Ratchet{}
		}
		if r.below[step] == nil {
			r.below[step] = &Ratchet{}
		}
		r = r.below[step]
	}
}

func (r *Ratchet) covers(at pathSteps) bool {
	for _, step := range at {
		if r = r.below[step]; r.unchanged {
			return true
		}
	}
	return false
}

func (r *Ratchet) step(step pathStep) *Ratchet {
	if r == nil || r == verbatimRatchet {
		return r
	}
	return r.below[step]
}

// Field returns the ratchet of a property.
func (r *Ratchet) Field(name string) *Ratchet {
	return r.step(pathStep{name, propertyPosition})
}

// Same notes and returns whether all parts of a value are unchanged.
func (r *Ratchet) Same(parts ...bool) bool {
	for _, same := range parts {
		if !same {
			return false
		}
	}
	if r != nil && r != verbatimRatchet {
		r.unchanged = true
	}
	return true
}

// SamePointee reports whether two pointers are both nil or point to equal values.
func SamePointee[T comparable](value, old *T) bool {
	return value == old || value != nil && old != nil && *value == *old
}

// SameItems compares lists without keys.
func SameItems[T any](r *Ratchet, items, old []T, same func(r *Ratchet, item, old *T) bool) bool {
	if len(items) != len(old) {
		return false
	}
	for i := range items {
		if !same(verbatimRatchet, &items[i], &old[i]) {
			return false
		}
	}
	return r.Same()
}

// SameKeyedItems compares map lists, in any order.
func SameKeyedItems[T any, K comparable](r *Ratchet, items, old []T, keyOf func(*T) (K, bool), same func(r *Ratchet, item, old *T) bool) bool {
	if r == verbatimRatchet {
		return SameItems(r, items, old, same)
	}
	oldItems := IndexOldItems(old, keyOf)
	all := len(items) == len(old)
	for i := range items {
		j, found := oldItems.Match(&items[i])
		all = found && same(r.step(pathStep{position: i + 1}), &items[i], &old[j]) && all
	}
	return r.Same(all)
}

// SameEntries compares maps.
func SameEntries[K ~string, V any](r *Ratchet, entries, old map[K]V, same func(r *Ratchet, value, old *V) bool) bool {
	all := len(entries) == len(old)
	for key, value := range entries {
		oldValue, found := old[key]
		all = found && same(r.step(pathStep{string(key), keyPosition}), &value, &oldValue) && all
	}
	return r.Same(all)
}
