// Package dfa runs the deterministic automata that patterns are compiled to.
package dfa

import "unicode/utf8"

// State is one state of an automaton. The first is the start, and a byte
// that has no move fails the match.
type State struct {
	Accepts bool
	Moves   []Move
}

// Move leads to another state on the given bytes, written as in "-0-9a-z".
type Move struct {
	On string
	To int
}

// Rows of both tables number the states from one, so that zero is failure.
func eachMove(states []State, visit func(from int, on byte, to int)) {
	for from, state := range states {
		for _, move := range state.Moves {
			for set := move.On; set != ""; {
				low, high, width := set[0], set[0], 1
				if len(set) > 2 && set[1] == '-' {
					high, width = set[2], 3
				}
				for on := int(low); on <= int(high); on++ {
					visit(from+1, byte(on), move.To+1)
				}
				set = set[width:]
			}
		}
	}
}

// The most states that each kind of automaton holds.
const (
	MaxPackedStates = 9
	MaxTableStates  = 255
)

const packedStateBits = 6

// Packed holds all the moves on a byte in one word. A state is the offset of
// its own move in that word, so a step is one shift, with no branch and no
// load that waits for the step before.
type Packed struct {
	moves     [256]uint64
	accepting uint64
}

// NewPacked builds an automaton of at most MaxPackedStates states.
func NewPacked(states []State) (a Packed) {
	eachMove(states, func(from int, on byte, to int) {
		a.moves[on] |= uint64(to*packedStateBits) << (from * packedStateBits)
	})
	for i, state := range states {
		if state.Accepts {
			a.accepting |= 1 << ((i + 1) * packedStateBits)
		}
	}
	return a
}

// Match reports whether the automaton accepts s.
func (a *Packed) Match(s string) bool {
	state := uint64(packedStateBits)
	for i := range len(s) {
		state = a.moves[s[i]] >> (state & 63)
	}
	return a.accepting>>(state&63)&1 != 0
}

// Table holds a row of moves for each state.
type Table struct {
	moves  [][256]uint8
	states []State
}

// NewTable builds an automaton of at most MaxTableStates states.
func NewTable(states []State) Table {
	a := Table{moves: make([][256]uint8, len(states)+1), states: states}
	eachMove(states, func(from int, on byte, to int) {
		a.moves[from][on] = uint8(to)
	})
	return a
}

// Match reports whether the automaton accepts s.
func (a *Table) Match(s string) bool {
	state := uint8(1)
	for i := range len(s) {
		if state = a.moves[state][s[i]]; state == 0 {
			return false
		}
	}
	return a.states[state-1].Accepts
}

// BeyondASCII reports whether s holds a byte that is not ASCII.
func BeyondASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return true
		}
	}
	return false
}
