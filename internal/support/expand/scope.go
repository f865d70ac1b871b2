package expand

// indexedVariables is how many variables make a map quicker than a search.
const indexedVariables = 16

// A variable is what one entry of a source defines.
type variable struct {
	name, value string
	// failed says that the entry has an error, which need not be repeated where it is used.
	failed bool
	// hides is the position of the variable of the same name before it, once there is an index.
	hides int
}

// variables is a stack, in which later variables hide earlier ones.
type variables struct {
	stack []variable
	// index holds positions in stack counted from 1, so that 0 is none.
	index map[string]int
}

func (v *variables) push(defined variable) {
	v.stack = append(v.stack, defined)
	unindexed := len(v.stack) - 1
	if v.index == nil {
		if len(v.stack) < indexedVariables {
			return
		}
		v.index, unindexed = map[string]int{}, 0
	}
	for i := unindexed; i < len(v.stack); i++ {
		v.stack[i].hides, v.index[v.stack[i].name] = v.index[v.stack[i].name], i+1
	}
}

func (v *variables) truncate(length int) {
	for i := len(v.stack) - 1; i >= length && v.index != nil; i-- {
		v.index[v.stack[i].name] = v.stack[i].hides
	}
	clear(v.stack[length:])
	v.stack = v.stack[:length]
}

func (v *variables) find(name string) *variable {
	if v.index != nil {
		if position := v.index[name]; position > 0 {
			return &v.stack[position-1]
		}
		return nil
	}
	for i := len(v.stack) - 1; i >= 0; i-- {
		if v.stack[i].name == name {
			return &v.stack[i]
		}
	}
	return nil
}
