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

// A firstLineInfo is what shows whether the first line of a list with no heading is a title.
type firstLineInfo struct {
	line         int64 // Of the first name.
	nextLine     int64
	blankBelow   bool
	dividerBelow bool
	blanks       int  // The gaps in the whole list.
	isJSON       bool // The first name is a string of it, and so a player.
}

// add takes a record that has some number of names above it.
func (f *firstLineInfo) add(record *records.Record, above int) {
	if above == 0 {
		f.line = record.Line
		f.isJSON = record.Form == records.JSON
		return
	}
	if record.AfterBlank {
		f.blanks++
	}
	if above == 1 {
		f.nextLine = record.Line
		f.blankBelow = record.AfterBlank
		f.dividerBelow = record.AfterDivider
	}
}

// roster decides about the first of several names. It is a title if a rule is below it; or if it is set
// apart, and also differs from the others by a digit or an @. With less than that, it is in doubt.
func (f *firstLineInfo) roster(names []string, notef func(string, ...any)) roster {
	if f.isJSON {
		return roster{names: names}
	}
	isSetApart := f.blankBelow && f.blanks == 1
	line := f.line
	if f.dividerBelow || isSetApart && (differsBy(hasDigit, names) || differsBy(hasAt, names)) {
		notef("skipped the title %s", number.Quote(names[0]))
		names = names[1:]
		line = f.nextLine
		isSetApart = false
	}
	found := roster{names: names}
	if reason := titleReason(names, isSetApart); reason != "" {
		found.ambiguities = []ambiguity{{line: line, reason: reason}}
	}
	return found
}

// titleReason returns why the first of some names may be a title or a heading, or "".
func titleReason(names []string, isSetApart bool) string {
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
	case mayBeHeader(first) && !mayBeHeader(names[1]):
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
func differsBy(hasFeature func(string) bool, lines []string) bool {
	first, others := hasFeature(lines[0]), lines[1:]
	return len(others) >= 3 && !slices.ContainsFunc(others, func(line string) bool { return hasFeature(line) == first })
}

func mayBeHeader(line string) bool {
	return slices.ContainsFunc(strings.Fields(line), records.Column{Names: slices.Concat(nameColumns, peopleWords)}.Matches)
}

// isUnreadable reports whether a line is not UTF-8 and has no ASCII letter, as the heading 姓名 in an older encoding.
func isUnreadable(line string) bool {
	isASCIILetter := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	return !utf8.ValidString(line) && !strings.ContainsFunc(line, isASCIILetter)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func hasAt(text string) bool { return strings.Contains(text, "@") }

func isOneWord(text string) bool { return !strings.ContainsFunc(text, unicode.IsSpace) }
