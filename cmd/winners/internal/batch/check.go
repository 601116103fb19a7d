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

// arrows converts the arrows in an elimination order, such as 2 -> 4 -> 1, to commas.
var arrows = strings.NewReplacer("->", ",", "→", ",")

// A checker compares submitted answers with the correct results.
type checker[A any] struct {
	results      []func(*A) []byte // One function to format each result that is checked.
	verdicts     question.Verdicts
	unrecognized string // The first submission that was not recognized as a verdict.
	nonCanonical string // The first that was the correct number in an unusual form.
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

// notes returns the notes to print about the submissions that have been checked.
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

// isCorrect reports whether a submission matches all the checked results, in order.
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

// matches reports whether a submission has the same value as a formatted result.
func (c *checker[A]) matches(s question.Submission, cell []byte) bool {
	if s.Text == string(cell) && c.verdicts.Win == "" { // Fast path.
		return s.Text != ""
	}
	text, want := trimCasePrefix(s.Text), string(cell)
	if strings.HasPrefix(text, "'-") { // The apostrophe is a spreadsheet's formula escape.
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

// trimCasePrefix removes the "Case 1:" or "Case #1:" that some judges require
// before an answer.
func trimCasePrefix(text string) string {
	label, answer, found := strings.Cut(text, ":")
	if found && strings.TrimRight(number.Key(label), " #0123456789") == "case" {
		return number.Trim(answer)
	}
	return number.Trim(text)
}
