package question

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// isPointsPossible reports whether a name is that of the row that Canvas puts above the students.
func isPointsPossible(name string) bool { return strings.EqualFold(name, "Points Possible") }

// isNoPlayer reports whether a row is a total, or a line such as "Front row:". A string of JSON is always a player.
func isNoPlayer(record *records.Record, name string) bool {
	switch {
	case record.Form == records.JSON:
		return false
	case endsInColon(name), isTotalLine(name):
		return true
	default: // The label may stand in another column, beside no name or a count.
		return len(record.Cells) > 1 && (name == "" || number.IsDigits(name)) && slices.ContainsFunc(record.Cells, IsTotal)
	}
}

// isTotalLine reports whether a name is Total, or a line such as Total: 5. Sum is a surname.
func isTotalLine(name string) bool {
	if !number.StartsWithAny(name, totalStarts) {
		return false
	}
	words := records.Words(strings.ReplaceAll(strings.TrimPrefix(records.NormalizeHeading(name), "grand "), ":", " "))
	isTotal := len(words) > 0 && (words[0] == "total" || words[0] == "totals")
	return isTotal && (len(words) == 1 || slices.ContainsFunc(words, number.IsDigits))
}

// A listTop is what shows whether the first line of a list with no heading is a title.
type listTop struct {
	line       int64 // Of the first name.
	blankBelow bool
	ruleBelow  bool
	blanks     int  // The gaps in the whole list.
	isJSON     bool // The first name is a string of it, and so a player.
}

// add takes a record that has some number of names above it.
func (t *listTop) add(record *records.Record, above int) {
	if above == 0 {
		t.line = record.Line
		t.isJSON = record.Form == records.JSON
		return
	}
	if record.AfterBlank {
		t.blanks++
	}
	if above == 1 {
		t.blankBelow = record.AfterBlank
		t.ruleBelow = record.AfterRule
	}
}

// withoutTitle returns some names, less a first line that is a title. Two signs show one: the list's only
// blank line is below it, and it differs from the other lines. With one sign it is refused.
func (t *listTop) withoutTitle(names []string, notef func(string, ...any)) ([]string, error) {
	isSetApart := t.blankBelow && t.blanks == 1
	differs := differsBy(hasDigit, names) || differsBy(hasAt, names)
	switch {
	case t.isJSON:
		return names, nil
	case names[0] == strconv.Itoa(len(names)-1):
		return nil, errCounted("name")
	case t.ruleBelow, isSetApart && differs:
		notef("skipped the title %s", number.Quote(names[0]))
		names = names[1:]
	case isSetApart, differs:
		return nil, records.Errorf(t.line, "%s may be a title or a player; put just name above the first player",
			number.Quote(names[0]))
	}
	if len(names) > 1 && mayBeHeading(names[0]) && !mayBeHeading(names[1]) || isUnreadable(names[0]) {
		return nil, records.Errorf(0, "%s may be a heading or a player; put just name above the first player",
			number.Quote(names[0]))
	}
	return names, nil
}

// differsBy reports whether the first line has a mark and none of the others has, or the other way
// round. With fewer than three others, that is too often chance.
func differsBy(hasMark func(string) bool, lines []string) bool {
	first, others := hasMark(lines[0]), lines[1:]
	return len(others) >= 3 && !slices.ContainsFunc(others, func(line string) bool { return hasMark(line) == first })
}

func mayBeHeading(line string) bool {
	return slices.ContainsFunc(strings.Fields(line), records.Column{Names: nameHeadings}.Matches)
}

// isUnreadable reports whether a line is not UTF-8 and has no ASCII letter, as the heading 姓名 in an older encoding.
func isUnreadable(line string) bool {
	isASCIILetter := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	return !utf8.ValidString(line) && !strings.ContainsFunc(line, isASCIILetter)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func hasAt(text string) bool { return strings.Contains(text, "@") }

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
