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
	results      []func(*A) []byte // The cells that a claim is for.
	verdicts     question.Verdicts
	unrecognized string // The first claim that should have been a verdict, and was none.
	nonCanonical string // The first that was the right number, written in another way.
}

func newChecker[A any](view output.View[A], options *CheckOptions) checker[A] {
	c := checker[A]{verdicts: options.Verdicts}
	for _, name := range options.Results {
		column, _ := view.Find(name)
		c.results = append(c.results, column.Formatter())
	}
	if c.results == nil {
		c.results = append(c.results, view.Answer.Formatter())
	}
	return c
}

// notes returns what the user should know about the claims so far.
func (c *checker[A]) notes() (notes []string) {
	if c.unrecognized != "" {
		notes = append(notes, fmt.Sprintf("note: the submitted answer %s was not recognized as true or false; "+
			"use --verdicts WIN,LOSS to specify the words for a win and a loss",
			number.Quote(c.unrecognized)))
	}
	if c.nonCanonical != "" {
		notes = append(notes, fmt.Sprintf("note: the submitted answer %s is correct, but a judge that compares text would reject it",
			number.Quote(c.nonCanonical)))
	}
	return notes
}

// isCorrect reports whether a claim agrees with every result that is checked, in order.
func (c *checker[A]) isCorrect(s question.Submission, answer *A) bool {
	if len(c.results) == 1 {
		return c.matches(s, c.results[0](answer))
	}
	values := records.Words(strings.Trim(trimCasePrefix(s.Text), number.OpenBrackets+number.CloseBrackets))
	if len(values) != len(c.results) {
		return false
	}
	for i, result := range c.results {
		if !c.matches(question.Submission{Text: values[i]}, result(answer)) {
			return false
		}
	}
	return true
}

// matches reports whether a claim says the same as a cell of a result.
func (c *checker[A]) matches(s question.Submission, cell []byte) bool {
	if s.Text == string(cell) && c.verdicts.Win == "" { // Nearly every row.
		return s.Text != ""
	}
	text, want := trimCasePrefix(s.Text), string(cell)
	if strings.HasPrefix(text, "'-") { // The mark guards a spreadsheet.
		text = text[1:]
	}
	switch {
	case text == "" || want == "":
		return false
	case want == "true" || want == "false":
		wins, ok := c.verdicts.Parse(text)
		if !ok && c.unrecognized == "" {
			c.unrecognized = text
		}
		return ok && strconv.FormatBool(wins) == want
	case want[0] == '[':
		var submitted, answer number.List
		submitted.AddLine(strings.TrimSuffix(strings.TrimPrefix(arrows.Replace(text), "<"), ">"), number.Standard)
		answer.AddLine(want, number.JSON)
		return submitted.Finish() == nil && slices.Equal(submitted.Values(), answer.Values())
	}
	if submitted, err := s.Notation.ParseInt("", text); err == nil {
		isCorrect := strconv.FormatInt(submitted, 10) == want
		if isCorrect && text != want && c.nonCanonical == "" {
			c.nonCanonical = s.Text
		}
		return isCorrect
	}
	return strings.EqualFold(text, want)
}

// trimCasePrefix returns a claim less the Case 1: or Case #1: that judges write before it.
func trimCasePrefix(text string) string {
	label, answer, found := strings.Cut(text, ":")
	if found && strings.TrimRight(number.Key(label), " #0123456789") == "case" {
		return number.Trim(answer)
	}
	return number.Trim(text)
}
