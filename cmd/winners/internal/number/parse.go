package number

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

const (
	maxExponent    = 1000            // 10^1000 is the largest number that is read at all.
	maxNumberBytes = 8 * maxExponent // Room for that in full, in any spelling.
	roundedDigits  = 12              // From this length, spreadsheets show a number rounded, and save it so.
)

// plainPrefix reads the optional minus sign and up to 18 digits that start text,
// which cannot overflow. It is the fast path: length is 0 if there are none.
func plainPrefix(text string) (value int64, length int) {
	sign, start := int64(1), 0
	if strings.HasPrefix(text, "-") {
		sign, start = -1, 1
	}
	end := min(len(text), start+18)
	for i := start; i < end && isDigit(text[i]); i++ {
		value, length = value*10+int64(text[i]-'0'), i+1
	}
	return sign * value, length
}

func parseInt(text string, how Notation) (int64, error) {
	if value, n := plainPrefix(text); n > 0 && (n == len(text) || text[n:] == ".0") {
		return value, nil
	}
	value, err := parseBig(text, how)
	switch {
	case errors.Is(err, errPastBig), err == nil && !value.IsInt64():
		return 0, errPastInt64
	case err != nil:
		return 0, err
	}
	return value.Int64(), nil
}

// parseBig reads an optional sign, then a decimal, a power or a mantissa with an
// exponent. One +D or -D may follow either of the last two.
func parseBig(text string, how Notation) (value *big.Int, err error) {
	sign, text := cutSign(strings.Replace(Fold(Trim(text)), "**", "^", 1))
	offset := ""
	switch at := strings.IndexAny(text, "^eE"); {
	case len(text) > maxNumberBytes && IsDigits(text):
		err = errPastBig
	case len(text) > maxNumberBytes:
		err = errNotNumber
	case at < 0:
		value, err = parseDecimal(text, how)
	default:
		_, rest := cutSign(text[at+1:])
		offset = rest[leadingDigits(rest):]
		value, err = parsePower(text[:at], text[at], text[at+1:len(text)-len(offset)], how)
	}
	if _, term := cutSign(offset); offset != "" && !IsDigits(term) {
		err = errNotNumber
	}
	if err != nil {
		return nil, err
	}
	if sign == "-" {
		value.Neg(value)
	}
	if offset != "" {
		value.Add(value, integer(offset))
	}
	if value.BitLen() > 3*maxExponent && value.CmpAbs(powerOfTen(maxExponent)) > 0 {
		return nil, errPastBig
	}
	return value, nil
}

// parsePower reads the two sides of a ^, an e or an E.
func parsePower(base string, mark byte, exponent string, how Notation) (*big.Int, error) {
	if how.HasDecimalComma() {
		base = strings.Replace(base, ",", ".", 1)
	}
	whole, fraction, _ := strings.Cut(base, ".")
	sign, digits := cutSign(exponent)
	e, _ := strconv.ParseInt(exponent, 10, 24) // Out of range, it is the nearest, which is past every limit.
	shown, shift := strings.TrimLeft(whole+fraction, "0"), int(e)-len(fraction)
	switch {
	case !IsDigits(whole+fraction) || digits == "", mark == '^' && (base != whole || sign != "" || shown == "" && e == 0):
		return nil, errNotNumber
	case mark == '^' && int64(integer(base).BitLen()-1)*e > 4*maxExponent: // Refused before it is computed.
		return nil, errPastBig
	case mark == '^':
		return new(big.Int).Exp(integer(base), big.NewInt(e), nil), nil
	case sign != "" && shift > 0 && shown != "" && len(shown)+shift >= roundedDigits:
		return nil, errRounded
	}
	return scale(shown, shift)
}

// parseDecimal reads digits that may have a fraction and thousands separators. It tries both the
// point and the comma as the decimal mark, and refuses a number that they read differently.
func parseDecimal(text string, how Notation) (*big.Int, error) {
	point, comma := readDecimal(text, "."), readDecimal(text, ",")
	if how == JSON || strings.Contains(text, ",") && (how == Standard || how == Tabbed && point != "") {
		comma = ""
	}
	if point != "" && comma != "" && point != comma {
		return nil, fmt.Errorf("it could be %s or %s; write it without the separator", point, comma)
	}
	whole, fraction, _ := strings.Cut(cmp.Or(point, comma), ".")
	if whole+fraction == "" {
		return nil, errNotNumber
	}
	return scale(whole+fraction, -len(fraction))
}

// readDecimal returns a number that has a decimal mark in its plainest form, such as 1500.5; or "".
func readDecimal(text, mark string) string {
	whole, fraction, _ := strings.Cut(text, mark)
	if whole = ungroup(whole); !IsDigits(whole + fraction) {
		return ""
	}
	return strings.TrimSuffix(cmp.Or(whole, "0")+"."+strings.TrimRight(fraction, "0"), ".")
}

// ungroup removes the separators from digits that are grouped in thousands, and returns any other text as it is.
func ungroup(text string) string {
	lead := leadingDigits(text)
	for _, separator := range []string{",", ".", "_", "'", "\u00a0"} {
		rest := text[lead:]
		for strings.HasPrefix(rest, separator) && leadingDigits(rest[len(separator):]) == 3 {
			rest = rest[len(separator)+3:]
		}
		if rest == "" && 1 <= lead && lead <= 3 && text[0] != '0' {
			return strings.ReplaceAll(text, separator, "")
		}
	}
	return text
}

// scale returns the number with the given digits, times 10^shift.
func scale(digits string, shift int) (*big.Int, error) {
	significant := strings.TrimRight(digits, "0")
	switch shift += len(digits) - len(significant); {
	case significant == "":
		return new(big.Int), nil
	case shift < 0:
		return nil, errFraction
	case shift > maxExponent:
		return nil, errPastBig
	}
	value := integer(significant)
	return value.Mul(value, powerOfTen(shift)), nil
}

func cutSign(text string) (sign, rest string) {
	if StartsWithAny(text, "+-") {
		return text[:1], text[1:]
	}
	return "", text
}

// integer converts decimal digits, with an optional sign, that were checked.
func integer(text string) *big.Int {
	value, _ := new(big.Int).SetString(text, 10)
	return value
}

func powerOfTen(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}
