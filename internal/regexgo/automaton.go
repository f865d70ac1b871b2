package regexgo

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"

	"github.com/crdwright/crdwright/internal/support/dfa"
)

// maxMoves bounds the size of an automaton in source.
const maxMoves = 800

// automaton is a pattern as states that read bytes.
type automaton struct {
	states []dfa.State
	// asciiOnly says that the states refuse any text beyond ASCII, on which
	// regexp has to be asked.
	asciiOnly bool
}

// compile returns nil for a pattern whose automaton is too large.
func compile(pattern string) (*automaton, error) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	prog, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return nil, err
	}
	m, ok := determinize(prog)
	if !ok {
		return nil, nil
	}
	m = m.minimal()
	a := &automaton{asciiOnly: distinguishesWideRunes(prog) || m.countsWideRunes()}
	a.states = m.byteStates(a.asciiOnly)
	moves := 0
	for _, state := range a.states {
		moves += len(state.Moves)
	}
	if len(a.states) > dfa.MaxTableStates || moves > maxMoves {
		return nil, nil
	}
	return a, nil
}

// minimal merges the states that no text tells apart.
func (m *machine) minimal() *machine {
	group := make([]int, len(m.next))
	for state, accepts := range m.accepts {
		if accepts != m.accepts[0] {
			group[state] = 1
		}
	}
	for {
		groups := map[string]int{}
		refined := make([]int, len(group))
		var signature []byte
		for state, row := range m.next {
			signature = binary.AppendUvarint(signature[:0], uint64(group[state]))
			for _, target := range row {
				signature = binary.AppendUvarint(signature, uint64(group[target]))
			}
			if _, known := groups[string(signature)]; !known {
				groups[string(signature)] = len(groups)
			}
			refined[state] = groups[string(signature)]
		}
		if slices.Equal(refined, group) {
			return m.merged(group, len(groups))
		}
		group = refined
	}
}

func (m *machine) merged(group []int, groups int) *machine {
	merged := &machine{classOf: m.classOf, next: make([][]int, groups), accepts: make([]bool, groups)}
	for state, row := range m.next {
		merged.accepts[group[state]] = m.accepts[state]
		merged.next[group[state]] = make([]int, len(row))
		for class, target := range row {
			merged.next[group[state]][class] = group[target]
		}
	}
	return merged
}

// countsWideRunes reports whether two runes beyond ASCII can lead elsewhere
// than one. If not, their bytes may be read one by one, valid UTF-8 or not.
func (m *machine) countsWideRunes() bool {
	class := m.classOf[wide]
	return slices.ContainsFunc(m.next, func(row []int) bool {
		return m.next[row[class]][class] != row[class]
	})
}

// fails reports whether state is the one from which a minimal machine never accepts.
func (m *machine) fails(state int) bool {
	return !m.accepts[state] && !slices.ContainsFunc(m.next[state], func(target int) bool { return target != state })
}

// byteStates lists the states that can still accept, in the order in which they are reached.
func (m *machine) byteStates(asciiOnly bool) []dfa.State {
	var states []dfa.State
	reached := []int{0}
	for n := 0; n < len(reached); n++ {
		var targets []int
		bytes := map[int][]byte{}
		for b := range 256 {
			target := m.next[reached[n]][m.classOf[min(b, wide)]]
			if m.fails(target) || asciiOnly && b >= wide {
				continue
			}
			if bytes[target] == nil {
				targets = append(targets, target)
			}
			bytes[target] = append(bytes[target], byte(b))
		}
		state := dfa.State{Accepts: m.accepts[reached[n]]}
		for _, target := range targets {
			if !slices.Contains(reached, target) {
				reached = append(reached, target)
			}
			state.Moves = append(state.Moves, dfa.Move{On: byteSet(bytes[target]), To: slices.Index(reached, target)})
		}
		states = append(states, state)
	}
	return states
}

// byteSet writes ascending bytes in the notation of dfa.Move.
func byteSet(bytes []byte) string {
	set := ""
	for len(bytes) > 0 {
		n := 1
		for n < len(bytes) && bytes[n] == bytes[n-1]+1 {
			n++
		}
		low, high := bytes[0], bytes[n-1]
		run := string(bytes[:n])
		if n > 2 || n == 2 && high == '-' {
			run = string([]byte{low, '-', high})
		}
		if low == '-' { // after another byte it would read as a range
			set = run + set
		} else {
			set += run
		}
		bytes = bytes[n:]
	}
	return set
}
