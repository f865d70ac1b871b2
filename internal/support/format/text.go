package format

import (
	"strings"
	"unicode/utf8"

	"github.com/crdwright/crdwright/internal/support/dfa"
)

// AsSent returns s as encoding leaves it, with each byte of invalid UTF-8 replaced.
func AsSent(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return string([]rune(s))
}

var longNameAutomaton = dfa.NewPacked([]dfa.State{
	0: {Moves: []dfa.Move{{On: "0-9a-z", To: 1}}},
	1: {Moves: []dfa.Move{{On: "0-9a-z", To: 1}, {On: "-", To: 2}, {On: ".", To: 0}}, Accepts: true},
	2: {Moves: []dfa.Move{{On: "0-9a-z", To: 1}, {On: "-", To: 2}}},
})

// IsLongName checks the format k8s-long-name, a lower-case DNS subdomain.
func IsLongName(s string) bool {
	return len(s) <= 253 && longNameAutomaton.Match(s)
}

var shortNameAutomaton = dfa.NewPacked([]dfa.State{
	0: {Moves: []dfa.Move{{On: "0-9a-z", To: 1}}},
	1: {Moves: []dfa.Move{{On: "0-9a-z", To: 1}, {On: "-", To: 2}}, Accepts: true},
	2: {Moves: []dfa.Move{{On: "0-9a-z", To: 1}, {On: "-", To: 2}}},
})

// IsShortName checks the format k8s-short-name, a lower-case DNS label.
func IsShortName(s string) bool {
	return len(s) <= 63 && shortNameAutomaton.Match(s)
}

var base64Automaton = dfa.NewPacked([]dfa.State{
	0: {Moves: []dfa.Move{{On: "+/0-9A-Za-z", To: 0}, {On: "=", To: 1}}, Accepts: true},
	1: {Moves: []dfa.Move{{On: "=", To: 2}}, Accepts: true},
	2: {Accepts: true},
})

// IsBase64 checks the format byte: padded standard base64, and not empty.
func IsBase64(s string) bool {
	return s != "" && len(s)%4 == 0 && base64Automaton.Match(s)
}

// IsBSONObjectID checks the format bsonobjectid.
func IsBSONObjectID(s string) bool {
	return len(s) == 24 && allHexDigits(s)
}

// IsHexColor checks the format hexcolor.
func IsHexColor(s string) bool {
	s = strings.TrimPrefix(s, "#")
	return (len(s) == 3 || len(s) == 6) && allHexDigits(s)
}

// IsUUID checks the format uuid.
func IsUUID(s string) bool {
	_, _, ok := uuidVersionAndVariant(s)
	return ok
}

// IsUUID3 checks the format uuid3, which leaves the variant open.
func IsUUID3(s string) bool {
	version, _, ok := uuidVersionAndVariant(s)
	return ok && version == '3'
}

// IsUUID4 checks the format uuid4.
func IsUUID4(s string) bool { return isStandardUUID(s, '4') }

// IsUUID5 checks the format uuid5.
func IsUUID5(s string) bool { return isStandardUUID(s, '5') }

func isStandardUUID(s string, wanted byte) bool {
	version, variant, ok := uuidVersionAndVariant(s)
	return ok && version == wanted && strings.IndexByte("89abAB", variant) >= 0
}

// uuidVersionAndVariant reads a UUID in which each dash is optional.
func uuidVersionAndVariant(s string) (version, variant byte, ok bool) {
	var firstDigits [5]byte
	for i, size := range [...]int{8, 4, 4, 4, 12} {
		if i > 0 {
			s = strings.TrimPrefix(s, "-")
		}
		if len(s) < size || !allHexDigits(s[:size]) {
			return 0, 0, false
		}
		firstDigits[i], s = s[0], s[size:]
	}
	return firstDigits[2], firstDigits[3], s == ""
}

func allHexDigits(s string) bool {
	for i := range len(s) {
		if c := s[i]; (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'f') {
			return false
		}
	}
	return true
}

func allDecimalDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}
