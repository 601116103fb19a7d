package number

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/winners/winners/solve"
)

// ParseRange reads A..B, or one number, where 1 ≤ A ≤ B. Its error calls it name.
func ParseRange(name, text string) (solve.Range, error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		value, err := Positive(name, text)
		if at := strings.IndexAny(text, "-:"); errors.Is(err, errNotNumber) && at > 0 && Is(text[:at]) && Is(text[at+1:]) {
			err = describe(name, text, fmt.Errorf("write a range as %s", Quote(text[:at]+".."+text[at+1:])))
		}
		return solve.Range{From: value, To: value}, err
	}
	if strings.HasPrefix(to, ".") {
		return solve.Range{}, describe(name, text, errors.New("write a range with two dots, as in 1..500"))
	}
	var r solve.Range
	var err error
	if r.From, err = Positive("the start of "+name, from); err != nil {
		return r, err
	}
	if r.To, err = Positive("the end of "+name, to); err != nil {
		return r, err
	}
	if r.From > r.To {
		return r, describe(name, text, errors.New("a range must not run backwards"))
	}
	return r, nil
}

// ParseOpenRange is ParseRange, but also reads A.. as a range that ends at 2^63-1.
func ParseOpenRange(name, text string) (solve.Range, error) {
	from, isOpen := strings.CutSuffix(Trim(text), "..")
	if !isOpen {
		return ParseRange(name, text)
	}
	start, err := Positive("the start of "+name, from)
	return solve.Range{From: start, To: math.MaxInt64}, err
}
