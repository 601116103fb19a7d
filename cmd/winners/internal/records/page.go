package records

import (
	"errors"

	"github.com/winners/winners/cmd/winners/internal/number"
)

var errStray = errors.New(`this line looks like a question, but is not labeled as an input; put "Input:" before it, or remove it`)

// A page gives the lines of a problem's page that are input.
type page struct {
	*parser
	lines *queue
	isRow func(text string) bool

	under   string // A label that stood alone, and so holds the lines down to the next.
	hasText bool   // Some of those lines are not blank.
	midLine bool   // The last piece was input, and its line goes on.
}

// next returns the next line that is input, or a stray row.
func (p *page) next() (line, error) {
	for p.lines.peek(0) != nil {
		l, why := p.read()
		if !p.skip(p.lines, 0, why) {
			p.lines.drop(1)
			return l, nil
		}
	}
	return line{}, p.lines.err
}

// read returns the first line of the queue without its label, or why it is skipped.
func (p *page) read() (line, reason) {
	l := *p.lines.peek(0)
	label, rest := cutPageLabel(p.lines, 0, p.isRow)
	if !p.midLine && isOnlyTags(l.text) {
		return l, asMarkup
	}
	if label != "" && rest == "" {
		p.under = label
		p.hasText = false
		return l, asMarkup
	}
	isBlank := number.Trim(rest) == ""
	endsAnswers := isBlank && p.under == outputLabel && p.hasText // A question may follow them.
	if label != "" || endsAnswers {
		p.under = ""
	}
	if !isBlank {
		p.hasText = true
	}
	switch {
	case label == inputLabel, p.under == inputLabel, p.midLine:
		l.text = rest
		p.midLine = l.goesOn
		return l, noReason
	case p.under == "" && label == "" && p.isRow(l.text) && !p.hasOtherLabel(l.text):
		l.err = errStray
		return l, noReason
	case label == outputLabel:
		return l, asOutput
	case isBlank:
		return l, asBlank
	default:
		return l, asProse
	}
}
