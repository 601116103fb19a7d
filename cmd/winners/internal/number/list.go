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
	MaxList = 100_000_000
	framing = 3

	// blockValues is the size of a long list's blocks. One growing slice would peak at four times its size.
	blockValues = 1 << 16
)

// The faults of a list. Its callers find the first two as well.
var (
	ErrLongList    = errors.New("there are more numbers than the limit of 10^8")
	ErrNumbered    = errors.New("only some numbers end in a point, as in a numbered list; remove the numbering, or the point")
	errSeparators  = errors.New("two kinds of separator may mean decimals, thousands or rows; use one kind, and none inside a number")
	errThousands   = errors.New("it looks like a group of thousands; remove the separators inside numbers, or put a comma and a space between all numbers")
	errParentheses = errors.New("one number in parentheses may be a spreadsheet's negative; use a minus sign, or square brackets")
	errBrackets    = errors.New("nothing may stand beside a list's brackets but its field's name and =")
)

// A List collects the numbers of lines such as 1 5 2, [1, 5, 2] or nums = {1,5,2};. Each line has one
// kind of separator, and brackets may stay open over lines. The zero List is ready to use.
type List struct {
	Labels []string // The names that may stand before =.
	Noun   string   // What messages call one of its numbers, if not a score.

	Len      int
	Err      error // The first fault, after which nothing is read.
	Brackets int   // Pairs opened.
	Outside  int   // Numbers outside brackets.

	blocks [][]int64 // Full ones.
	block  []int64
	closer string // What ends the open bracket, if any.

	// These are about the line that is being read.
	before    int // The numbers above it.
	separator string
	points    int // Its numbers that end in one.
	how       Notation
	isSpaced  bool // A space follows some of its commas.
	hasEmpty  bool // It has had an empty cell, which only its end may.
	goesOn    bool
}

// Reset empties the list, and keeps its memory.
func (l *List) Reset() { *l = List{Labels: l.Labels, Noun: l.Noun, block: l.block[:0]} }

// Values returns a copy of the numbers.
func (l *List) Values() []int64 { return slices.Concat(append(l.blocks, l.block)...) }

// Fail records a fault, unless err is nil or there is one already.
func (l *List) Fail(err error) { l.Err = cmp.Or(l.Err, err) }

// Close returns the first fault of a list that has ended.
func (l *List) Close() error {
	if l.closer != "" {
		l.Fail(fmt.Errorf("the closing %s is missing", l.closer))
	}
	return l.Err
}

func (l *List) add(value int64) {
	if len(l.block) == blockValues {
		l.blocks, l.block = append(l.blocks, l.block), make([]int64, 0, blockValues)
	}
	if l.Len, l.block = l.Len+1, append(l.block, value); l.Len > MaxList+framing {
		l.Fail(ErrLongList)
	}
	if l.closer == "" {
		l.Outside++
	}
}

// Cell adds a cell that holds one number.
func (l *List) Cell(text string, how Notation) {
	value, err := parseInt(text, how)
	l.refuse(text, err)
	l.add(value)
}

// refuse is Fail for the cell that comes next.
func (l *List) refuse(cell string, reason error) {
	if reason != nil && l.Err == nil {
		l.Err = describe(fmt.Sprintf("%s %d", cmp.Or(l.Noun, "score"), l.Len+1), cell, reason)
	}
}

// DropLabel removes the name in nums = [1,5,2], if it is one of labels.
func DropLabel(text string, labels []string) string {
	name, _, found := strings.Cut(text[:min(len(text), 64)], "=")
	if !found || !slices.Contains(labels, Key(name)) {
		return text
	}
	return Trim(text[len(name)+1:])
}

// Line reads a line of a file in the given notation.
func (l *List) Line(text string, file Notation) { l.Piece(text, file, false) }

