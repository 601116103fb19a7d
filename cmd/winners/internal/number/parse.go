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

// parseIntPrefix reads the optional minus sign and up to 18 digits that start text,
// which cannot overflow. It is the fast path: length is 0 if there are none.
func parseIntPrefix(text string) (value int64, length int) {
	sign, start := int64(1), 0
	if strings.HasPrefix(text, "-") {
		sign, start = -1, 1
	}
	end := min(len(text), start+18)
	for i := start; i < end && isDigit(text[i]); i++ {
		value = value*10 + int64(text[i]-'0')
		length = i + 1
	}
	return sign * value, length
}

func parseInt(text string, notation Notation) (int64, error) {
	for strings.HasPrefix(text, " ") { // As after a comma. Here strings.TrimLeft would cost every number a call.
		text = text[1:]
	}
	if value, n := parseIntPrefix(text); n > 0 && (n == len(text) || text[n:] == ".0") {
		return value, nil
	}
	value, err := parseBig(text, notation)
	switch {
	case errors.Is(err, errBigRange), err == nil && !value.IsInt64():
		return 0, errInt64Range
	case err != nil:
		return 0, err
	}
	return value.Int64(), nil
}

// parseBig reads an optional sign, then a decimal, a power or a mantissa with an
// exponent. One +D or -D may follow either of the last two.
func parseBig(text string, notation Notation) (*big.Int, error) {
	text = strings.Replace(Fold(Trim(text)), "**", "^", 1)
	sign, text := cutSign(text)
	text, offset := cutOffset(text)
	if _, digits := cutSign(offset); offset != "" && !IsDigits(digits) {
		return nil, errNotNumber
	}
	if len(text)+len(offset) > maxNumberBytes {
		if IsDigits(text) {
			return nil, errBigRange
		}
		return nil, errNotNumber
	}
	value, err := parseUnsigned(text, notation)
	if err != nil {
		return nil, err
	}
	if sign == "-" {
		value.Neg(value)
	}
	if offset != "" {
		value.Add(value, bigFromDigits(offset))
	}
	// A digit takes over 3 bits, so nearly every number is spared the comparison.
	if value.BitLen() > 3*maxExponent && value.CmpAbs(powerOfTen(maxExponent)) > 0 {
		return nil, errBigRange
	}
	return value, nil
}

// cutOffset splits 1e9+7 into 1e9 and +7. The offset is whatever follows the exponent's digits.
func cutOffset(text string) (power, offset string) {
	mark := strings.IndexAny(text, "^eE")
	if mark < 0 {
		return text, ""
	}
	_, rest := cutSign(text[mark+1:])
	offset = rest[leadingDigits(rest):]
	return strings.TrimSuffix(text, offset), offset
}

// parseUnsigned reads 1500, 2^40 or 1.5e3.
func parseUnsigned(text string, notation Notation) (*big.Int, error) {
	mark := strings.IndexAny(text, "^eE")
	switch {
	case mark < 0:
		return parseDecimal(text, notation)
	case text[mark] == '^':
		return parsePower(text[:mark], text[mark+1:])
	default:
		return parseScientific(text[:mark], text[mark+1:], notation)
	}
}

// parsePower reads the two sides of a ^.
func parsePower(baseText, exponentText string) (*big.Int, error) {
	if !IsDigits(baseText) || !IsDigits(exponentText) {
		return nil, errNotNumber
	}
	base, exponent := bigFromDigits(baseText), parseExponent(exponentText)
	minBits := int64(base.BitLen()-1) * exponent
	switch {
	case base.Sign() == 0 && exponent == 0:
		return nil, errNotNumber
	case minBits > 4*maxExponent: // A digit takes under 4 bits, so this is refused before it is computed.
		return nil, errBigRange
	}
	return base.Exp(base, big.NewInt(exponent), nil), nil
}

// parseScientific reads the two sides of an e or an E.
func parseScientific(mantissa, exponent string, notation Notation) (*big.Int, error) {
	if notation.HasDecimalComma() {
		mantissa = strings.Replace(mantissa, ",", ".", 1)
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	sign, digits := cutSign(exponent)
	if !IsDigits(whole+fraction) || digits == "" {
		return nil, errNotNumber
	}
	shown := strings.TrimLeft(whole+fraction, "0")
	zeros := int(parseExponent(exponent)) - len(fraction)
	hidesDigits := shown != "" && zeros > 0 && len(shown)+zeros >= roundedDigits
	if hidesDigits && sign != "" { // A spreadsheet writes the sign, and a person does not.
		return nil, errRounded
	}
	return scale(shown, zeros)
}

// parseExponent converts checked digits. For one of over 24 bits it returns the nearest that fits,
// which is still past every limit.
func parseExponent(text string) int64 {
	exponent, _ := strconv.ParseInt(text, 10, 24)
	return exponent
}

// parseDecimal reads digits that may have a fraction and thousands separators. It tries both the
// point and the comma as the decimal mark, and refuses a number that they read differently.
func parseDecimal(text string, notation Notation) (*big.Int, error) {
	byPoint := normalizeDecimal(text, ".")
	byComma := normalizeDecimal(text, ",")
	commaMarksThousands := notation == Standard || notation == Tabbed && byPoint != ""
	if notation == JSON || commaMarksThousands && strings.Contains(text, ",") {
		byComma = ""
	}
	if byPoint != "" && byComma != "" && byPoint != byComma {
		return nil, fmt.Errorf("it could mean %s or %s; write it without the separator", byPoint, byComma)
	}
	whole, fraction, _ := strings.Cut(cmp.Or(byPoint, byComma), ".")
	if whole+fraction == "" {
		return nil, errNotNumber
	}
	return scale(whole+fraction, -len(fraction))
}

// normalizeDecimal returns a number that has a decimal mark in its plainest form, such as 1500.5; or "".
func normalizeDecimal(text, mark string) string {
	whole, fraction, _ := strings.Cut(text, mark)
	whole = ungroup(whole)
	if !IsDigits(whole + fraction) {
		return ""
	}
	return strings.TrimSuffix(cmp.Or(whole, "0")+"."+strings.TrimRight(fraction, "0"), ".")
}

// ungroup removes the separators from digits that are grouped in thousands, and returns any other text as it is.
func ungroup(text string) string {
	lead := leadingDigits(text)
	if lead < 1 || lead > 3 || text[0] == '0' {
		return text
	}
	for _, separator := range []string{",", ".", "_", "'", "\u00a0"} {
		rest := text[lead:]
		for strings.HasPrefix(rest, separator) && leadingDigits(rest[len(separator):]) == 3 {
			rest = rest[len(separator)+3:]
		}
		if rest == "" {
			return strings.ReplaceAll(text, separator, "")
		}
	}
	return text
}

// scale returns the number with the given digits, times 10^shift.
func scale(digits string, shift int) (*big.Int, error) {
	significant := strings.TrimRight(digits, "0")
	shift += len(digits) - len(significant)
	switch {
	case significant == "":
		return new(big.Int), nil
	case shift < 0:
		return nil, errFraction
	case shift > maxExponent:
		return nil, errBigRange
	}
	value := bigFromDigits(significant)
	return value.Mul(value, powerOfTen(shift)), nil
}

func cutSign(text string) (sign, rest string) {
	if StartsWithAny(text, "+-") {
		return text[:1], text[1:]
	}
	return "", text
}

// bigFromDigits converts decimal digits, with an optional sign, that were checked.
func bigFromDigits(text string) *big.Int {
	value, _ := new(big.Int).SetString(text, 10)
	return value
}

func powerOfTen(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}
