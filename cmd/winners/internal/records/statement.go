package records

import (
	"errors"

	"github.com/winners/winners/cmd/winners/internal/number"
)

var errUnlabeledRow = errors.New(`this line looks like a question, but is not labeled as an input; put "Input:" before it, or remove it`)

// A statement extracts the sample inputs from a problem statement.
type statement struct {
	*parser
	lines *queue
	isRow func(text string) bool

	section string // The last standalone label, which applies until the next label.
	hasText bool   // The current section has had a non-blank line.
	midLine bool   // The last fragment was input, and more of its line follows.
}

// next returns the next line of input. A row without a label is returned with
// its err set.
func (s *statement) next() (line, error) {
	for s.lines.peek(0) != nil {
		l, reason := s.read()
		if !s.skip(s.lines, 0, reason) {
			s.lines.drop(1)
			return l, nil
		}
	}
	return line{}, s.lines.err
}

// read returns the first line of the queue without its label, and the reason to
// skip it, if any.
func (s *statement) read() (line, skipReason) {
	l := *s.lines.peek(0)
	label, rest := cutStatementLabel(s.lines, 0, s.isRow)
	if !s.midLine && isOnlyTags(l.text) {
		return l, reasonMarkup
	}
	if label != "" && rest == "" {
		s.section = label
		s.hasText = false
		return l, reasonMarkup
	}
	isBlank := number.Trim(rest) == ""
	// A blank line ends the sample output, so a question may follow it.
	endsAnswers := isBlank && s.section == outputLabel && s.hasText
	if label != "" || endsAnswers {
		s.section = ""
	}
	if !isBlank {
		s.hasText = true
	}
	switch {
	case label == inputLabel, s.section == inputLabel, s.midLine:
		l.text = rest
		s.midLine = l.continues
		return l, notSkipped
	case s.section == "" && label == "" && s.isRow(l.text) && !s.hasOtherLabel(l.text):
		l.err = errUnlabeledRow
		return l, notSkipped
	case label == outputLabel:
		return l, reasonOutput
	case isBlank:
		return l, reasonBlank
	default:
		return l, reasonProse
	}
}
