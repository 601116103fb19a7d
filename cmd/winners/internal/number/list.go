package number

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// MaxList is the maximum length of a list. A List accepts maxFraming extra
	// numbers, to allow for the count, the length and the final 0 of a judge's
	// layout.
	MaxList    = 100_000_000
	maxFraming = 3

	// blockValues is the number of values in each block of a long list. With a single
	// growing slice, peak memory would be four times the size of the list.
	blockValues = 1 << 16
)

// Errors in a list. The first two are exported because callers detect the same
// problems.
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

// A List parses and accumulates the numbers on lines such as "1 5 2", "[1, 5,
// 2]" or "nums = {1,5,2};". Each line must use a single kind of separator.
// Brackets may span several lines. The zero List is ready to use.
type List struct {
	Labels []string // Names that may precede "=" even if the list has no brackets.
	Noun   string   // The word for one number in error messages. The default is "score".

	Len         int
	Err         error // The first error. Once it is set, the values are meaningless.
	Brackets    int   // The number of brackets that have been opened.
	Unbracketed int   // The number of values outside brackets.

	blocks    [][]int64 // The blocks that are full.
	block     []int64
	closer    string // The closing bracket that is expected, if any.
	line      lineState
	continues bool // More fragments of the current line will follow.
}

// Reset empties the list so that it can be reused.
func (l *List) Reset() { *l = List{Labels: l.Labels, Noun: l.Noun, block: l.block[:0]} }

// Values returns a copy of the numbers in the list.
func (l *List) Values() []int64 { return slices.Concat(append(l.blocks, l.block)...) }

// Fail records err, unless it is nil or an error has already been recorded.
func (l *List) Fail(err error) {
	if l.Err == nil {
		l.Err = err
	}
}

// IsOpen reports whether a bracket has been opened and not yet closed.
func (l *List) IsOpen() bool { return l.closer != "" }

// Finish checks that no bracket is still open, and returns the list's first error.
func (l *List) Finish() error {
	if l.closer != "" {
		l.Fail(fmt.Errorf("missing closing %s", l.closer))
	}
	return l.Err
}

// AddCell adds a cell that contains one number.
func (l *List) AddCell(text string, notation Notation) {
	value, err := parseInt(text, notation)
	l.failCell(text, err)
	l.add(value)
}

// AddLine adds the numbers on one line of a file that uses the given notation.
func (l *List) AddLine(text string, fileNotation Notation) { l.AddFragment(text, fileNotation, false) }

// AddFragment adds the numbers in part of a line. If continues is true, more of
// the line will follow, and text must end at a separator.
func (l *List) AddFragment(text string, fileNotation Notation, continues bool) {
	value, length := parseIntPrefix(text)
	if length > 0 && length == len(text) && !l.continues {
		// Fast path for a line that is a single integer.
		l.add(value)
		return
	}
	// A leading apostrophe stops a spreadsheet from evaluating "-5 -4" as a formula.
	text = strings.TrimPrefix(Fold(text), "'")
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

// cutOpener removes an opening bracket from the start of text and records it as
// open. It does nothing if a bracket is already open.
func (l *List) cutOpener(text string) string {
	trimmed := Trim(text)
	if l.closer != "" || !StartsWithAny(trimmed, OpenBrackets) {
		return text
	}
	l.closer = ClosingBracket(trimmed[0])
	l.Brackets++
	return trimmed[1:]
}

// cutCloser removes the expected closing bracket from the end of text, and
// reports whether it was there.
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

// failCell records an error for the next value of the list, unless reason is
// nil or an error has already been recorded.
func (l *List) failCell(cell string, reason error) {
	if reason != nil && l.Err == nil {
		l.Err = valueError(fmt.Sprintf("%s %d", cmp.Or(l.Noun, "score"), l.Len+1), cell, reason)
	}
}
