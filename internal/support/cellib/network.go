package cellib

import (
	"fmt"
	"net/netip"
	"strings"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// ParseIP is CEL's ip(), which refuses zones and IPv4-mapped addresses.
func ParseIP(s string) (netip.Addr, error) {
	addr, err := netip.ParseAddr(s)
	switch {
	case err != nil:
		err = fmt.Errorf("IP Address %q parse error during conversion from string: %w", s, err)
	case addr.Zone() != "":
		err = fmt.Errorf("IP address %q with zone value is not allowed", s)
	case addr.Is4In6():
		err = mappedAddressError(s)
	}
	return addr, err
}

func mappedAddressError(s string) error {
	return fmt.Errorf("IPv4-mapped IPv6 address %q is not allowed", s)
}

// IsIPAddress is CEL's isIP().
func IsIPAddress(s string) bool {
	if !resemblesIP(s) {
		return false
	}
	_, err := ParseIP(s)
	return err == nil
}

// resemblesIP turns host names away before the parser allocates an error for them:
// rules often demand that a name is not an address.
func resemblesIP(s string) bool {
	return strings.Contains(s, ":") || strings.Count(s, ".") == 3 && consistsOf(s, "0123456789.")
}

// IsCanonicalIP is CEL's ip.isCanonical().
func IsCanonicalIP(s string) (bool, error) {
	addr, err := ParseIP(s)
	var buffer [40]byte
	return string(addr.AppendTo(buffer[:0])) == s, err
}

// IPFamily returns 4 or 6.
func IPFamily(addr netip.Addr) int64 {
	if addr.Is4() {
		return 4
	}
	return 6
}

// ParseCIDR is CEL's cidr().
func ParseCIDR(s string) (netip.Prefix, error) {
	const failed = "network address parse error during conversion from string: "
	prefix, err := netip.ParsePrefix(s)
	switch {
	case err != nil:
		err = fmt.Errorf(failed+failed+"%w", err) // The server says it twice.
	case prefix.Addr().Is4In6():
		err = fmt.Errorf(failed+"%w", mappedAddressError(s))
	}
	return prefix, err
}

// IsCIDRBlock is CEL's isCIDR().
func IsCIDRBlock(s string) bool {
	addr, _, hasLength := strings.Cut(s, "/")
	if !hasLength || !resemblesIP(addr) {
		return false
	}
	_, err := ParseCIDR(s)
	return err == nil
}

// ContainsIPString reports whether the address s lies in block.
func ContainsIPString(block netip.Prefix, s string) (bool, error) {
	addr, err := ParseIP(s)
	if err != nil {
		return false, cel.ErrNoOverload // The server loses the cause.
	}
	return block.Contains(addr), nil
}

// ContainsCIDR reports whether all of inner lies in block.
func ContainsCIDR(block, inner netip.Prefix) bool {
	return inner.Bits() >= block.Bits() && block.Contains(inner.Addr())
}

// ContainsCIDRString is ContainsCIDR for a block given as text.
func ContainsCIDRString(block netip.Prefix, s string) (bool, error) {
	inner, err := ParseCIDR(s)
	return ContainsCIDR(block, inner), err
}
