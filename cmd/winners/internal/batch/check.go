package batch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// arrows may stand between the seats of an order.
var arrows = strings.NewReplacer("->", ",", "→", ",")

// A checker compares claims with results.
type checker[A any] struct {
	results  []func(*A) []byte // The cells that a claim is for.
	verdicts question.Verdicts
	unread   string // The first claim that should have been a verdict, and was none.
	unusual  string // The first that was the right number, written in another way.
}

func newChecker[A any](view output.View[A], claims *Claims) checker[A] {
	k := checker[A]{verdicts: claims.Verdicts}
	for _, name := range claims.Results {
		column, _ := view.Find(name)
		k.results = append(k.results, column.Formatter())
	}
	if k.results == nil {
		k.results = append(k.results, view.Answer.Formatter())
	}
	return k
}

// notes returns what the user should know about the claims so far.
func (k *checker[A]) notes() (notes []string) {
	if k.unread != "" {
		notes = append(notes, fmt.Sprintf("note: the submitted answer %s was not recognized as true or false; "+
			"use --verdicts WIN,LOSS to specify the words for a win and a loss",
			number.Quote(k.unread)))
	}
	if k.unusual != "" {
		notes = append(notes, fmt.Sprintf("note: the submitted answer %s is correct, but a judge that compares text would reject it",
			number.Quote(k.unusual)))
	}
	return notes
}

// isRight reports whether a claim agrees with every result that is checked, in order.
func (k *checker[A]) isRight(c question.Claim, answer *A) bool {
	if len(k.results) == 1 {
		return k.agrees(c, k.results[0](answer))
	}
	values := records.Words(strings.Trim(withoutCase(c.Text), number.OpenBrackets+number.CloseBrackets))
	if len(values) != len(k.results) {
		return false
	}
	for i, result := range k.results {
		if !k.agrees(question.Claim{Text: values[i]}, result(answer)) {
			return false
		}
	}
	return true
}

// agrees reports whether a claim says the same as a cell of a result.
func (k *checker[A]) agrees(c question.Claim, cell []byte) bool {
	if c.Text == string(cell) && k.verdicts.Win == "" { // Nearly every row.
		return c.Text != ""
	}
	text, want := withoutCase(c.Text), string(cell)
	if strings.HasPrefix(text, "'-") { // The mark guards a spreadsheet.
		text = text[1:]
	}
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
		claimed.AddLine(strings.TrimSuffix(strings.TrimPrefix(arrows.Replace(text), "<"), ">"), number.Standard)
		answer.AddLine(want, number.JSON)
		return claimed.Finish() == nil && slices.Equal(claimed.Values(), answer.Values())
	}
	if claimed, err := c.Notation.ParseInt("", text); err == nil {
		isRight := strconv.FormatInt(claimed, 10) == want
		if isRight && text != want && k.unusual == "" {
			k.unusual = c.Text
		}
		return isRight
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
