package regexgo

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Limits on the work spent before a pattern is left to regexp.
const (
	maxInstructions = 4000
	maxSubsets      = 2000
)

// wide is the symbol that stands for every rune beyond ASCII. The symbols
// below it stand for themselves.
const wide = utf8.RuneSelf

// machine is a complete deterministic automaton whose state 0 is the start.
type machine struct {
	classOf [wide + 1]int // symbols that no instruction tells apart share a class
	next    [][]int       // by state and class
	accepts []bool
}

// subset is a state in the making: the instructions that wait for the next
// rune, and the rune before them, which assertions such as \b look at.
type subset struct {
	waiting  []uint32
	previous rune
	matched  bool // the search is unanchored, so what follows a match cannot undo it
}

func (s subset) key() string {
	if s.matched {
		return ""
	}
	key := binary.AppendVarint(nil, int64(s.previous))
	for _, pc := range s.waiting {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	return string(key)
}

// determinize returns the automaton of an unanchored search for prog, or
// false if it is too large.
func determinize(prog *syntax.Prog) (*machine, bool) {
	if len(prog.Inst) > maxInstructions {
		return nil, false
	}
	m := &machine{}
	examples := m.classify(prog)
	subsets := []subset{{previous: -1}}
	numbers := map[string]int{subsets[0].key(): 0}
	for n := 0; n < len(subsets); n++ {
		if len(subsets) > maxSubsets {
			return nil, false
		}
		row := make([]int, len(examples))
		for class, r := range examples {
			target := step(prog, subsets[n], r)
			key := target.key()
			if _, known := numbers[key]; !known {
				numbers[key] = len(subsets)
				subsets = append(subsets, target)
			}
			row[class] = numbers[key]
		}
		m.next = append(m.next, row)
		m.accepts = append(m.accepts, step(prog, subsets[n], -1).matched)
	}
	return m, true
}

// classify fills in classOf and returns one rune of each class.
func (m *machine) classify(prog *syntax.Prog) (examples []rune) {
	classes := map[string]int{}
	for r := range rune(wide + 1) {
		signature := []byte{byte(asPrevious(r))}
		for pc := range prog.Inst {
			if consumes(&prog.Inst[pc], r) {
				signature = binary.AppendUvarint(signature, uint64(pc))
			}
		}
		if _, known := classes[string(signature)]; !known {
			classes[string(signature)] = len(examples)
			examples = append(examples, r)
		}
		m.classOf[r] = classes[string(signature)]
	}
	return examples
}

// step reads r, or the end of the text if r is -1.
func step(prog *syntax.Prog, from subset, r rune) subset {
	if from.matched {
		return from
	}
	to := subset{previous: asPrevious(r)}
	seen := make([]bool, len(prog.Inst))
	pending := append([]uint32{uint32(prog.Start)}, from.waiting...)
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &prog.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return subset{matched: true}
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, inst.Out)
		case syntax.InstEmptyWidth:
			if inst.MatchEmptyWidth(from.previous, r) {
				pending = append(pending, inst.Out)
			}
		default:
			if consumes(inst, r) {
				to.waiting = append(to.waiting, inst.Out)
			}
		}
	}
	slices.Sort(to.waiting)
	to.waiting = slices.Compact(to.waiting)
	return to
}

// asPrevious maps the runes that assertions treat alike to one of them.
func asPrevious(r rune) rune {
	switch {
	case r == '\n':
		return r
	case syntax.IsWordChar(r):
		return 'a'
	}
	return ' '
}

func consumes(inst *syntax.Inst, r rune) bool {
	switch inst.Op {
	case syntax.InstRune, syntax.InstRune1:
		return inst.MatchRune(r)
	case syntax.InstRuneAny:
		return true
	case syntax.InstRuneAnyNotNL:
		return r != '\n'
	}
	return false
}

// distinguishesWideRunes reports whether some instruction takes a part of the
// runes beyond ASCII, so that one symbol cannot stand for them all.
func distinguishesWideRunes(prog *syntax.Prog) bool {
	return slices.ContainsFunc(prog.Inst, func(inst syntax.Inst) bool {
		switch len(inst.Rune) {
		case 0:
			return false
		case 1:
			r := inst.Rune[0]
			if syntax.Flags(inst.Arg)&syntax.FoldCase != 0 {
				for folded := unicode.SimpleFold(r); folded != inst.Rune[0]; folded = unicode.SimpleFold(folded) {
					r = max(r, folded)
				}
			}
			return r >= wide
		}
		low, high := inst.Rune[len(inst.Rune)-2], inst.Rune[len(inst.Rune)-1]
		return high >= wide && (low > wide || high < unicode.MaxRune)
	})
}