// Piece reads a part of a line. If the line goes on, the part must end at a separator.
func (l *List) Piece(text string, file Notation, goesOn bool) {
	if value, length := plainPrefix(text); length > 0 && length == len(text) && !l.goesOn {
		l.add(value) // The fast path, for a column of plain numbers.
		return
	}
	text = DropLabel(strings.TrimPrefix(Fold(text), "'"), l.Labels) // A ' keeps a spreadsheet from running -5 -4.
	if first := Trim(text); l.closer == "" && StartsWithAny(first, Openers) {
		text, l.closer, l.Brackets = first[1:], string(Closers[strings.IndexByte(Openers, first[0])]), l.Brackets+1
	}
	closes := l.closer != "" && strings.HasSuffix(strings.TrimRight(text, ",; \t"), l.closer)
	if closes {
		text = text[:strings.LastIndex(text, l.closer)]
	}
	if !l.goesOn {
		text = l.startLine(text, file)
	}
	l.scan(text)
	switch l.goesOn = goesOn; {
	case !goesOn && l.points > 0 && l.points < l.Len-l.before:
		l.Fail(ErrNumbered)
	case closes && l.closer == ")" && l.Len == 1 && !strings.Contains(text, ","):
		l.Fail(errParentheses)
	case closes:
		l.closer = ""
	}
}

// startLine chooses the separator of a line, and returns the line from its first cell.
func (l *List) startLine(text string, file Notation) string {
	cells, isBare := Trim(text), l.closer == ""
	switch l.separator = ","; {
	case strings.Contains(cells, ";"), isBare && file.HasDecimalComma() && strings.Count(cells, ",") == 1 && Is(cells): // As 5,0 is.
		l.separator = ";"
	case strings.Contains(cells, "|"):
		l.separator, text = "|", strings.TrimPrefix(cells, "|")
	case isBare && strings.Contains(cells, "\t") && !strings.Contains(cells, ",\t"):
		l.separator = "\t"
	case !strings.Contains(strings.TrimRight(cells, ","), ",") && strings.ContainsAny(cells, " \t\n"):
		l.separator, text = " ", strings.TrimRight(cells, ",")
	}
	l.before, l.points, l.how, l.hasEmpty, l.isSpaced = l.Len, 0, Standard, false, strings.Contains(cells, ", ")
	if isBare {
		l.how = NotationOf(l.separator)
	} else if file == JSON {
		l.how, l.isSpaced = JSON, false
	}
	return text
}

func (l *List) scan(text string) {
	for separator := l.separator[0]; text != "" && l.Err == nil; {
		isTight := text[0] != ' '
		if !isTight {
			text = strings.TrimLeft(text, " ")
		}
		value, length := plainPrefix(text)
		isPlain := length > 0 && (length == len(text) || text[length] == separator)
		if strings.HasPrefix(text, `"`) {
			length = strings.IndexByte(text[1:], '"') + 1
		}
		for !isPlain && length < len(text) && text[length] != separator && (separator != ' ' || text[length] > ' ') {
			length++
		}
		switch cell := text[:length]; {
		case !isPlain && Trim(cell) == "":
			l.hasEmpty = l.hasEmpty || separator != ' ' && length < len(text)
		case l.hasEmpty:
			l.refuse("", errNotNumber)
		case isTight && (cell[0] == '0' || l.isSpaced) && leadingDigits(cell) == 3 && l.Len > l.before && (separator == ',' || separator == ' '):
			l.refuse(cell, errThousands) // No one writes the 0 of 1 000 as 000, and 1,234, 5,678 has two kinds of comma.
		case isPlain:
			l.add(value)
		default:
			l.unusualCell(Trim(cell))
		}
		text = text[min(length+1, len(text)):]
	}
}

// unusualCell adds a cell that is more than a sign and digits.
func (l *List) unusualCell(cell string) {
	how := l.how
	switch {
	case len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"':
		cell, how = cell[1:len(cell)-1], NotationOf(l.separator)
	case strings.ContainsAny(cell, Openers+Closers):
		l.refuse(cell, errBrackets)
	case strings.ContainsAny(cell, " \t\n|"), strings.Contains(cell, ",") && !how.HasDecimalComma(), strings.Contains(cell, "\u00a0") && l.separator == " ":
		l.refuse(cell, errSeparators)
	case strings.HasSuffix(cell, "."):
		l.points++
	}
	l.Cell(cell, how)
}
