package format

import (
	"strings"
	"time"
	"unicode/utf8"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

// IsDate checks the format date.
func IsDate(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	return err == nil
}

// IsDateTime checks the format date-time. The server is looser than RFC 3339:
// any character may start the fraction, the offset has no bounds, and
// whatever follows a second "T" is ignored.
func IsDateTime(s string) bool {
	const dateSize, clockSize, offsetSize = len(time.DateOnly), len(time.TimeOnly), len("+07:00")
	if len(s) <= dateSize || s[dateSize]|0x20 != 't' || !IsDate(s[:dateSize]) {
		return false
	}
	s = s[dateSize+1:]
	if end := strings.IndexAny(s, "Tt"); end >= 0 {
		s = s[:end]
	}
	if len(s) <= clockSize || !isDigitPair(s[:2], "23") || s[2] != ':' || !isDigitPair(s[3:5], "59") || s[5] != ':' || !isDigitPair(s[6:8], "59") {
		return false
	}
	s = s[clockSize:]
	fraction := s[:len(s)-1]
	if s[len(s)-1]|0x20 != 'z' {
		if len(s) < offsetSize {
			return false
		}
		fraction, s = s[:len(s)-offsetSize], s[len(s)-offsetSize:]
		if s[0] != '+' && s[0] != '-' || !allDecimalDigits(s[1:3]) || s[3] != ':' || !allDecimalDigits(s[4:]) {
			return false
		}
	}
	point, size := utf8.DecodeRuneInString(fraction)
	return fraction == "" || point != '\n' && allDecimalDigits(fraction[size:])
}

func isDigitPair(s, limit string) bool {
	return allDecimalDigits(s) && s <= limit
}

// IsDuration checks the format duration, which also takes the likes of "3 days".
func IsDuration(s string) bool { return strfmt.IsDuration(s) }
