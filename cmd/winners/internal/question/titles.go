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

// This file decides whether a line above a list of names or submitted answers
// is a title.

// isTitle reports whether a value above the header of a file of submitted
// answers is a title, rather than a misplaced answer.
func (v Verdicts) isTitle(cell string, _ bool) bool { return !v.isAnswer(cell) }

// isNamesTitle reports whether a value above the header of a list of names is a
// title, rather than a misplaced player.
func isNamesTitle(cell string, isSetApart bool) bool {
	return isSetApart || hasDigit(cell) || hasAt(cell) || endsInColon(cell)
}

// A firstLineInfo records what is needed to decide whether the first line of a
// list without a header is a title.
type firstLineInfo struct {
	line         int64 // The line of the first name.
	nextLine     int64
	blankBelow   bool
	dividerBelow bool
	blanks       int  // The number of blank gaps in the whole list.
	isJSON       bool // The first name is a JSON string, so it is always a player.
}

// add examines a record. above is the number of names that precede it.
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

// roster returns the roster for a list of several names. The first name is
// dropped as a title if a divider follows it. It is also dropped if the list's
// only blank line follows it, and it differs from the other names in having a
// digit or an @. Weaker evidence makes the first name ambiguous.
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

// titleReason returns the reason why the first name may be a title or a header,
// or "" if there is none.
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

// differsBy reports whether the first line is the only one that has a feature,
// or the only one that lacks it. It requires at least three other lines,
// because with fewer this happens too often by chance.
func differsBy(hasFeature func(string) bool, lines []string) bool {
	first, others := hasFeature(lines[0]), lines[1:]
	return len(others) >= 3 && !slices.ContainsFunc(others, func(line string) bool { return hasFeature(line) == first })
}

func mayBeHeader(line string) bool {
	return slices.ContainsFunc(strings.Fields(line), records.Column{Names: slices.Concat(nameColumns, peopleWords)}.Matches)
}

// isUnreadable reports whether a line is invalid UTF-8 and has no ASCII
// letters, like the header 姓名 in a legacy encoding.
func isUnreadable(line string) bool {
	isASCIILetter := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	return !utf8.ValidString(line) && !strings.ContainsFunc(line, isASCIILetter)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func hasAt(text string) bool { return strings.Contains(text, "@") }

func isOneWord(text string) bool { return !strings.ContainsFunc(text, unicode.IsSpace) }
