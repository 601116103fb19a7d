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
	maxExponent    = 1000            // The largest number that can be parsed is 10^1000.
	maxNumberBytes = 8 * maxExponent // Enough to write 10^1000 in full in any form.
	// Spreadsheets display and save numbers with this many digits or more in rounded form.
	roundedDigits = 12
)

// parseIntPrefix is the fast path for ordinary integers. It parses an optional
// minus sign and up to 18 digits, which cannot overflow, from the start of
// text. The length is 0 if there are no digits.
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
	// Skip the spaces that often follow a comma. strings.TrimLeft would add a
	// function call for every number.
	for strings.HasPrefix(text, " ") {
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

// parseBig parses an optional sign followed by a decimal number, a power (2^40)
// or scientific notation (1.5e3). The last two may be followed by one offset,
// +D or -D.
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
	// A decimal digit takes more than 3 bits, so the first test avoids the comparison
	// for almost every number.
	if value.BitLen() > 3*maxExponent && value.CmpAbs(powerOfTen(maxExponent)) > 0 {
		return nil, errBigRange
	}
	return value, nil
}

// cutOffset splits 1e9+7 into 1e9 and +7. The offset is everything after the
// digits of the exponent.
func cutOffset(text string) (power, offset string) {
	mark := strings.IndexAny(text, "^eE")
	if mark < 0 {
		return text, ""
	}
	_, rest := cutSign(text[mark+1:])
	offset = rest[leadingDigits(rest):]
	return strings.TrimSuffix(text, offset), offset
}

// parseUnsigned parses a number such as 1500, 2^40 or 1.5e3.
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

// parsePower returns base^exponent.
func parsePower(baseText, exponentText string) (*big.Int, error) {
	if !IsDigits(baseText) || !IsDigits(exponentText) {
		return nil, errNotNumber
	}
	base, exponent := bigFromDigits(baseText), parseExponent(exponentText)
	minBits := int64(base.BitLen()-1) * exponent
	switch {
	case base.Sign() == 0 && exponent == 0:
		return nil, errNotNumber
	case minBits > 4*maxExponent:
		// A decimal digit takes less than 4 bits, so the result is too large. Do not
		// compute it.
		return nil, errBigRange
	}
	return base.Exp(base, big.NewInt(exponent), nil), nil
}

// parseScientific returns mantissa × 10^exponent.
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
	if hidesDigits && sign != "" { // Spreadsheets write the exponent's sign; people rarely do.
		return nil, errRounded
	}
	return scale(shown, zeros)
}

// parseExponent converts an exponent that has already been validated. It clamps
// the result to 24 bits, which still exceeds every limit.
func parseExponent(text string) int64 {
	exponent, _ := strconv.ParseInt(text, 10, 24)
	return exponent
}

// parseDecimal parses digits with an optional fraction and thousands
// separators. It tries both the period and the comma as the decimal mark, and
// returns an error if they give different values.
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

// normalizeDecimal interprets text with the given decimal mark, and returns it
// in a canonical form such as 1500.5. It returns "" if text is not valid with
// that mark.
func normalizeDecimal(text, mark string) string {
	whole, fraction, _ := strings.Cut(text, mark)
	whole = ungroup(whole)
	if !IsDigits(whole + fraction) {
		return ""
	}
	return strings.TrimSuffix(cmp.Or(whole, "0")+"."+strings.TrimRight(fraction, "0"), ".")
}

// ungroup removes the thousands separators from text. If text is not correctly
// grouped in thousands, it is returned unchanged.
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

// scale returns digits × 10^shift, or an error if that is a fraction or is too large.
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

// bigFromDigits converts decimal digits with an optional sign. The text must
// already have been validated.
func bigFromDigits(text string) *big.Int {
	value, _ := new(big.Int).SetString(text, 10)
	return value
}

func powerOfTen(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}
