package records

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file decides what becomes of the lines above a file's rows. Each is skipped as a title, left to
// be reported as a bad row, or refused since it may be a header or a row. The caller's [Syntax] says
// what a title may be in its kind of file.

// skipAboveHeader skips the lines above a header. They are titles, unless one looks like a row.
func (r *Reader) skipAboveHeader(header candidate) error {
	if l := r.rowAbove(header); l != nil {
		return Errorf(l.number, "%s looks like a row, but stands above the header; move it below, or remove it",
			number.Quote(l.text))
	}
	r.skipTitles(header.index, asTitle)
	return nil
}

// skipLoneTitle skips the first line of a file with no header, if it is a title. The first valid row is at
// a line of the queue, and has the given separator.
func (r *Reader) skipLoneTitle(row int, separator string) {
	at := r.firstUnskipped(row)
	if at < 0 {
		return
	}
	text := r.lines.ahead[at].text
	isLabelled := r.table.separator != "" && r.table.holdsValue(text)
	if !isLabelled && isTitle(text, separator) {
		r.skipTitles(at+1, asLoneTitle)
		r.HasTitle = true
	}
}

// skipTitles skips the first n lines of the queue. Those with no other reason are titles.
func (r *Reader) skipTitles(n int, why reason) {
	for range n {
		text := r.lines.peek(0).text
		if IsEmptyRow(text) {
			r.skip(r.lines, 0, asBlank)
		} else {
			r.skip(r.lines, 0, cmp.Or(r.whySkipped(text, false), why))
		}
	}
}

// isFiller reports whether a line at the top is neither a title nor a row.
func (r *Reader) isFiller(text string) bool { return r.isSkipped(text) || IsEmptyRow(text) }

// rowAbove returns the first line above a header that looks like one of its rows, or nil.
func (r *Reader) rowAbove(header candidate) *line {
	for i := range header.index {
		l := *r.lines.peek(i)
		if r.isFiller(l.text) {
			continue
		}
		if !r.AnyText && endsInRow(l.text) {
			return &l
		}
		record := r.lineAlone(header.table, l.text)
		if !r.isLikeRow(record) {
			continue
		}
		cell, _ := record.Cell(record.Places[0].From)
		if r.IsTitle == nil || !r.IsTitle(cell, r.isFiller(r.lines.peek(i+1).text)) {
			return &l
		}
	}
	return nil
}

// checkAbove refuses any line above the first row that may be a header of other names, or of another order.
func (r *Reader) checkAbove(row int, separator string, width int) error {
	inOrder, outOfOrder := orderPatterns(r.Fields)
	for i, l := range r.lines.ahead[:row] {
		isComment := r.isComment(l.text)
		if r.isSkipped(l.text) && !isComment {
			continue
		}
		title := r.newTitle(r.lines, i, separator, width)
		title.RowIsBare = !hasCloser(r.lines.ahead[row].text)
		if isComment && (inOrder.MatchString(l.text) || r.isTypedRow(commentText(l.text))) {
			title.IsRemark = true
		}
		if err := r.CheckTitle(title); err != nil && width > 1 {
			return &Error{l.number, err}
		}
		header := r.headerAt(r.lines, i)
		if outOfOrder.MatchString(l.text) || header != nil && !header.isInOrder() {
			return Errorf(l.number, "this names the fields in another order than %s, but is no header that the rows fit; "+
				"make it one, or remove it", r.table.fieldNames())
		}
	}
	return nil
}

// A Title is a line above the rows of a file in which no header was found. It may have been meant for one.
type Title struct {
	Text      string   // Less a comment's mark, or brackets around it.
	Cells     []string // As the first row's separator splits it.
	Separator string
	RowWidth  int   // The number of cells in that row, or 0 if no row is valid.
	Lack      error // Which field it does not name, and what to do; or nil.

	NamesField bool // Some cell does.
	IsRemark   bool // It is a comment that is prose, a row, or the fields in their order.
	IsSetApart bool // The line below it is blank.
	RowIsBare  bool // The first row has no brackets.
}

