// Package number reads integers, and lists of them, as people and programs write
// them: exactly, and never through a float. What could mean two things is an error
// that says so.
//
//	number.go  one integer: the functions to call, and the notations of files
//	parse.go   its spellings: 1,000 and 5.0, 1e9+7 and 2^63-1
//	list.go    a list: its numbers, and its brackets
//	label.go   what may stand before a list: piles = or 1.
//	line.go    one line of a list: its separator, and its cells
//	chars.go   blanks, full-width forms, and users' text in a message
package number

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
)

var (
	errNotNumber   = errors.New("must be a whole number")
	errFraction    = errors.New("must be a whole number") // But it is a number, and so no title.
	errNotPositive = errors.New("must be at least 1")
	errRounded     = errors.New("a spreadsheet may have rounded it; write all its digits, or remove the exponent's sign if it is exact")
	errInt64Range  = errors.New("exceeds the limit of 2^63-1")
	errBigRange    = fmt.Errorf("exceeds the limit of 10^%d", maxExponent)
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

// NotationOf returns the notation of a file whose cells are split by separator.
func NotationOf(separator string) Notation {
	switch separator {
	case "\t":
		return Tabbed
	case ";":
		return Semicolons
	}
	return Standard
}

// HasDecimalComma reports whether a comma may stand inside a number, and so separates none.
func (notation Notation) HasDecimalComma() bool { return notation == Tabbed || notation == Semicolons }

// ParseInt reads a number that stands alone. Its error calls it name.
func (notation Notation) ParseInt(name, text string) (int64, error) {
	value, err := parseInt(text, notation)
	return value, valueError(name, text, err)
}

// ParsePositive is Int for a number that must be at least 1.
func (notation Notation) ParsePositive(name, text string) (int64, error) {
	value, err := parseInt(text, notation)
	if err == nil && value < 1 {
		return 0, valueError(name, text, errNotPositive)
	}
	return value, valueError(name, text, err)
}

// ParseInt is [Notation.Int] for an argument or a flag.
func ParseInt(name, text string) (int64, error) { return Standard.ParseInt(name, text) }

// ParsePositive is [Notation.Positive] for an argument or a flag.
func ParsePositive(name, text string) (int64, error) { return Standard.ParsePositive(name, text) }

// ParseBig is Int for a number up to 10^1000.
func ParseBig(name, text string) (*big.Int, error) {
	value, err := parseBig(text, Standard)
	return value, valueError(name, text, err)
}

// IsNumeric reports whether text is written as a number, usable or not.
func IsNumeric(text string) bool {
	_, err := parseInt(text, Tabbed)
	return !errors.Is(err, errNotNumber)
}

// IsGrouped reports whether text is one number with commas between its thousands, and so could also be a list.
func IsGrouped(text string) bool {
	_, text = cutSign(Trim(text))
	return strings.Contains(text, ",") && IsDigits(ungroup(text))
}
