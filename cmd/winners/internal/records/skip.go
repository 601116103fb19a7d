package records

import (
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A skipReason is the reason why a line does not produce a record. A line is
// never skipped for any other reason.
type skipReason uint8

const (
	notSkipped skipReason = iota // The line is a row, though it may be invalid.

	// These reasons depend only on the text of the line.
	reasonBlank
	reasonComment
	reasonFence
	reasonDivider
	reasonToolMetadata // Excel's "sep=;" or psql's "(2 rows)".
	reasonOutput       // A line such as "Output: 3".

	// These reasons depend on the line's position in the file.
	reasonHeader
	reasonTitle           // A line above the header.
	reasonHeaderlessTitle // The first line of a file without a header.
	reasonMarkup          // A standalone label or HTML in a problem statement.
	reasonProse           // Any other text in a problem statement.
)

// skip removes line i from the queue unless reason is notSkipped, and reports
// whether it did. Every line that does not produce a record must go through
// this method. It logs a note if the line might have been meant as a row.
func (p *parser) skip(q *queue, i int, reason skipReason) bool {
	l := q.peek(i)
	switch reason {
	case notSkipped:
		return false
	case reasonBlank:
		q.sawBlank = true
	case reasonDivider:
		q.sawDivider = true
	case reasonTitle:
		p.Notef("skipped the title %s", number.Quote(l.text))
	case reasonHeaderlessTitle:
		p.Notef("skipped the title %s; there is no header, so each row is read as %s",
			number.Quote(l.text), p.newRowFormat(nil, splitter{}).fieldNames())
	case reasonProse:
		if !q.sawProse {
			p.Notef("this looks like a problem statement, so only its sample inputs are read; skipped other text, starting at line %d", l.number)
		}
		q.sawProse = true
	}
	q.remove(i)
	return true
}

// skipReasonOf returns the reason to skip a line, judging only by its text.
func (s *Syntax) skipReasonOf(text string, amongRows bool) skipReason {
	text = number.Trim(text)
	switch {
	case text == `""` && !s.AnyText:
		// CSV writers use "" to distinguish a missing value from a blank line.
		return notSkipped
	case IsEmptyRow(text) && s.KeepBlanks:
		return notSkipped
	case IsEmptyRow(text):
		return reasonBlank
	case s.isComment(text):
		return reasonComment
	case isFence(text):
		return reasonFence
	case isDivider(text, amongRows && !s.DashDividers):
		return reasonDivider
	case isSeparatorHint(text), isRowCount(text):
		return reasonToolMetadata
	case !s.AnyText && hasLabel(text, outputLabel):
		return reasonOutput
	default:
		return notSkipped
	}
}

// isSkipped reports whether a line above the first row is skipped because of its text.
func (s *Syntax) isSkipped(text string) bool { return s.skipReasonOf(text, false) != notSkipped }

// documentSkipReason returns the reason to skip a line inside a document.
// Strings are quoted there, so a line that starts like a comment is always a
// comment.
func documentSkipReason(text string) skipReason {
	switch {
	case isFence(text):
		return reasonFence
	case isCodeComment(number.Trim(text)):
		return reasonComment
	default:
		return notSkipped
	}
}

// isData reports whether a record is a row, even if its line looks like one
// that would be skipped. In general, it is a row if it fits its header and has
// a number in a field, as "#12,41,3" does under "id,n,k". The exceptions are:
//
//   - If the comment marker is inside a field and directly precedes a number,
//     as in "#7,3" under "n,k", the line is a comment.
//   - A line that starts with an ID such as "#12" and has a number in every
//     field is a row, even if it does not fit the header.
//   - With AnyText, a comment is a row if it is laid out like one, as "# 1,Ann"
//     is under "id,name".
func (p *parser) isData(rf *rowFormat, record *Record, text string) bool {
	hasNumber := func(span Span) bool {
		for i := span.From; i < min(span.To, len(record.Cells)); i++ {
			if cell, _ := record.Cell(i); p.HasNumber(cell) {
				return true
			}
		}
		return false
	}
	switch {
	case record.Form == JSON && p.AnyText:
		return true
	case strings.HasPrefix(text, "(") && isRowCount(number.Trim(text)):
		return false
	case rf.Names == nil && p.isLabeledRow(rf, text):
		return true
	case record.Err != nil:
		lacksNumber := func(span Span) bool { return !hasNumber(span) }
		return rf.separator != "" && hasHashID(text) && !slices.ContainsFunc(record.Spans, lacksNumber)
	case p.AnyText && p.isComment(text) && rf.hasOtherColumns && record.SpanAt(0) == nil && p.looksLikeRow(*record):
		return slices.ContainsFunc(record.Spans, hasNumber) || isDelimited(text, rf.separator) || number.HasNumericPrefix(commentText(text))
	case !slices.ContainsFunc(record.Spans, hasNumber):
		return false
	case record.Header != rf.Header, record.Form == JSON, number.HasNumericPrefix(text):
		return true
	case rf.hasOtherColumns && record.SpanAt(0) == nil:
		// The first cell is not a field, so it may contain anything.
		return true
	case p.skipReasonOf(text, true) == notSkipped:
		return true
	case rf.separator == "" || hasLabel(text, outputLabel):
		return false
	default:
		return !number.HasNumericPrefix(strings.TrimLeft(text, "#/ "))
	}
}

// hasHashID reports whether a line starts with a # that is not followed by a space.
func hasHashID(text string) bool { return strings.HasPrefix(text, "#") && !hasCommentPrefix(text) }

// hasCommentPrefix reports whether a line starts with # or //, followed by a space.
func hasCommentPrefix(text string) bool {
	rest := strings.TrimLeft(text, "#/")
	return strings.HasPrefix(rest, " ") && (strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//"))
}

// IsEmptyRow reports whether a line contains only separators and empty cells.
func IsEmptyRow(text string) bool {
	isFiller := func(r rune) bool { return number.IsBlank(r) || strings.ContainsRune(`,;|"，；`, r) }
	return strings.TrimLeftFunc(text, isFiller) == "" && strings.Count(text, `"`)%2 == 0
}

// commentText returns a comment without its leading # or //.
func commentText(comment string) string { return strings.TrimLeft(comment, "#/ \t") }

// isComment reports whether a line is a comment. With AnyText, a comment must
// start with # and a space.
func (s *Syntax) isComment(text string) bool {
	text = number.Trim(text)
	if s.AnyText {
		return strings.HasPrefix(text, "#") && hasCommentPrefix(text)
	}
	return isCodeComment(text)
}

// isCodeComment reports whether a line starts with # or //. A # does not count
// if it is part of a cell: a spreadsheet error such as #REF!, or the name of a
// column of row numbers.
func isCodeComment(text string) bool {
	if strings.HasPrefix(text, "#") {
		return !isHashCell(text) && !isErrorCell(text)
	}
	return strings.HasPrefix(text, "//")
}

// isHashCell reports whether the # at the start of a line is a whole cell that
// is followed by other cells.
func isHashCell(text string) bool {
	rest := strings.TrimLeft(text, "#")
	if strings.HasPrefix(rest, "\t") {
		return strings.Count(rest, "\t") > 1
	}
	return len(rest) > 1 && number.StartsWithAny(rest, ",;")
}

// withoutComment removes a trailing comment from a row, unless the row may have
// a cell of free text, which could contain a comment marker.
func (s *Syntax) withoutComment(rf *rowFormat, text string) string {
	if rf.hasOtherColumns || s.AnyText {
		return text
	}
	return trimComment(text)
}

// trimComment removes a trailing comment that is separated from the data by
// white space.
func trimComment(text string) string {
	if !strings.Contains(text, "#") && !strings.Contains(text, "//") {
		return text
	}
	for _, mark := range []string{" # ", "\t# ", " //", "\t//"} {
		data, _, _ := strings.Cut(text, mark)
		mayBeInQuotes := strings.Count(data, `"`)%2 == 1 || strings.Contains(data, `\"`)
		if !mayBeInQuotes {
			text = data
		}
	}
	return text
}

// trimBlockComment removes a /* comment */ from the start of a line.
func trimBlockComment(text string) string {
	comment, rest, isClosed := strings.Cut(text, "*/")
	if isClosed && strings.HasPrefix(number.Trim(comment), "/*") {
		return rest
	}
	return text
}

// isFence reports whether a line opens or closes a Markdown code block. All of
// its backticks or tildes must be at the start of the line.
func isFence(text string) bool {
	const marks = "`~"
	language := strings.TrimLeft(text, marks)
	return len(text)-len(language) >= 3 && !strings.ContainsAny(language, marks)
}

// isDivider reports whether a line is a horizontal rule below a header or
// around a table. If amongRows is true, plain dashes do not count, because they
// may represent missing values.
func isDivider(text string, amongRows bool) bool {
	if strings.TrimFunc(text, isBoxDrawing) == "" {
		return true
	}
	if strings.Trim(text, "-=+|: ") != "" {
		return false
	}
	dashes := strings.Count(text, "-")
	switch {
	case strings.Count(text, "=") > 1:
		return true
	case amongRows:
		return dashes > 1 && text[0] == '+'
	default:
		return dashes > 1 || dashes == 1 && text[0] == '|' && !strings.Contains(text, " - ")
	}
}

func isBoxDrawing(r rune) bool { return r == ' ' || '─' <= r && r <= '╿' }

// isSeparatorHint reports whether a line is Excel's separator declaration, such
// as "sep=;".
func isSeparatorHint(text string) bool {
	separator, found := strings.CutPrefix(strings.Trim(text, `"`), "sep=")
	return found && len(separator) <= 1
}

// isRowCount reports whether a line is psql's row count, such as "(2 rows)".
func isRowCount(text string) bool {
	count, rest, _ := strings.Cut(text, " ")
	return (rest == "rows)" || rest == "row)") && number.IsDigits(strings.TrimPrefix(count, "("))
}

// isErrorCell reports whether text starts with a spreadsheet error, such as
// #REF!, #NAME? or #N/A.
func isErrorCell(text string) bool {
	if !strings.HasPrefix(text, "#") {
		return false
	}
	cell := text[:strings.IndexAny(text+" ", ",;| \t")]
	if cell == "#NV" { // German for #N/A.
		return true
	}
	return len(cell) > 3 && strings.ContainsAny(cell, "!?/") && !strings.ContainsFunc(cell, unicode.IsLower)
}

// isNumber reports whether a cell is a number, even an invalid one, or a
// placeholder for a number, such as NaN.
func isNumber(cell string) bool {
	placeholders := []string{"nan", "na", "n/a", "null", "none"}
	return number.IsNumeric(cell) || isErrorCell(number.Trim(cell)) || slices.Contains(placeholders, number.Key(cell))
}