// IsWords reports whether the title holds a letter, and no cell with = or a number.
func (t Title) IsWords() bool { return areHeadings(t.Cells) }

// StartsLikeData reports whether the title starts as a row does.
func (t Title) StartsLikeData() bool { return startsLikeData(t.Text) }

// FitsRow reports whether the title could head the row. If spaces split it, it must have a heading for each cell.
func (t Title) FitsRow() bool {
	if t.Separator != " " || len(t.Cells) == t.RowWidth {
		return true
	}
	return len(splitter{separator: wideGap}.cells(t.Text)) == t.RowWidth
}

// newTitle returns what a line of a queue says, if some separator splits it. The first valid row has
// some number of cells, or 0 if there is none.
func (p *parser) newTitle(q *queue, i int, separator string, rowWidth int) Title {
	text := q.peek(i).text
	title := Title{Separator: separator, RowWidth: rowWidth, IsSetApart: q.peek(i+1) != nil && IsEmptyRow(q.peek(i+1).text)}
	title.Text = unbracket(text)
	title.Cells = splitter{separator: separator}.cells(title.Text)
	if p.isComment(text) {
		title.Text = commentText(text)
		title.IsRemark = !splitsComment(text, separator)
	}
	t := p.newTable(title.Cells, splitter{})
	title.NamesField = t.Places != nil
	if t.missing != nil {
		title.Lack = fmt.Errorf("the header has no column %s; %s", t.lack(), title.otherwise())
	}
	return title
}

// otherwise says what to do if the line is no header. With a digit in it, it may be data.
func (t Title) otherwise() string {
	const asRow = "if it is a row, give only its values, or write it as JSON with double quotes"
	switch {
	case !strings.ContainsFunc(t.Text, unicode.IsDigit):
		return "if it is no header, remove it"
	case t.RowWidth == 0:
		return asRow
	default:
		return asRow + "; if it is a title, remove it"
	}
}

// orderPatterns returns a pattern for the names of some fields side by side, as in n,k; and one for any
// two of them the other way round, as in k n or k/n. With one field, neither matches anything.
func orderPatterns(fields []Field) (inOrder, outOfOrder *regexp.Regexp) {
	const between, nothing = `[ \t]*[ \t,;|/][ \t]*`, `[^\s\S]`
	var names []string
	forwards, backwards := nothing, nothing
	for _, field := range fields {
		for _, earlier := range names {
			backwards += "|" + field.Name + between + earlier
		}
		if !field.Spare {
			names = append(names, field.Name)
		}
	}
	if len(names) > 1 {
		forwards = strings.Join(names, between)
	}
	return regexp.MustCompile(`(?i)\b(?:` + forwards + `)\b`), regexp.MustCompile(`(?i)\b(?:` + backwards + `)\b`)
}

// isInOrder reports whether the fields of a header stand as they would with no header.
func (h *Header) isInOrder() bool {
	return slices.IsSortedFunc(h.Places, func(a, b Place) int { return a.From - b.From })
}

// startsLikeData reports whether a line that is no valid row was still meant for one.
func startsLikeData(text string) bool {
	text = number.Trim(text)
	switch {
	case number.Starts(text), number.StartsWithAny(text, number.Openers), isErrorCell(text):
		return true
	default:
		return strings.Contains(text, "=") || text == `""`
	}
}

// isTitle reports whether a first line is words. It may hold a number, as Week 3 does, unless it
// could then be one of the rows with a slip in it.
func isTitle(text, separator string) bool {
	if startsLikeData(text) || endsInRow(text) {
		return false
	}
	cells := Words(text)
	words := len(slices.DeleteFunc(slices.Clone(cells), isNumber))
	if words == 1 && len(cells) == 2 {
		return !strings.Contains(text, separator)
	}
	return 2*words > len(cells)
}

// endsInRow reports whether a line ends in a colon, a space and several numbers, as "Warm up: 4 9" does.
func endsInRow(text string) bool {
	at := strings.LastIndex(text, ": ")
	if at < 0 {
		return false
	}
	row := unbracket(text[at+1:])
	cells := Words(row)
	return len(cells) > 1 && areNumbers(cells)
}
