package cellib

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/crdwright/crdwright/internal/support/cel"
)

const (
	semverDigits     = "0123456789"
	semverIdentifier = semverDigits + "-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// Semver is a semantic version, without its build metadata, which nothing reads.
type Semver struct {
	Major, Minor, Patch uint64

	prerelease string
}

// ParseSemver is CEL's semver(). To normalize is to accept a leading "v", leading
// zeros, and a missing minor or patch number.
func ParseSemver(s string, normalize bool) (Semver, error) {
	if normalize {
		s = strings.TrimPrefix(s, "v")
	} else if s == "" {
		return Semver{}, errors.New("Version string empty") //nolint:staticcheck // The server's text.
	}
	major, rest, hasMinor := strings.Cut(s, ".")
	minor, patch, hasPatch := strings.Cut(rest, ".")
	switch {
	case hasPatch:
	case !normalize:
		return Semver{}, errors.New("No Major.Minor.Patch elements found") //nolint:staticcheck // The server's text.
	case strings.ContainsAny(s[strings.IndexByte(s, '.')+1:], "+-"):
		return Semver{}, errors.New("short version cannot contain PreRelease/Build meta data")
	case hasMinor:
		patch = "0"
	default:
		minor, patch = "0", "0"
	}
	if normalize {
		major, minor, patch = normalizeNumber(major), normalizeNumber(minor), normalizeNumber(patch)
	}
	patch, build, hasBuild := strings.Cut(patch, "+")
	patch, prerelease, hasPrerelease := strings.Cut(patch, "-")

	version := Semver{prerelease: prerelease}
	var faults [5]error
	version.Major, faults[0] = semverNumber(major, "Major number", "major number")
	version.Minor, faults[1] = semverNumber(minor, "Minor number", "minor number")
	version.Patch, faults[2] = semverNumber(patch, "Patch number", "patch number")
	if hasPrerelease {
		faults[3] = identifiersError(prerelease, "Prerelease", "prerelease", true)
	}
	if hasBuild {
		faults[4] = identifiersError(build, "Build meta data", "build meta data", false)
	}
	return version, cmp.Or(faults[:]...)
}

// MustParseSemver reads a constant that is known to be a version.
func MustParseSemver(s string) Semver {
	version, err := ParseSemver(s, false)
	if err != nil {
		panic(err)
	}
	return version
}

// IsSemver is CEL's isSemver().
func IsSemver(s string, normalize bool) bool {
	_, err := ParseSemver(s, normalize)
	return err == nil
}

// normalizeNumber makes a part of two or more bytes start with a number that has no
// leading zeros, which is 0 where it had none.
func normalizeNumber(part string) string {
	if len(part) < 2 {
		return part
	}
	significant := strings.TrimLeft(part, "0")
	if significant != "" && consistsOf(significant[:1], semverDigits) {
		return significant
	}
	return "0" + significant
}

func semverNumber(text, subject, object string) (uint64, error) {
	if !consistsOf(text, semverDigits) {
		return 0, semverCharacterError(object, text)
	}
	if len(text) > 1 && text[0] == '0' {
		return 0, fmt.Errorf("%s must not contain leading zeroes %q", subject, text)
	}
	return strconv.ParseUint(text, 10, 64)
}

func semverCharacterError(object, text string) error {
	return fmt.Errorf("Invalid character(s) found in %s %q", object, text) //nolint:staticcheck // The server's text.
}

func identifiersError(dotted, subject, object string, hasNumbers bool) error {
	for more := true; more; {
		var identifier string
		identifier, dotted, more = strings.Cut(dotted, ".")
		switch {
		case identifier == "":
			return errors.New(subject + " is empty")
		case !consistsOf(identifier, semverIdentifier):
			return semverCharacterError(object, identifier)
		case hasNumbers && consistsOf(identifier, semverDigits):
			if _, err := semverNumber(identifier, "Numeric PreRelease version", object); err != nil {
				return err
			}
		}
	}
	return nil
}

// Compare returns -1, 0 or 1, by the precedence that semver.org defines.
func (v Semver) Compare(other Semver) int64 {
	return int64(cmp.Or(
		cmp.Compare(v.Major, other.Major),
		cmp.Compare(v.Minor, other.Minor),
		cmp.Compare(v.Patch, other.Patch),
		comparePrereleases(v.prerelease, other.prerelease),
	))
}

func comparePrereleases(a, b string) int {
	if a == "" || b == "" {
		return cmp.Compare(len(b), len(a)) // A release follows its prereleases.
	}
	for a != "" && b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, ".")
		y, b, _ = strings.Cut(b, ".")
		if x != y {
			return cmp.Or(cmp.Compare(identifierRank(x), identifierRank(y)), strings.Compare(x, y))
		}
	}
	return cmp.Compare(len(a), len(b))
}

// identifierRank puts short numbers before long ones, and all numbers before words.
func identifierRank(identifier string) int {
	const longestNumber = 20
	if consistsOf(identifier, semverDigits) {
		return len(identifier)
	}
	return longestNumber + 1
}

// EqualValue reports whether both versions have the same precedence.
func (v Semver) EqualValue(other cel.Value) (bool, error) {
	right, err := operandAs[Semver](other)
	return err == nil && v == right, err
}

// TypeName returns the name of the type in CEL.
func (Semver) TypeName() string { return "kubernetes.Semver" }
