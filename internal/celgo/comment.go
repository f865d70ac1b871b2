package celgo

import (
	"math"
	"regexp"
	"strings"

	"github.com/crdwright/crdwright/internal/gofile"
)

var looseOperator = regexp.MustCompile(`(?:&&|\|\||[ )][?:+]) +`)

// quoted is CEL source for a doc comment, with its long lines broken.
func quoted(source string) string {
	var text strings.Builder
	for line := range strings.Lines(source) {
		for len(line) > lineWidth {
			end := breakIn(line)
			if end == 0 {
				break
			}
			text.WriteString(line[:end] + "\n")
			line = line[end:]
		}
		text.WriteString(line)
	}
	return gofile.Verbatim(text.String())
}

// breakIn finds the end of the least nested operator that leaves a line of fair length, or returns 0.
func breakIn(line string) (end int) {
	least := math.MaxInt
	for _, match := range looseOperator.FindAllStringIndex(line, -1) {
		if match[1] > lineWidth && end > 0 {
			break
		}
		before := line[:match[1]]
		if depth := strings.Count(before, "(") - strings.Count(before, ")"); depth <= least || end < lineWidth/3 {
			least, end = depth, match[1]
		}
	}
	return end
}
