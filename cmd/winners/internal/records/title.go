package records

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file handles the lines above a file's first row. Each one is either
// skipped as a title, left to be reported as an invalid row, or rejected
// because it could be a header or a misplaced row. The caller can refine what
// counts as a title with [Syntax.IsTitle].

// skipAboveHeader skips the lines above a header as titles. It returns an error
// if one of them looks like a row.
func (r *Reader) skipAboveHeader(header candidate) error {
	if l := r.rowAbove(header); l != nil {
		return Errorf(l.number, "%s looks like a row, but comes before the header; move it below the header, or remove it",
			number.Quote(l.text))
	}
	r.skipTitles(header.index, reasonTitle)
	return nil
}

// skipHeaderlessTitle skips the first line of a file without a header, if it is
// a title. row is the index of the first valid row, and separator is that row's
// separator.
func (r *Reader) skipHeaderlessTitle(row int, separator string) {
	at := r.firstUnskipped(row)
	if at < 0 {
		return
	}
	text := r.lines.ahead[at].text
	isLabeled := r.format.separator != "" && r.format.hasFieldValue(text)
	if !isLabeled && isTitle(text, separator) {
		r.skipTitles(at+1, reasonHeaderlessTitle)
		r.HasTitle = true
	}
}

// skipTitles skips the first n lines of the queue. It uses the given reason for
// the lines that would not be skipped anyway.
func (r *Reader) skipTitles(n int, reason skipReason) {
	for range n {
		text := r.lines.peek(0).text
		if IsEmptyRow(text) {
			r.skip(r.lines, 0, reasonBlank)
		} else {
			r.skip(r.lines, 0, cmp.Or(r.skipReasonOf(text, false), reason))
		}
	}
}

// isFiller reports whether a line above the rows is blank or otherwise skipped,
// and so is neither a title nor a row.
func (r *Reader) isFiller(text string) bool { return r.isSkipped(text) || IsEmptyRow(text) }

// rowAbove returns the first line above header that looks like one of its rows, or nil.
func (r *Reader) rowAbove(header candidate) *line {
	for i := range header.index {
		l := *r.lines.peek(i)
		if r.isFiller(l.text) {
			continue
		}
		if !r.AnyText && endsInRow(l.text) {
			return &l
		}
		record := r.parseSingleLine(header.rowFormat, l.text)
		if !r.looksLikeRow(record) {
			continue
		}
		cell, _ := record.Cell(record.Spans[0].From)
		if r.IsTitle == nil || !r.IsTitle(cell, r.isFiller(r.lines.peek(i+1).text)) {
			return &l
		}
	}
	return nil
}

// checkAbove returns an error if a line above the first row may be a header
// with unknown names, or names the fields in a different order. separator and
// width describe the first row.
func (r *Reader) checkAbove(row int, separator string, width int) error {
	inOrder, outOfOrder := orderPatterns(r.Fields)
	isUnbracketedList := r.Lists && !hasCloseBracket(r.lines.ahead[row].text)
	for i, l := range r.lines.ahead[:row] {
		isComment := r.isComment(l.text)
		if r.isSkipped(l.text) && !isComment {
			continue
		}
		header := r.headerAt(r.lines, i)
		if outOfOrder.MatchString(l.text) || header != nil && !header.isInOrder() {
			return Errorf(l.number, "this line suggests a column order other than %s, but is not a header that matches the rows; "+
				"make it a valid header, or remove it", r.format.fieldNames())
		}
		cells := cellsAbove(l.text, separator)
		mayBeHeader := width > 1 && len(cells) > 1 && (areColumnNames(cells) || !startsLikeData(unbracket(l.text)))
		if isComment { // Programs such as NumPy write their header as a comment.
			isTabular := isDelimited(l.text, separator) || isUnbracketedList && startsWithID(commentText(l.text))
			mayBeHeader = mayBeHeader && isTabular && !inOrder.MatchString(l.text) && !r.isFreeFormRow(commentText(l.text))
		}
		if mayBeHeader {
			return r.errUnknownHeader(i, cells)
		}
	}
	return nil
}

// cellsAbove splits a line above the rows by the rows' separator. If that
// produces only one cell, it looks for column names between any other separator
// except a space.
func cellsAbove(text, separator string) []string {
	text = unbracket(text)
	cells := splitter{separator: separator}.cells(text)
	if own := splittersOf(text)[0]; len(cells) == 1 && !own.isSpaced() && areColumnNames(own.cells(text)) {
		return own.cells(text)
	}
	return cells
}

