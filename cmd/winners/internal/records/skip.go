package records

import (
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A skipReason says why a line gives no record. There are no others.
type skipReason uint8

const (
	notSkipped skipReason = iota // The line is a row, good or bad.

	// A line's own text shows these: see [Syntax.skipReasonOf].
	reasonBlank
	reasonComment
	reasonFence
	reasonDivider
	reasonToolMetadata // Excel's sep=; or psql's (2 rows).
	reasonOutput       // Output: 3

	// Its place in the file shows these.
	reasonHeader
	reasonTitle           // It stands above the header.
	reasonHeaderlessTitle // It is the first line of a file with no header.
	reasonMarkup          // A page's lone label, or its HTML.
	reasonProse           // The rest of a page.
)

// skip removes a line of a queue, if there is a reason to, and reports whether it did. Every line that
// gives no record goes this way. The user is told if the line might have been meant as a row.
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

// skipReasonOf returns the reason that a line's own text gives, if any.
func (s *Syntax) skipReasonOf(text string, amongRows bool) skipReason {
	text = number.Trim(text)
	switch {
	case text == `""` && !s.AnyText: // That is how CSV writers tell a missing value from a blank line.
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

// isSkipped reports whether a line at the top of a file is skipped for its own text.
func (s *Syntax) isSkipped(text string) bool { return s.skipReasonOf(text, false) != notSkipped }

// documentSkipReason is skipReasonOf for a line between or inside the rows of a document. A string
// there has quotes, so a comment is one whatever the values are.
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

// isData reports whether a record fits its header, and has a number in a field. In a table it is
// then a row whatever it starts with, as #12,41,3 is under id,n,k; unless a mark stands in a field
// and before a number, as in #7,3 under n,k. A line that starts with an id such as #12, and has a
// number in every field, is a row even if it does not fit. Where any text is a value, a comment is a
// row if it is laid out like one, as # 1,Ann is under id,name.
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
	case rf.hasOtherColumns && record.SpanAt(0) == nil: // Its first cell may hold anything.
		return true
	case p.skipReasonOf(text, true) == notSkipped:
		return true
	case rf.separator == "" || hasLabel(text, outputLabel):
		return false
	default:
		return !number.HasNumericPrefix(strings.TrimLeft(text, "#/ "))
	}
}

// hasHashID reports whether a line starts with # and no space.
func hasHashID(text string) bool { return strings.HasPrefix(text, "#") && !hasCommentPrefix(text) }

// hasCommentPrefix reports whether a line starts with a comment's mark and a space.
func hasCommentPrefix(text string) bool {
	rest := strings.TrimLeft(text, "#/")
	return strings.HasPrefix(rest, " ") && (strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//"))
}

// IsEmptyRow reports whether a line has nothing but separators and empty cells.
func IsEmptyRow(text string) bool {
	isFiller := func(r rune) bool { return number.IsBlank(r) || strings.ContainsRune(`,;|"，；`, r) }
	return strings.TrimLeftFunc(text, isFiller) == "" && strings.Count(text, `"`)%2 == 0
}

// commentText returns a comment without its mark.
func commentText(comment string) string { return strings.TrimLeft(comment, "#/ \t") }

// isComment reports whether a line is a comment. Where any text is a value, that takes # and a space.
func (s *Syntax) isComment(text string) bool {
	text = number.Trim(text)
	if s.AnyText {
		return strings.HasPrefix(text, "#") && hasCommentPrefix(text)
	}
	return isCodeComment(text)
}

// isCodeComment reports whether a line starts with # or //. A # may instead be a cell: a spreadsheet's
// error, or the heading of a column of row numbers.
func isCodeComment(text string) bool {
	if strings.HasPrefix(text, "#") {
		return !isHashCell(text) && !isErrorCell(text)
	}
	return strings.HasPrefix(text, "//")
}

// isHashCell reports whether the # that starts a line is a whole cell, and others follow.
func isHashCell(text string) bool {
	rest := strings.TrimLeft(text, "#")
	if strings.HasPrefix(rest, "\t") {
		return strings.Count(rest, "\t") > 1
	}
	return len(rest) > 1 && number.StartsWithAny(rest, ",;")
}

// withoutComment is trimComment for a row in which no cell is free text, which could hold the mark.
func (s *Syntax) withoutComment(rf *rowFormat, text string) string {
	if rf.hasOtherColumns || s.AnyText {
		return text
	}
	return trimComment(text)
}

// trimComment removes a comment that follows data, after a space.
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

// isFence reports whether a line opens or closes a block of code in Markdown. Its marks are all at its start.
func isFence(text string) bool {
	const marks = "`~"
	language := strings.TrimLeft(text, marks)
	return len(text)-len(language) >= 3 && !strings.ContainsAny(language, marks)
}

// isDivider reports whether a line is drawn under a header, or around a table. Among the rows, plain
// dashes are none: they may stand for missing values.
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

// isSeparatorHint reports whether a line is Excel's sep=;.
func isSeparatorHint(text string) bool {
	separator, found := strings.CutPrefix(strings.Trim(text, `"`), "sep=")
	return found && len(separator) <= 1
}

// isRowCount reports whether a line is psql's (2 rows).
func isRowCount(text string) bool {
	count, rest, _ := strings.Cut(text, " ")
	return (rest == "rows)" || rest == "row)") && number.IsDigits(strings.TrimPrefix(count, "("))
}

// isErrorCell reports whether text starts with a spreadsheet's error, such as #REF!, #NAME? or #N/A.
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

// isNumber reports whether a cell is a number, usable or not, or what a program writes in place of one.
func isNumber(cell string) bool {
	placeholders := []string{"nan", "na", "n/a", "null", "none"}
	return number.IsNumeric(cell) || isErrorCell(number.Trim(cell)) || slices.Contains(placeholders, number.Key(cell))
}
