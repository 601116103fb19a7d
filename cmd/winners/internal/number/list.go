package number

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// MaxList is the limit on the numbers of one list. A List takes a few more, for
	// the count, the length and the closing 0 that a judge may put around them.
	MaxList    = 100_000_000
	maxFraming = 3

	// blockValues is the size of a long list's blocks. One growing slice would peak at four times its size.
	blockValues = 1 << 16
)

// The faults of a list. Its callers find the first two as well.
var (
	ErrLongList = errors.New("too many numbers (the limit is 10^8)")
	ErrNumbered = errors.New("some numbers end in a period and others do not, so this looks like a numbered list; " +
		"remove the numbering or the period")
	errSeparators = errors.New("the line mixes different separators; " +
		"use one kind of separator between numbers, and none inside a number")
	errThousands = errors.New("it looks like part of a number with thousands separators; " +
		"remove the thousands separators, or put a comma and a space between all numbers")
	errParentheses = errors.New("a single number in parentheses is ambiguous, because spreadsheets write negative numbers that way; " +
		"use a minus sign for a negative number, or square brackets for an array")
	errBrackets = errors.New("unexpected text outside the brackets; expected an array such as [1,5,2] or nums = [1,5,2]")
)

// A List collects the numbers of lines such as 1 5 2, [1, 5, 2] or nums = {1,5,2};. Each line has one
// kind of separator, and brackets may stay open over lines. The zero List is ready to use.
type List struct {
	Labels []string // Its own names, which may stand before = even if it has no brackets.
	Noun   string   // What messages call one of its numbers, if not a score.

	Len         int
	Err         error // The first fault, after which nothing is read.
	Brackets    int   // Pairs opened.
	Unbracketed int   // Numbers outside brackets.

	blocks    [][]int64 // Full ones.
	block     []int64
	closer    string    // What ends the open bracket, if any.
	line      lineState // Of the line that is being read.
	continues bool      // That line has more pieces.
}

// Reset empties the list, and keeps its memory.
func (l *List) Reset() { *l = List{Labels: l.Labels, Noun: l.Noun, block: l.block[:0]} }

// Values returns a copy of the numbers.
func (l *List) Values() []int64 { return slices.Concat(append(l.blocks, l.block)...) }

// Fail records a fault, unless err is nil or there is one already.
func (l *List) Fail(err error) {
	if l.Err == nil {
		l.Err = err
	}
}

// IsOpen reports whether a bracket is open.
func (l *List) IsOpen() bool { return l.closer != "" }

// Finish returns the first fault of a list that has ended.
func (l *List) Finish() error {
	if l.closer != "" {
		l.Fail(fmt.Errorf("missing closing %s", l.closer))
	}
	return l.Err
}

// AddCell adds a cell that holds one number.
func (l *List) AddCell(text string, notation Notation) {
	value, err := parseInt(text, notation)
	l.failCell(text, err)
	l.add(value)
}

// AddLine reads a line of a file in the given notation.
func (l *List) AddLine(text string, fileNotation Notation) { l.AddFragment(text, fileNotation, false) }

// AddFragment reads a part of a line. If the line goes on, the part must end at a separator.
func (l *List) AddFragment(text string, fileNotation Notation, continues bool) {
	value, length := parseIntPrefix(text)
	if length > 0 && length == len(text) && !l.continues { // The fast path, for a column of plain numbers.
		l.add(value)
		return
	}
	text = strings.TrimPrefix(Fold(text), "'") // A ' keeps a spreadsheet from running -5 -4.
	if strings.Contains(text, `\`) {
		text = markdownBrackets.Replace(text)
	}
	text = l.cutOpener(TrimLabel(text, l.Labels))
	text, closes := l.cutCloser(text)
	if !l.continues {
		text = l.startLine(text, fileNotation)
	}
	l.scan(text)
	l.continues = continues
	if !continues && 0 < l.line.periods && l.line.periods < l.Len-l.line.start {
		l.Fail(ErrNumbered)
	}
	if closes {
		if l.closer == ")" && l.Len == 1 && !strings.Contains(text, ",") {
			l.Fail(errParentheses)
		}
		l.closer = ""
	}
}

var markdownBrackets = strings.NewReplacer(`\[`, "[", `\]`, "]")

// cutOpener opens the bracket that starts text, unless one is open, and returns the rest.
func (l *List) cutOpener(text string) string {
	trimmed := Trim(text)
	if l.closer != "" || !StartsWithAny(trimmed, OpenBrackets) {
		return text
	}
	l.closer = ClosingBracket(trimmed[0])
	l.Brackets++
	return trimmed[1:]
}

// cutCloser returns text without the end of the open bracket, and whether it had that.
func (l *List) cutCloser(text string) (before string, found bool) {
	if l.closer == "" || !strings.HasSuffix(strings.TrimRight(text, ",; \t"), l.closer) {
		return text, false
	}
	return text[:strings.LastIndex(text, l.closer)], true
}

func (l *List) add(value int64) {
	if len(l.block) == blockValues {
		l.blocks = append(l.blocks, l.block)
		l.block = make([]int64, 0, blockValues)
	}
	l.block = append(l.block, value)
	l.Len++
	if l.Len > MaxList+maxFraming {
		l.Fail(ErrLongList)
	}
	if l.closer == "" {
		l.Unbracketed++
	}
}

// failCell is Fail for the cell that comes next.
func (l *List) failCell(cell string, reason error) {
	if reason != nil && l.Err == nil {
		l.Err = valueError(fmt.Sprintf("%s %d", cmp.Or(l.Noun, "score"), l.Len+1), cell, reason)
	}
}
