package records

import (
	"errors"

	"github.com/winners/winners/cmd/winners/internal/number"
)

var errStray = errors.New("this looks like a question, but is in the prose of a page; put Input: before it, or remove it")

// A page gives the lines of a problem's page that are input.
type page struct {
	lines      *queue
	isRow      func(text string) bool
	mayBeProse func(row string) bool
	notef      func(format string, args ...any)

	under     string // A label that stood alone, and so holds the lines down to the next.
	hasText   bool   // Some of those lines are not blank.
	midLine   bool   // The last piece was input, and its line goes on.
	saidProse bool
}

// next returns the next line that is input, or a stray row.
func (p *page) next() (line, error) {
	for p.lines.peek(0) != nil {
		l := *p.lines.peek(0)
		label, rest := cutPageLabel(p.lines, 0, p.isRow)
		p.lines.drop(1)
		if !p.midLine && isOnlyTags(l.text) {
			continue
		}
		if label != "" && rest == "" {
			p.under = label
			p.hasText = false
			continue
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
			return l, nil
		case p.under == "" && label == "" && p.isRow(l.text) && !p.mayBeProse(l.text):
			l.err = errStray
			return l, nil
		case !p.saidProse && label != outputLabel && !isBlank:
			p.saidProse = true
			p.notef("this is a problem's page, so only its inputs are read; skipped the prose from line %d", l.number)
		}
	}
	return line{}, p.lines.err
}