// isUnknownHeader reports whether the first line of a file without any valid
// row may be a header that lacks a field. For a list, the column names may be
// numbers, as in pandas's ",0,1,2".
func (r *Reader) isUnknownHeader(text string, cells []string) bool {
	areNames := areColumnNames(cells) || r.Lists && !startsLikeData(unbracket(text))
	return !splittersOf(text)[0].isSpaced() && len(cells) > 1 && areNames && r.newRowFormat(cells, splitter{}).missing != nil
}

func startsWithID(text string) bool { return strings.HasPrefix(number.Key(text), "id ") }

// errUnknownHeader returns the error for a line with several cells that is
// above rows without a header.
func (r *Reader) errUnknownHeader(i int, cells []string) error {
	l := r.lines.ahead[i]
	problem := number.Quote(l.text) + " could be either a title or a header"
	if rf := r.newRowFormat(cells, splitter{}); rf.missing != nil {
		if rf.Extra >= 0 && rf.missing.First.Matches(cells[rf.Extra]) {
			return Errorf(l.number, "column %s cannot contain both %s and the submitted answers; pass a different column to --expect",
				number.Quote(cells[rf.Extra]), rf.missing.Name)
		}
		problem = "the header has no column " + rf.describeMissing(r.suggestAt(i))
		if rf.missing.Explicit && areColumnNames(cells) {
			return Errorf(l.number, "%s (the header is %s)", problem, number.Quote(l.text))
		}
	}
	fix := "if this line is a title, start it with # or add a header below it"
	if own := splittersOf(l.text)[0]; r.isComment(l.text) || isDelimited(l.text, own.separator) {
		// As a comment, it would still look like a header.
		fix = "if this line is a title, remove it or add a header below it"
	}
	if isNumber(cells[len(cells)-1]) || strings.Contains(l.text, ": ") && strings.ContainsFunc(l.text, unicode.IsDigit) {
		fix += "; if it is a row, keep only its values or write it as JSON with double quotes"
	}
	return Errorf(l.number, "%s; %s", problem, fix)
}

// orderPatterns returns two patterns for the names of the fields. inOrder
// matches all the names in sequence, as in "n,k". outOfOrder matches any two of
// them in reverse, as in "k n" or "k/n". If there is only one field, neither
// pattern matches anything.
func orderPatterns(fields []Field) (inOrder, outOfOrder *regexp.Regexp) {
	const between, nothing = `[ \t]*[ \t,;|/][ \t]*`, `[^\s\S]`
	var names []string
	forwards, backwards := nothing, nothing
	for _, field := range fields {
		for _, earlier := range names {
			backwards += "|" + field.Name + between + earlier
		}
		if !field.Fallback {
			names = append(names, field.Name)
		}
	}
	if len(names) > 1 {
		forwards = strings.Join(names, between)
	}
	return regexp.MustCompile(`(?i)\b(?:` + forwards + `)\b`), regexp.MustCompile(`(?i)\b(?:` + backwards + `)\b`)
}

// isInOrder reports whether the header has the fields in their default order.
func (h *Header) isInOrder() bool {
	return slices.IsSortedFunc(h.Spans, func(a, b Span) int { return a.From - b.From })
}

// startsLikeData reports whether a line appears to be meant as a row, even if
// it is not a valid one.
func startsLikeData(text string) bool {
	text = number.Trim(text)
	switch {
	case number.HasNumericPrefix(text), number.StartsWithAny(text, number.OpenBrackets), isErrorCell(text):
		return true
	default:
		return strings.Contains(text, "=") || text == `""`
	}
}

// isTitle reports whether a first line consists mostly of words. It may contain
// a number, as "Week 3" does, unless that makes it look like a row with a typo.
func isTitle(text, separator string) bool {
	if startsLikeData(text) || endsInRow(text) {
		return false
	}
	cells := Words(text)
	// For example, "warm up game 4 9".
	endsInNumbers := len(cells) > 2 && areNumbers(cells[len(cells)-2:])
	isAmount := !strings.ContainsFunc(text, unicode.IsLetter) || len(cells) == 1 && strings.ContainsFunc(text, isCurrency)
	if endsInNumbers || isAmount && strings.ContainsFunc(text, unicode.IsDigit) {
		return false
	}
	words := len(slices.DeleteFunc(slices.Clone(cells), isNumber))
	if words == 1 && len(cells) == 2 {
		return !strings.Contains(text, separator)
	}
	return 2*words > len(cells)
}

// endsInRow reports whether a line ends in a colon, a space and several
// numbers, as "Warm up: 4 9" does.
func endsInRow(text string) bool {
	at := strings.LastIndex(text, ": ")
	if at < 0 {
		return false
	}
	row := unbracket(text[at+1:])
	cells := Words(row)
	return len(cells) > 1 && areNumbers(cells)
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }
