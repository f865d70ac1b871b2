package cellib

import (
	"math"
	"strconv"
	"strings"
)

// FormatFixed is the %f clause of format(), which the server writes in American English:
// with thousands separators, and "∞" for infinity.
func FormatFixed(x float64, precision int) string {
	sign, special := signAndSpecial(x)
	if special != "" {
		return sign + special
	}
	// The server keeps the precision in 16 bits, and the zeros to pad with in 8.
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'f', int(int16(precision)), 64), ".")
	text := []byte(sign)
	for i := range len(whole) {
		if i > 0 && (len(whole)-i)%3 == 0 {
			text = append(text, ',')
		}
		text = append(text, whole[i])
	}
	fraction = strings.TrimRight(fraction, "0")
	fraction += strings.Repeat("0", max(0, precision%256-len(fraction)))
	if fraction == "" {
		return string(text)
	}
	return string(text) + "." + fraction
}

// FormatScientific is the %e clause of format(), as in "1.500000×10⁰³". The server takes
// the clause's precision for a width.
func FormatScientific(x float64, width int) string {
	sign, text := signAndSpecial(x)
	if text == "" {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', 6, 64), "e")
		text = mantissa + "×10" + strings.Map(superscript, strings.TrimPrefix(exponent, "+"))
	}
	text = sign + text
	return strings.Repeat(" ", max(0, width%65536-int(codePoints(text)))) + text
}

func signAndSpecial(x float64) (sign, special string) {
	if x < 0 {
		sign = "-"
	}
	switch {
	case math.IsNaN(x):
		special = "NaN"
	case math.IsInf(x, 0):
		special = "∞"
	}
	return sign, special
}

func superscript(r rune) rune {
	return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[strings.IndexRune("-0123456789", r)]
}
