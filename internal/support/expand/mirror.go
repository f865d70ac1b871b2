package expand

// Mirror makes the run's changes in the decoded JSON that the object was read from.
func (r *Run) Mirror(document any) {
	for _, seen := range r.visits {
		if !seen.moved && seen.result == seen.template {
			continue
		}
		at := Place{r, seen.step}
		last := at.last()
		switch holder := at.parent().within(document).(type) {
		case []any:
			holder[last.index] = seen.result
		case map[string]any:
			if seen.moved {
				holder[at.resultName()] = holder[last.name]
				delete(holder, last.name)
			} else {
				holder[at.resultName()] = seen.result
			}
		}
	}
}

// within returns the value that a document has at the place of the result.
func (at Place) within(document any) any {
	if at.step == 0 {
		return document
	}
	switch holder := at.parent().within(document).(type) {
	case []any:
		return holder[at.last().index]
	case map[string]any:
		return holder[at.resultName()]
	}
	return nil
}
