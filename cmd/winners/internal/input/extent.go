package input

import (
	"errors"
	"strings"
)

// This file finds where a row ends when quotes or brackets carry it over lines.

var errOpenQuote = errors.New("a quote is not closed at the end of its cell")

// quotesEnd returns the end of a row whose quoted cells may hold line breaks. A
// quote that is not properly closed spoils only the line on which it opens.
func (s *source) quotesEnd() (int, error) {
	end := s.lineEnd(0)
	for at := 0; ; {
		offset := strings.IndexByte(s.text[at:end], '"')
		if offset < 0 {
			return end, nil
		}
		open := at + offset
		if at = open + 1; !startsCell(s.text[:open]) {
			continue
		}
		if at = s.afterQuote(open, end); at > end {
			if rest := s.text[at:s.lineEnd(at)]; !endsCell(rest) {
				return end, errOpenQuote
			}
			end = s.lineEnd(at)
		}
		if at < 0 {
			return end, errOpenQuote
		}
	}
}

// afterQuote returns the index after the quote that closes the one at open, whose
// line ends at end; or -1.
func (s *source) afterQuote(open, end int) int {
	limit := max(end, open+pieceBytes) // No cell of several lines is longer.
	for at := open + 1; ; at += 2 {    // Two quotes stand for one.
		if at = s.find('"', at, limit); at >= limit || !s.has(at) {
			return -1
		}
		if !s.has(at+1) || s.text[at+1] != '"' {
			return at + 1
		}
	}
}

func startsCell(before string) bool {
	return before == "" || endsWithAny(before, ",;\t") || strings.HasSuffix(before, "，") ||
		endsWithAny(before, " ") && startsCell(strings.TrimRight(before, " "))
}

func endsCell(after string) bool {
	after = strings.TrimLeft(after, " ")
	return after == "" || startsWithAny(after, ",;\t") || strings.HasPrefix(after, "，")
}

// bracketsEnd returns the end of a row that opens a bracket. It goes on over
// lines that look like its continuation, so that a bracket left open by mistake
// does not swallow the rows after it.
func (s *source) bracketsEnd(opener byte) int {
	var n nesting
	for start := 0; ; {
		end := s.lineEnd(start)
		line := dropComment(s.text[start:end])
		for i := range len(line) {
			n.step(line[i])
		}
		n.step('\n')
		if start = end + 1; n.depth <= 0 || !s.has(start) || s.text[start] == opener {
			return end
		}
		if !endsWithAny(trim(line), openers+",:") && !startsWithAny(s.text[start:], closers+", \t\n") {
			return end
		}
	}
}

// A nesting counts open brackets, outside JSON strings.
type nesting struct {
	depth             int
	inString, escaped bool
}

func (n *nesting) step(c byte) {
	switch {
	case c == '\n':
		n.inString, n.escaped = false, false
	case n.escaped:
		n.escaped = false
	case c == '"':
		n.inString = !n.inString
	case n.inString:
		n.escaped = c == '\\'
	case c == '[', c == '{', c == '(':
		n.depth++
	case c == ']', c == '}', c == ')':
		n.depth--
	}
}
