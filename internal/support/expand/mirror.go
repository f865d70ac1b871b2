package expand

// Mirror makes the run's changes in the decoded JSON that the object was read from.
func (r *Run) Mirror(document any) {
	for _, seen := range r.visits {
		if !seen.moved && seen.result == seen.template {
			continue
		}
		last := r.steps[seen.step]
		switch holder := r.follow(document, last.parent).(type) {
		case []any:
			holder[last.index] = seen.result
		case map[string]any:
			if seen.moved {
				holder[last.target] = holder[last.name]
				delete(holder, last.name)
			} else {
				holder[last.resultName()] = seen.result
			}
		}
	}
}

func (r *Run) follow(document any, to int) any {
	if to == 0 {
		return document
	}
	last := r.steps[to]
	switch holder := r.follow(document, last.parent).(type) {
	case []any:
		return holder[last.index]
	case map[string]any:
		return holder[last.resultName()]
	}
	return nil
}
