package difftest

import (
	"maps"
	"slices"
)

// step is a key or an index on the way to a value.
type step struct {
	key   string
	index int
}

// shrink removes from the request whatever the two sides can disagree without.
func (k *Kind) shrink(d Disagreement) Disagreement {
	const maxTries = 1500
	for tries, shrunk := 0, true; shrunk; {
		shrunk = false
		for _, path := range append(paths(d.Request.New, nil), paths(d.Request.Old, nil)...) {
			for _, smaller := range d.Request.without(path) {
				if tries++; tries > maxTries {
					return d
				}
				if outcome, err := k.Compare(smaller); err == nil && outcome.Difference != "" {
					d, shrunk = Disagreement{smaller, outcome.Difference}, true
					break
				}
			}
		}
	}
	return d
}

// without returns r with a value removed from both objects, and from each alone.
func (r Request) without(path []step) []Request {
	old, inOld := without(r.Old, path)
	obj, inNew := without(r.New, path)
	smallerOld, _ := old.(Object)
	smallerNew, _ := obj.(Object)
	var requests []Request
	if inOld && inNew {
		requests = append(requests, Request{r.Operation, smallerOld, smallerNew})
	}
	if inOld {
		requests = append(requests, Request{r.Operation, smallerOld, r.New})
	}
	if inNew {
		requests = append(requests, Request{r.Operation, r.Old, smallerNew})
	}
	return requests
}

// paths lists parents before their children, and later items first.
func paths(value any, prefix []step) [][]step {
	var all [][]step
	add := func(last step, child any) {
		path := append(slices.Clip(prefix), last)
		all = append(append(all, path), paths(child, path)...)
	}
	switch value := value.(type) {
	case Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			add(step{key: key}, value[key])
		}
	case []any:
		for i, item := range slices.Backward(value) {
			add(step{index: i}, item)
		}
	}
	return all
}

// without copies only what lies on the path.
func without(value any, path []step) (smaller any, found bool) {
	first, rest := path[0], path[1:]
	switch value := value.(type) {
	case Object:
		obj := maps.Clone(value)
		if _, found = obj[first.key]; found && len(rest) > 0 {
			obj[first.key], found = without(obj[first.key], rest)
		} else {
			delete(obj, first.key)
		}
		return obj, found
	case []any:
		items := slices.Clone(value)
		if first.index >= len(items) {
			return nil, false
		}
		if len(rest) == 0 {
			return slices.Delete(items, first.index, first.index+1), true
		}
		items[first.index], found = without(items[first.index], rest)
		return items, found
	}
	return nil, false
}
