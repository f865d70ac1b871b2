package check

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/support/format"
)

// schemaError records a failed schema check of the value at p. describe gets the
// value's name in messages, and the path on which that name is appended.
func (v *Report) schemaError(p *Path, describe func(base *field.Path, name string) *field.Error) {
	at := p.steps()
	var base *field.Path
	named := at
	if v.StatusOnly {
		if len(at) == 0 || at[0].name != "status" {
			return
		}
		base, named = field.NewPath("status"), at[1:]
	}
	v.add(finding{err: describe(base, named.schemaName()), stage: schemaStage, at: at, ratchets: true})
}

func namedPath(base *field.Path, name string) *field.Path {
	if name == "" || name == "." {
		return base
	}
	return base.Child(strings.TrimPrefix(name, "."))
}

// Required reports that the object at p lacks a property.
func (v *Report) Required(p *Path, property string) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.Required(namedPath(base, name+"."+property), "")
	})
}

// Invalid reports that a value misses a bound or a pattern.
func (v *Report) Invalid(p *Path, value any, demand string) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.Invalid(namedPath(base, name), value, name+" in body "+demand)
	})
}

// Mismatch reports that a string does not match its pattern.
func (v *Report) Mismatch(p *Path, value, pattern string) {
	v.Invalid(p, value, "should match '"+pattern+"'")
}

// TooShort reports a string with fewer characters than least.
func (v *Report) TooShort(p *Path, value string, least int) {
	v.Invalid(p, value, fmt.Sprintf("should be at least %d chars long", least))
}

// TooLong reports a string with more characters than most.
func (v *Report) TooLong(p *Path, most int) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.TooLong(namedPath(base, name), "", most)
	})
}

// TooFew reports a list with too few "items", or an object with too few "properties".
func (v *Report) TooFew(p *Path, count, least int, what string) {
	v.Invalid(p, int64(count), fmt.Sprintf("should have at least %d %s", least, what))
}

// TooMany reports a list or an object that is too large.
func (v *Report) TooMany(p *Path, count, most int) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.TooMany(namedPath(base, name), count, most)
	})
}

// NotSupported reports a value that is not in its enum.
func (v *Report) NotSupported(p *Path, value any, allowed ...string) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.NotSupported(namedPath(base, name), value, allowed)
	})
}

// WrongType reports a value whose JSON type is not the wanted one.
func (v *Report) WrongType(p *Path, wanted, actual string) {
	v.typeError(p, actual, wanted+": "+strconv.Quote(actual))
}

// WrongFormat reports a string that does not have its format.
func (v *Report) WrongFormat(p *Path, value, wanted string) {
	if !v.Discreet {
		wanted += ": " + strconv.Quote(format.AsSent(value))
	}
	v.typeError(p, value, wanted)
}

func (v *Report) typeError(p *Path, value, wanted string) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.TypeInvalid(namedPath(base, name), value, name+" in body must be of type "+wanted)
	})
}

// OutOfRange reports a number, or a bound, that its type cannot hold. The
// server names the value at the end of the detail and not in the field.
func (v *Report) OutOfRange(p *Path, detail string) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.Invalid(base, "", detail+name)
	})
}

// BadFactor reports a multipleOf that is not positive.
func (v *Report) BadFactor(p *Path, factor any) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.Invalid(namedPath(base, name), factor, fmt.Sprintf("factor MultipleOf declared for %s must be positive: %v", name, factor))
	})
}

// Combination reports that a value fails an allOf, anyOf, oneOf or not.
func (v *Report) Combination(p *Path, demand string) {
	v.schemaError(p, func(base *field.Path, name string) *field.Error {
		return field.Invalid(base, "", strconv.Quote(name)+" "+demand)
	})
}

// NotExactlyOne reports that a value meets none or several branches of a oneOf.
func (v *Report) NotExactlyOne(p *Path, met int) {
	found := "none valid"
	if met > 0 {
		found = strconv.Itoa(met) + " valid alternatives"
	}
	v.Combination(p, "must validate one and only one schema (oneOf). Found "+found)
}

// CountTrue returns how many conditions hold.
func CountTrue(conditions ...bool) int {
	count := 0
	for _, holds := range conditions {
		if holds {
			count++
		}
	}
	return count
}

// Longer reports whether s has more than most characters.
func Longer(s string, most int) bool {
	return len(s) > most && utf8.RuneCountInString(s) > most
}

// Shorter reports whether s has fewer than least characters.
func Shorter(s string, least int) bool {
	return len(s)/utf8.UTFMax < least && utf8.RuneCountInString(s) < least
}

// IsFinite reports whether JSON can write f.
func IsFinite(f float64) bool {
	return math.Abs(f) <= math.MaxFloat64
}

// SentAsInteger reports whether the JSON of f decodes to an int64, and to which.
// Beyond 2^53 that is the shortest decimal which stands for f, not f itself.
func SentAsInteger(f float64) (int64, bool) {
	if f != math.Trunc(f) {
		return 0, false
	}
	if math.Abs(f) < 1<<53 {
		return int64(f), true
	}
	integer, err := strconv.ParseInt(strconv.FormatFloat(f, 'f', -1, 64), 10, 64)
	return integer, err == nil
}

// NearlyInteger is the server's test of a float that should be an integer. It
// allows a relative error of one in a billion.
func NearlyInteger(f float64) bool {
	nearest := math.Round(f)
	return math.Abs(f) < 1<<53 && (f == nearest || math.Abs(f-nearest) < 1e-9*math.Abs(nearest))
}

// IsMultiple is the server's test of multipleOf on floats.
func IsMultiple(f, factor float64) bool {
	if factor < 1 {
		return NearlyInteger(1 / factor * f)
	}
	return NearlyInteger(f / factor)
}

// FitsInteger reports whether f is an integer of at most so many bits.
func FitsInteger(f float64, bits int) bool {
	_, err := strconv.ParseInt(strconv.FormatFloat(f, 'f', -1, 64), 10, bits)
	return err == nil
}

// FitsFloat32 reports whether f does not round to an infinite float32.
func FitsFloat32(f float64) bool {
	return math.Abs(f) <= math.MaxFloat32 || !math.IsInf(float64(float32(f)), 0)
}

// HasPlainYear reports whether RFC 3339 can write the year of a Unix time.
func HasPlainYear(unix int64) bool {
	const year0, year10000 = -62167219200, 253402300800
	return year0 <= unix && unix < year10000
}
