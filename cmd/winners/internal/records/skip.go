package records

import (
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// isSkipped reports whether a line is blank, a comment, or something else that stands around data.
func (s *Syntax) isSkipped(text string, amongRows bool) bool {
	text = number.Trim(text)
	switch {
	case text == `""` && !s.AnyText: // That is how CSV writers tell a missing value from a blank line.
		return false
	case IsEmptyRow(text):
		return !s.Blanks
	case s.isComment(text), isFence(text), isRule(text, amongRows && !s.Rules), isSeparatorHint(text), isRowCount(text):
		return true
	default:
		return !s.AnyText && hasLabel(text, outputLabel)
	}
}

// isData reports whether a record fits its header, and has a number in a field. In a table it is
// then a row whatever it starts with, as #12,41,3 is under id,n,k; unless a mark stands in a field
// and before a number, as in #7,3 under n,k. A line that starts with an id such as #12, and has a
// number in every field, is a row even if it does not fit.
func (s *Syntax) isData(t *table, record *Record, text string) bool {
	hasNumber := func(place Place) bool {
		cell, _ := record.Cell(place.From)
		return s.HasNumber(cell)
	}
	switch {
	case record.Form == JSON && s.AnyText:
		return true
	case record.Err != nil:
		lacksNumber := func(place Place) bool { return !hasNumber(place) }
		return t.separator != "" && hasHashID(text) && !slices.ContainsFunc(record.Places, lacksNumber)
	case !slices.ContainsFunc(record.Places, hasNumber):
		return false
	case record.Header != t.Header, record.Form == JSON, number.Starts(text):
		return true
	case t.hasOthers && record.PlaceOf(0) == nil: // Its first cell may hold anything.
		return true
	case !s.isSkipped(text, true):
		return true
	case t.separator == "" || hasLabel(text, outputLabel):
		return false
	default:
		return !number.Starts(strings.TrimLeft(text, "#/ "))
	}
}

// hasHashID reports whether a line starts with # and no space.
func hasHashID(text string) bool { return strings.HasPrefix(text, "#") && !hasRemarkMark(text) }

// hasRemarkMark reports whether a line starts with a comment's mark and a space.
func hasRemarkMark(text string) bool {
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

// isComment reports whether a line starts with the mark of a comment. A # may instead be a cell: a
// name, a spreadsheet's error, or the heading of a column of row numbers.
func (s *Syntax) isComment(text string) bool {
	text = number.Trim(text)
	switch {
	case s.AnyText:
		return strings.HasPrefix(text, "#") && hasRemarkMark(text)
	case strings.HasPrefix(text, "#"):
		return !isHashCell(text) && !isErrorCell(text)
	default:
		return strings.HasPrefix(text, "//")
	}
}

// isHashCell reports whether the # that starts a line is a whole cell, and others follow.
func isHashCell(text string) bool {
	rest := strings.TrimLeft(text, "#")
	if strings.HasPrefix(rest, "\t") {
		return strings.Count(rest, "\t") > 1
	}
	return len(rest) > 1 && number.StartsWithAny(rest, ",;")
}

// withoutComment is dropComment for a row in which no cell is free text, which could hold the mark.
func (s *Syntax) withoutComment(t *table, text string) string {
	if t.hasOthers || s.AnyText {
		return text
	}
	return dropComment(text)
}

// dropComment removes a comment that follows data, after a space.
func dropComment(text string) string {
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

// isFence reports whether a line opens or closes a block of code in Markdown. Its marks are all at its start.
func isFence(text string) bool {
	const marks = "`~"
	language := strings.TrimLeft(text, marks)
	return len(text)-len(language) >= 3 && !strings.ContainsAny(language, marks)
}

// isRule reports whether a line is drawn under a header, or around a table. Among the rows, plain
// dashes are none: they may stand for missing values.
func isRule(text string, amongRows bool) bool {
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
	return number.Is(cell) || isErrorCell(number.Trim(cell)) || slices.Contains(placeholders, number.Key(cell))
}
