// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"strings"
	"unicode/utf8"
)

// maxEdits keeps long names from matching unrelated ones that share a prefix.
const maxEdits = 3

// Closest returns the candidate nearest to name, if one is near enough to be a
// likely slip: case aside, about one edit for every three characters. The order
// of the candidates does not matter.
func Closest(name string, candidates []string) (closest string, ok bool) {
	typed := []rune(strings.ToLower(name))
	fewest := min(max(len(typed)/3, 1), maxEdits, len(typed)-1)
	for _, candidate := range candidates {
		if gap := utf8.RuneCountInString(candidate) - len(typed); candidate == name || gap > fewest || -gap > fewest {
			continue
		}
		edits := distance(typed, []rune(strings.ToLower(candidate)))
		if edits < fewest || edits == fewest && (!ok || candidate < closest) {
			closest, fewest, ok = candidate, edits, true
		}
	}
	return closest, ok
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
