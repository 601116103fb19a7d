// Package number parses integers and lists of integers in the forms that people
// and programs write them. Parsing is exact and never uses floating point. Text
// that has two possible meanings is rejected with an error that explains the
// ambiguity.
//
// The package is organized as follows:
//
//	number.go  the functions that parse one integer, and file notations
//	parse.go   the syntax of an integer: 1,000, 5.0, 1e9+7, 2^63-1
//	list.go    lists and their brackets
//	label.go   labels before a list, such as "piles =" or "1."
//	line.go    splitting one line of a list into cells
//	chars.go   white space, full-width forms, and quoting for messages
package number

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
)

var (
	errNotNumber = errors.New("must be a whole number")
	// errFraction has the same message as errNotNumber, but IsNumeric accepts a
	// fraction, so a line that contains one is not mistaken for a title.
	errFraction    = errors.New("must be a whole number")
	errNotPositive = errors.New("must be at least 1")
	errRounded     = errors.New("a spreadsheet may have rounded it; write all its digits, or remove the exponent's sign if it is exact")
	errInt64Range  = errors.New("exceeds the limit of 2^63-1")
	errBigRange    = fmt.Errorf("exceeds the limit of 10^%d", maxExponent)
)

// A Notation determines the meaning of a comma or a period inside a number.
// Except in JSON, a period is either a decimal mark or a thousands separator,
// and the number is ambiguous if it could be both.
type Notation uint8

// The notations differ in the meaning of a comma.
const (
	Standard   Notation = iota // A thousands separator.
	Tabbed                     // A thousands separator if possible, otherwise a decimal mark.
	Semicolons                 // Either one. The number is ambiguous if both are possible.
	JSON                       // Never a decimal mark, whereas a period always is one.
)

// NotationOf returns the notation of a file whose cells are delimited by separator.
func NotationOf(separator string) Notation {
	switch separator {
	case "\t":
		return Tabbed
	case ";":
		return Semicolons
	}
	return Standard
}

// HasDecimalComma reports whether a comma may be a decimal mark, in which case
// it does not separate numbers.
func (notation Notation) HasDecimalComma() bool { return notation == Tabbed || notation == Semicolons }

// ParseInt parses text as a single integer. Errors refer to the value as name.
func (notation Notation) ParseInt(name, text string) (int64, error) {
	value, err := parseInt(text, notation)
	return value, valueError(name, text, err)
}

// ParsePositive parses text as a single integer that must be at least 1. Errors
// refer to the value as name.
func (notation Notation) ParsePositive(name, text string) (int64, error) {
	value, err := parseInt(text, notation)
	if err == nil && value < 1 {
		return 0, valueError(name, text, errNotPositive)
	}
	return value, valueError(name, text, err)
}

// ParseInt parses an integer in the Standard notation, which arguments and flags use.
func ParseInt(name, text string) (int64, error) { return Standard.ParseInt(name, text) }

// ParsePositive parses an integer of at least 1 in the Standard notation.
func ParsePositive(name, text string) (int64, error) { return Standard.ParsePositive(name, text) }

// ParseBig parses an integer in the Standard notation whose absolute value is
// at most 10^1000.
func ParseBig(name, text string) (*big.Int, error) {
	value, err := parseBig(text, Standard)
	return value, valueError(name, text, err)
}

// IsNumeric reports whether text has the syntax of a number, even if the number
// is invalid because it is a fraction, ambiguous or too large.
func IsNumeric(text string) bool {
	_, err := parseInt(text, Tabbed)
	return !errors.Is(err, errNotNumber)
}

// IsGrouped reports whether text is a number with commas as thousands
// separators, such as 1,234. Such text could also be a list.
func IsGrouped(text string) bool {
	_, text = cutSign(Trim(text))
	return strings.Contains(text, ",") && IsDigits(ungroup(text))
}
