package records

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// This file builds the --field flags that error messages suggest. They only
// appear in messages, and never affect how a file is read.

// FieldFlags returns a --field flag for each of the first few columns, joined by "or".
func (h *Header) FieldFlags(field string, columns ...int) string {
	const maxFlags = 3
	var flags []string
	for _, i := range columns[:min(len(columns), maxFlags)] {
		name, _ := h.reference(i)
		flags = append(flags, "--field "+field+"="+number.ShellQuote(name))
	}
	return strings.Join(flags, " or ")
}

// OverflowFlag returns a --field flag that extends the first field over the
// unnamed columns after it. The result is cached, because every row of a file
// may need it.
func (h *Header) OverflowFlag() string {
	if h.overflowFlag == "" {
		span := h.Spans[0]
		last := span.From
		for last+1 < len(h.Names) && IsUnnamed(h.Names[last+1]) {
			last++
		}
		h.overflowFlag = h.rangeFlag(span.Name, span.From, last)
	}
	return h.overflowFlag
}

// IsUnnamed reports whether a column name is empty, a number, or the
// placeholder that pandas writes.
func IsUnnamed(name string) bool {
	name = number.Trim(name)
	return name == "" || number.HasNumericPrefix(name) || strings.HasPrefix(name, "Unnamed: ")
}

// rangeFlag returns a --field flag for the columns from first to last.
func (h *Header) rangeFlag(field string, first, last int) string {
	if first == last {
		return h.FieldFlags(field, first)
	}
	from, _ := h.reference(first)
	to, isName := h.reference(last)
	if !isName && last == len(h.Names)-1 {
		to = "" // An open range also covers rows that are longer than this one.
	}
	return "--field " + field + "=" + number.ShellQuote(from+".."+to)
}

// reference returns a column's name if --field would read it back correctly,
// and otherwise its position.
func (h *Header) reference(i int) (text string, isName bool) {
	position := strconv.Itoa(i + 1)
	if i >= len(h.Names) {
		return position, false
	}
	name := number.Trim(h.Names[i])
	matches := Column{Names: []string{number.Key(name)}}.Matches
	isUnique := !slices.ContainsFunc(h.Names[:i], matches) && !slices.ContainsFunc(h.Names[i+1:], matches)
	isPrintedAsIs := number.Quote(name) == `"`+name+`"`
	looksLikeSyntax := strings.Contains(name+".", "..") || strings.HasPrefix(name, ".") || strings.Contains(name, "=")
	if IsUnnamed(name) || !isUnique || !isPrintedAsIs || looksLikeSyntax {
		return position, false
	}
	return name, true
}

// suggestAt returns advice with a likely --field flag for the field that line i
// lacks, treating that line as a header. It returns "" if there is none. It
// looks only at lines that have already been read.
func (r *Reader) suggestAt(i int) string {
	text := unbracket(r.lines.ahead[i].text)
	isComment := r.isComment(text)
	if isComment {
		text = commentText(text)
	}
	s := splittersOf(text)[0]
	var row []string
	below := r.lines.ahead[i+1:]
	if at := slices.IndexFunc(below, func(l line) bool { return !r.isSkipped(l.text) }); at >= 0 {
		row = s.cells(unbracket(below[at].text))
	}
	if s.isSpaced() && hasWideGap(text) {
		s.separator = wideGap
	}
	names := s.cells(text)
	switch {
	case s.separator == " " && (!r.Lists || !endInSeries(names)):
		return "" // Ordinary words are more likely to be a title.
	case s.isSpaced() && len(row) != len(names), areColumnNames(names) && len(row) > len(names), !r.Lists && !areColumnNames(names):
		return "" // The line does not describe the columns of the row.
	case isComment && s.isSpaced():
		for i := 1; i < len(names); i++ {
			names[i] = strconv.Itoa(i + 1) // The reader will skip this line, so only positions work.
		}
	}
	return r.suggest(r.newRowFormat(names, s), row)
}

// suggest returns advice with a likely --field flag for the field that a header
// lacks, or "" if there is none. row is a sample row, and may be nil.
func (s *Syntax) suggest(rf *rowFormat, row []string) string {
	if rf.missing == nil || !rf.missing.HasFlag || rf.missing.Explicit {
		return ""
	}
	var columns []int
	for i, name := range rf.Names {
		cell := ""
		if i < len(row) {
			cell = row[i]
		}
		if rf.SpanAt(i) == nil && i != rf.Extra && s.mayContainField(name, cell) {
			columns = append(columns, i)
		}
	}
	switch {
	case columns == nil:
		return ""
	case s.Lists:
		first, last := listColumns(rf.Names, row, columns)
		return "specify which columns to read, for example " + rf.rangeFlag(rf.missing.Name, first, last)
	default:
		return "add it, or specify which column to read, for example " + rf.FieldFlags(rf.missing.Name, columns...)
	}
}

// mayContainField reports whether a column is worth suggesting, given its name
// and a sample cell.
func (s *Syntax) mayContainField(name, cell string) bool {
	if s.AnyText {
		return !number.HasNumericPrefix(cell)
	}
	name = NormalizeName(name)
	isSummary := s.Lists && slices.Contains([]string{"total", "sum", "average", "mean"}, name)
	return name != "" && !namesLabelColumn(name) && !isSummary && (isEmpty(cell) || s.HasNumber(cell))
}

// listColumns returns the range of candidate columns that is most likely to
// contain a list. It prefers a cell with a whole list in it, then adjacent
// names that differ only in their digits, and then any adjacent columns.
func listColumns(names, row []string, candidates []int) (first, last int) {
	for _, i := range candidates {
		if i < len(row) && !isEmpty(row[i]) && !number.IsNumeric(strings.Trim(row[i], `"`)) {
			return i, i
		}
	}
	first, last = longestRun(candidates, func(i int) bool { return stem(names[i]) == stem(names[i-1]) })
	if first == last {
		return longestRun(candidates, func(int) bool { return true })
	}
	return first, last
}

// stem returns a column name without its digits.
func stem(name string) string { return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "") }

// endInSeries reports whether the last two names differ only in their digits,
// as s1 and s2 do.
func endInSeries(names []string) bool {
	last := len(names) - 1
	return last > 0 && stem(names[last]) == stem(names[last-1])
}

// longestRun returns the longest run of adjacent columns in which continues is
// true for all but the first.
func longestRun(columns []int, continues func(column int) bool) (first, last int) {
	start := columns[0]
	first, last = start, start
	for at, column := range columns[1:] {
		if column != columns[at]+1 || !continues(column) {
			start = column
		}
		if column-start > last-first {
			first, last = start, column
		}
	}
	return first, last
}
