package number

import (
	"fmt"
	"math/big"
	"strings"
)

// parseDecimal reads digits that may have a fraction and thousands separators.
// It tries both the point and the comma as the decimal mark, and refuses a
// number that they read differently.
func parseDecimal(text string, how Notation) (*big.Int, error) {
	point, pointOK := readDecimal(text, ".")
	comma, commaOK := readDecimal(text, ",")
	if how == JSON || strings.Contains(text, ",") && (how == Standard || how == Tabbed && pointOK) {
		commaOK = false
	}
	switch {
	case pointOK && commaOK && point != comma:
		return nil, fmt.Errorf("it could be %v or %v; write it without the separator", point, comma)
	case pointOK:
		return point.value()
	case commaOK:
		return comma.value()
	}
	return nil, errNotNumber
}

// A decimal is the digits on each side of a decimal mark, less trailing zeros.
type decimal struct {
	whole, fraction string
}

func readDecimal(text, mark string) (d decimal, ok bool) {
	whole, fraction, _ := strings.Cut(text, mark)
	whole = ungroup(whole)
	return decimal{whole, strings.TrimRight(fraction, "0")}, allDigits(whole + fraction)
}

func (d decimal) value() (*big.Int, error) {
	return scale(d.whole+d.fraction, -len(d.fraction))
}

func (d decimal) String() string {
	return strings.TrimSuffix(d.whole+"."+d.fraction, ".")
}

// ungroup removes the separators from digits that are grouped in thousands, and
// returns any other text as it is.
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
