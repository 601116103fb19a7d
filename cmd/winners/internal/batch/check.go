package batch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
)

// arrows may stand between the seats of an order.
var arrows = strings.NewReplacer("->", ",", "→", ",")

// A checker compares claims with results.
type checker struct {
	verdicts question.Verdicts
	unread   string // The first claim that should have been a verdict, and was none.
}

// agrees reports whether a claim says the same as a cell of a result.
func (k *checker) agrees(c question.Claim, cell []byte) bool {
	if c.Text == string(cell) && k.verdicts.Win == "" { // Nearly every row.
		return c.Text != ""
	}
	text, want := withoutCase(c.Text), string(cell)
	switch {
	case text == "" || want == "":
		return false
	case want == "true" || want == "false":
		wins, ok := k.verdicts.Read(text)
		if !ok && k.unread == "" {
			k.unread = text
		}
		return ok && strconv.FormatBool(wins) == want
	case want[0] == '[':
		var claimed, answer number.List
		claimed.Line(strings.TrimSuffix(strings.TrimPrefix(arrows.Replace(text), "<"), ">"), number.Standard)
		answer.Line(want, number.JSON)
		return claimed.Close() == nil && slices.Equal(claimed.Values(), answer.Values())
	}
	if claimed, err := c.Notation.Int("", text); err == nil {
		return strconv.FormatInt(claimed, 10) == want
	}
	return strings.EqualFold(text, want)
}

// withoutCase returns a claim less the Case 1: or Case #1: that judges write before it.
func withoutCase(text string) string {
	label, answer, found := strings.Cut(text, ":")
	if found && strings.TrimRight(number.Key(label), " #0123456789") == "case" {
		return number.Trim(answer)
	}
	return number.Trim(text)
}
