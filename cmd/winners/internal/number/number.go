// Package number reads integers, ranges and lists as people and programs write
// them: exactly, and never through a float. What could mean two things is an error
// that says so.
package number

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

const (
	// maxExponent makes 10^1000 the largest number that is read at all.
	maxExponent = 1000

	// maxNumberBytes is room for that number in full, in any spelling.
	maxNumberBytes = 8 * maxExponent

	// roundedDigits is the length from which spreadsheets show a number rounded,
	// with an exponent, and save it that way.
	roundedDigits = 12
)

var (
	errNotNumber   = errors.New("it must be a whole number")
	errFraction    = errors.New("it must be a whole number") // But it is a number, and so no title.
	errNotPositive = errors.New("it must be at least 1")
	errRounded     = errors.New("a spreadsheet may have rounded it; write every digit, or drop the exponent's sign if it is exact")
	errPastInt64   = errors.New("it is past the limit of 2^63-1")
	errPastBig     = fmt.Errorf("it is past the limit of 10^%d", maxExponent)
)

// A Notation says what a comma or a point inside a number can mean. In all but JSON,
// a point marks decimals or thousands, and is ambiguous if it can be both.
type Notation uint8

// The notations, by what a comma marks.
const (
	Standard   Notation = iota // Only thousands.
	Tabbed                     // Thousands if it can, or else decimals.
	Semicolons                 // Either; ambiguous if it can be both.
	JSON                       // Nothing; and a point marks only decimals.
)

// NotationOf returns the notation of a file whose cells are split by delimiter.
func NotationOf(delimiter string) Notation {
	switch delimiter {
	case "\t":
		return Tabbed
	case ";":
		return Semicolons
	}
	return Standard
}

func (how Notation) hasDecimalComma() bool { return how == Tabbed || how == Semicolons }

// Int reads a number that stands alone. Its error calls it name.
func (how Notation) Int(name, text string) (int64, error) {
	value, err := parseInt(text, how)
	if err != nil {
		return 0, describe(name, text, err)
	}
	return value, nil
}

// Positive is Int for a number that must be at least 1.
func (how Notation) Positive(name, text string) (int64, error) {
	value, err := how.Int(name, text)
	if err == nil && value < 1 {
		return 0, describe(name, text, errNotPositive)
	}
	return value, err
}

// IsInt reports whether Int would read text.
func (how Notation) IsInt(text string) bool {
	_, err := parseInt(text, how)
	return err == nil
}

// Int is [Notation.Int] for an argument or a flag.
func Int(name, text string) (int64, error) { return Standard.Int(name, text) }

// Positive is [Notation.Positive] for an argument or a flag.
func Positive(name, text string) (int64, error) { return Standard.Positive(name, text) }

// Big is Int for a number up to 10^1000.
func Big(name, text string) (*big.Int, error) {
	value, err := parseBig(text, Standard)
	if err != nil {
		return nil, describe(name, text, err)
	}
	return value, nil
}

// BigPositive is Positive for a number up to 10^1000.
func BigPositive(name, text string) (*big.Int, error) {
	value, err := Big(name, text)
	if err == nil && value.Sign() < 1 {
		return nil, describe(name, text, errNotPositive)
	}
	return value, err
}

// Is reports whether text is written as a number, usable or not.
func Is(text string) bool {
	_, err := parseInt(text, Tabbed)
	return !errors.Is(err, errNotNumber)
}

// plainPrefix reads the optional minus sign and up to 18 digits that start text,
// which cannot overflow. It is the fast path: length is 0 if there are none.
func plainPrefix(text string) (value int64, length int) {
	start := 0
	if text != "" && text[0] == '-' {
		start = 1
	}
	end := min(len(text), start+18)
	for length = start; length < end && isDigit(text[length]); length++ {
		value = value*10 + int64(text[length]-'0')
	}
	if length == start {
		return 0, 0
	}
	if start == 1 {
		value = -value
	}
	return value, length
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
func parseBig(text string, how Notation) (*big.Int, error) {
	text = Trim(text)
	if len(text) > maxNumberBytes {
		if allDigits(text) {
			return nil, errPastBig
		}
		return nil, errNotNumber
	}
	sign, text := cutSign(strings.Replace(Fold(text), "**", "^", 1))

	var (
		value  *big.Int
		offset string
		err    error
	)
	if at := strings.IndexAny(text, "^eE"); at < 0 {
		value, err = parseDecimal(text, how)
	} else {
		exponentSign, rest := cutSign(text[at+1:])
		exponent := rest[:leadingDigits(rest)]
		offset = rest[len(exponent):]
		if _, term := cutSign(offset); exponent == "" || offset != "" && !allDigits(term) {
			return nil, errNotNumber
		}
		if text[at] == '^' {
			value, err = parsePower(text[:at], exponentSign, exponent)
		} else {
			value, err = parseScientific(text[:at], exponentSign, exponent, how)
		}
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

func parsePower(base, sign, exponent string) (*big.Int, error) {
	if !allDigits(base) || sign != "" {
		return nil, errNotNumber
	}
	b, e := integer(base), clamp(exponent)
	switch {
	case b.Sign() == 0 && e == 0:
		return nil, errNotNumber
	case int64(b.BitLen()-1)*int64(e) > 4*maxExponent: // Refused before it is computed.
		return nil, errPastBig
	}
	return b.Exp(b, big.NewInt(int64(e)), nil), nil
}

func parseScientific(mantissa, sign, exponent string, how Notation) (*big.Int, error) {
	if how.hasDecimalComma() {
		mantissa = strings.Replace(mantissa, ",", ".", 1)
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if !allDigits(whole + fraction) {
		return nil, errNotNumber
	}
	shift := clamp(exponent)
	if sign == "-" {
		shift = -shift
	}
	shift -= len(fraction)
	shown := strings.TrimLeft(whole+fraction, "0")
	if sign != "" && shift > 0 && shown != "" && len(shown)+shift >= roundedDigits {
		return nil, errRounded
	}
	return scale(shown, shift)
}

// scale returns the number with the given digits, times 10^shift.
func scale(number string, shift int) (*big.Int, error) {
	significant := strings.TrimRight(number, "0")
	shift += len(number) - len(significant)
	switch {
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
	if startsWithAny(text, "+-") {
		return text[:1], text[1:]
	}
	return "", text
}

// integer converts decimal digits, with an optional sign, that were checked.
func integer(text string) *big.Int {
	value, _ := new(big.Int).SetString(text, 10)
	return value
}

// clamp converts the digits of an exponent, capped far past every limit.
func clamp(exponent string) int {
	value, _ := strconv.ParseInt(exponent, 10, 24) // Out of range, it is the largest.
	return int(value)
}

func powerOfTen(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}
