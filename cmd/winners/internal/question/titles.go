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

// This file says what a line above the rows may be, in each kind of file.

// isTitle reports whether a value above the heading of claims is a title, and no lost claim.
func (v Verdicts) isTitle(cell string, _ bool) bool { return !v.isAnswer(cell) }

// isNamesTitle reports whether a value above the heading of names is a title, and no lost player.
func isNamesTitle(cell string, isSetApart bool) bool {
	return isSetApart || hasDigit(cell) || hasAt(cell) || endsInColon(cell)
}

// A listTop is what shows whether the first line of a list with no heading is a title.
type listTop struct {
	line       int64 // Of the first name.
	nextLine   int64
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
		t.nextLine = record.Line
		t.blankBelow = record.AfterBlank
		t.ruleBelow = record.AfterDivider
	}
}

// roster decides about the first of several names. It is a title if a rule is below it; or if it is set
// apart, and also differs from the others by a digit or an @. With less than that, it is in doubt.
func (t *listTop) roster(names []string, notef func(string, ...any)) roster {
	if t.isJSON {
		return roster{names: names}
	}
	isSetApart := t.blankBelow && t.blanks == 1
	line := t.line
	if t.ruleBelow || isSetApart && (differsBy(hasDigit, names) || differsBy(hasAt, names)) {
		notef("skipped the title %s", number.Quote(names[0]))
		names = names[1:]
		line = t.nextLine
		isSetApart = false
	}
	found := roster{names: names}
	if cause := whyNoPlayer(names, isSetApart); cause != "" {
		found.doubts = []doubt{{line: line, cause: cause}}
	}
	return found
}

// whyNoPlayer returns why the first of some names may be a title or a heading, or "".
func whyNoPlayer(names []string, isSetApart bool) string {
	first := names[0]
	switch {
	case len(names) == 1:
		return ""
	case isUnreadable(first):
		return "it may be a header in an unsupported encoding (save the file as UTF-8)"
	case first == strconv.Itoa(len(names)-1):
		return "it equals the number of lines after it"
	case isSetApart:
		return "it is followed by the only blank line in the list"
	case differsBy(hasMarker, names):
		return onlyLine(hasMarker(first), "a list marker")
	case differsBy(hasDigit, names):
		return onlyLine(hasDigit(first), "a digit")
	case differsBy(hasAt, names):
		return onlyLine(hasAt(first), "an @")
	case isOneWord(first) && differsBy(isOneWord, names):
		return "it is the only name that is a single word"
	case mayBeHeading(first) && !mayBeHeading(names[1]):
		return "it looks like a header"
	default:
		return ""
	}
}

// onlyLine describes a line that is the only one to have, or to lack, some feature.
func onlyLine(has bool, feature string) string {
	if has {
		return "it is the only line with " + feature
	}
	return "it is the only line without " + feature
}

// differsBy reports whether the first line has a mark and none of the others has, or the other way
// round. With fewer than three others, that is too often chance.
func differsBy(hasMark func(string) bool, lines []string) bool {
	first, others := hasMark(lines[0]), lines[1:]
	return len(others) >= 3 && !slices.ContainsFunc(others, func(line string) bool { return hasMark(line) == first })
}

func mayBeHeading(line string) bool {
	return slices.ContainsFunc(strings.Fields(line), records.Column{Names: slices.Concat(nameHeadings, peopleWords)}.Matches)
}

// isUnreadable reports whether a line is not UTF-8 and has no ASCII letter, as the heading 姓名 in an older encoding.
func isUnreadable(line string) bool {
	isASCIILetter := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	return !utf8.ValidString(line) && !strings.ContainsFunc(line, isASCIILetter)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func hasAt(text string) bool { return strings.Contains(text, "@") }

func isOneWord(text string) bool { return !strings.ContainsFunc(text, unicode.IsSpace) }
