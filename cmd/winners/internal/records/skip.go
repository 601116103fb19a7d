package records

import (
	"slices"
	"strings"
	"unicode"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// isData reports whether a record fits its header, and has a number in a field. In a table it is
// then a row whatever it starts with, as #12,41,3 is under id,n,k; unless a mark stands in a field
// and before a number, as in #7,3 under n,k.
func (r *Reader) isData(t *table, record *Record, text string) bool {
	hasNumber := func(place Place) bool {
		cell, _ := record.Cell(place.From)
		return r.Holds == Number && number.Is(cell) || r.Holds == List && number.Starts(number.DropLabel(cell, r.list.Labels))
	}
	switch {
	case record.Err != nil || !slices.ContainsFunc(record.Places, hasNumber):
		return false
	case record.Header != t.Header || record.Form == JSON || number.Starts(text) || t.hasOthers && record.PlaceOf(0) == nil:
		return true
	}
	label, _ := cutLabel(text)
	return !r.isSkipped(text) || t.separator != "" && label != outputLabel && !number.Starts(strings.TrimLeft(text, "#/ "))
}

// isSkipped reports whether a line is blank, a comment, or something else that stands around data.
func (r *Reader) isSkipped(text string) bool {
	text = number.Trim(text)
	if IsEmptyRow(text) { // But "" is how CSV writers tell a missing value from a blank line.
		return !r.Blanks && (text != `""` || r.Holds == Text)
	}
	label, _ := cutLabel(text)
	count, footer, _ := strings.Cut(text, " ")
	return r.isComment(text) || isFence(text) || isRule(text, r.sawRow) ||
		strings.HasPrefix(strings.Trim(text, `"`), "sep=") && len(strings.Trim(text, `"`)) <= len("sep=;") ||
		(footer == "rows)" || footer == "row)") && number.IsDigits(strings.TrimPrefix(count, "(")) ||
		r.Holds != Text && label == outputLabel
}

// IsEmptyRow reports whether a line has nothing but separators and empty cells.
func IsEmptyRow(text string) bool {
	return strings.TrimLeftFunc(text, func(r rune) bool { return number.IsBlank(r) || strings.ContainsRune(`,;|"，；`, r) }) == "" &&
		strings.Count(text, `"`)%2 == 0
}

// isComment reports whether a line starts with the mark of a comment. A # may instead be a cell: a
// name, a spreadsheet's error, or the heading of a column of row numbers.
func (r *Reader) isComment(text string) bool {
	text = number.Trim(text)
	if r.Holds == Text {
		return strings.HasPrefix(text, "# ")
	}
	after := strings.TrimLeft(text, "#")
	isCell := len(after) > 1 && number.StartsWithAny(after, ",;") || strings.HasPrefix(after, "\t") && strings.Count(after, "\t") > 1
	return strings.HasPrefix(text, "//") || after != text && !isCell && !isErrorCell(text)
}

// dropComment removes a comment that follows data, after a space.
func dropComment(text string) string {
	if (strings.Contains(text, "#") || strings.Contains(text, "//")) && !strings.Contains(text, `"`) {
		for _, mark := range []string{" # ", "\t# ", " //", "\t//"} {
			text, _, _ = strings.Cut(text, mark)
		}
	}
	return text
}

func isFence(text string) bool { return len(text) > 2 && strings.Trim(text[:3], "`~") == "" }

// isRule reports whether a line is drawn under a header, or around a table. Among the rows, plain
// dashes are none: they may stand for missing values.
func isRule(text string, amongRows bool) bool {
	isBox := strings.TrimFunc(text, func(r rune) bool { return r == ' ' || '─' <= r && r <= '╿' }) == ""
	return isBox || strings.Count(text, "-") > 1 && strings.Trim(text, "-+|: ") == "" && (!amongRows || text[0] == '+')
}

// isErrorCell reports whether text starts with a spreadsheet's error, such as #REF!, #NAME? or #N/A.
func isErrorCell(text string) bool {
	cell := text[:strings.IndexAny(text+" ", ",;| \t")]
	return strings.HasPrefix(cell, "#") && !strings.ContainsFunc(cell, unicode.IsLower) && (len(cell) > 3 && strings.ContainsAny(cell, "!?/") || cell == "#NV")
}

// isNumber reports whether a cell is a number, usable or not, or what a program writes in place of one.
func isNumber(cell string) bool {
	return number.Is(cell) || isErrorCell(number.Trim(cell)) || slices.Contains([]string{"nan", "na", "n/a", "null", "none"}, number.Key(cell))
}
