package format

import (
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/crdwright/crdwright/internal/support/dfa"
)

// IsIPv4 checks the format ipv4. The server takes leading zeros, and IPv6
// addresses that end in dotted form.
func IsIPv4(s string) bool {
	return strings.Contains(s, ".") && isPaddedAddress(s)
}

// IsIPv6 checks the format ipv6.
func IsIPv6(s string) bool {
	return strings.Contains(s, ":") && isAddress(s)
}

// IsCIDR checks the format cidr. The server takes leading zeros.
func IsCIDR(s string) bool {
	address, length, _ := strings.Cut(s, "/")
	bits, err := strconv.ParseUint(length, 10, 8)
	return err == nil && (bits <= 32 || bits <= 128 && strings.Contains(address, ":")) && isPaddedAddress(address)
}

func isAddress(s string) bool {
	address, err := netip.ParseAddr(s)
	return err == nil && address.Zone() == ""
}

func isPaddedAddress(s string) bool {
	if isAddress(s) {
		return true
	}
	var trimmed []byte
	for i := range len(s) {
		startsGroup := len(trimmed) == 0 || trimmed[len(trimmed)-1] == '.' || trimmed[len(trimmed)-1] == ':'
		if !startsGroup || s[i] != '0' || i+1 == len(s) || !allHexDigits(s[i+1:i+2]) {
			trimmed = append(trimmed, s[i])
		}
	}
	return isAddress(string(trimmed))
}

// IsMAC checks the format mac.
func IsMAC(s string) bool {
	plain := len(s) == len("00:00:00:00:00:00")
	for i := 0; plain && i < len(s); i += 3 {
		plain = allHexDigits(s[i:i+2]) && (i == 0 || s[i-1] == ':')
	}
	if plain {
		return true
	}
	_, err := net.ParseMAC(s)
	return err == nil
}

// plainURIAutomaton accepts the usual URIs, which then need no parsing: a
// path, or scheme://host:port and a path.
var plainURIAutomaton = dfa.NewPacked([]dfa.State{
	0: {Moves: []dfa.Move{{On: "A-Za-z", To: 1}, {On: "/", To: 6}}},
	1: {Moves: []dfa.Move{{On: "-+.0-9A-Za-z", To: 1}, {On: ":", To: 2}}},
	2: {Moves: []dfa.Move{{On: "/", To: 3}}},
	3: {Moves: []dfa.Move{{On: "/", To: 4}}},
	4: {Moves: []dfa.Move{{On: "-._0-9A-Za-z", To: 4}, {On: ":", To: 5}, {On: "/?", To: 6}}, Accepts: true},
	5: {Moves: []dfa.Move{{On: "0-9", To: 5}, {On: "/?", To: 6}}, Accepts: true},
	6: {Moves: []dfa.Move{{On: " -$&-~", To: 6}, {On: "%", To: 7}}, Accepts: true},
	7: {Moves: []dfa.Move{{On: "0-9A-Fa-f", To: 8}}},
	8: {Moves: []dfa.Move{{On: "0-9A-Fa-f", To: 6}}},
})

// IsURI checks the format uri: an absolute URI or an absolute path.
func IsURI(s string) bool {
	if plainURIAutomaton.Match(s) {
		return true
	}
	_, err := url.ParseRequestURI(s)
	return err == nil
}

// plainEmailAutomaton accepts the usual addresses, which then need no parsing.
var plainEmailAutomaton = dfa.NewPacked([]dfa.State{
	0: {Moves: []dfa.Move{{On: "-+_0-9A-Za-z", To: 1}}},
	1: {Moves: []dfa.Move{{On: "-+_0-9A-Za-z", To: 1}, {On: ".", To: 0}, {On: "@", To: 2}}},
	2: {Moves: []dfa.Move{{On: "-0-9A-Za-z", To: 3}}},
	3: {Moves: []dfa.Move{{On: "-0-9A-Za-z", To: 3}, {On: ".", To: 2}}, Accepts: true},
})

// IsEmail checks the format email.
func IsEmail(s string) bool {
	if plainEmailAutomaton.Match(s) {
		return true
	}
	parsed, err := mail.ParseAddress(AsSent(s))
	return err == nil && parsed.Address != ""
}

// plainHostnameAutomaton accepts one label without dashes, or several that
// end in two letters or more.
var plainHostnameAutomaton = dfa.NewPacked([]dfa.State{
	0: {Moves: []dfa.Move{{On: "0-9A-Za-z", To: 1}}},
	1: {Moves: []dfa.Move{{On: "0-9A-Za-z", To: 1}, {On: "-", To: 2}, {On: ".", To: 4}}, Accepts: true},
	2: {Moves: []dfa.Move{{On: "0-9A-Za-z", To: 3}, {On: "-", To: 2}}},
	3: {Moves: []dfa.Move{{On: "0-9A-Za-z", To: 3}, {On: "-", To: 2}, {On: ".", To: 4}}},
	4: {Moves: []dfa.Move{{On: "A-Za-z", To: 5}, {On: "0-9", To: 3}}},
	5: {Moves: []dfa.Move{{On: "A-Za-z", To: 6}, {On: "0-9", To: 3}, {On: "-", To: 2}, {On: ".", To: 4}}},
	6: {Moves: []dfa.Move{{On: "A-Za-z", To: 6}, {On: "0-9", To: 3}, {On: "-", To: 2}, {On: ".", To: 4}}, Accepts: true},
})

// IsHostname checks the format hostname.
func IsHostname(s string) bool {
	const maxLabelSize = 63
	return len(s) <= maxLabelSize && plainHostnameAutomaton.Match(s) || strfmt.IsHostname(AsSent(s))
}
