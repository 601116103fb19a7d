package number

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	// MaxList is the limit on the scores of one array. A List takes a few more, for
	// the count, the length and the closing 0 that a judge may put around them.
	MaxList = 100_000_000
	framing = 3

	// blockValues is the size of the blocks that hold a long list while it is read.
	// One growing slice would peak at four times the list's size.
	blockValues = 1 << 16
)

// ErrLongList reports a list past MaxList.
var ErrLongList = errors.New("the array is longer than the limit of 10^8 scores")

var errParentheses = errors.New("one number in parentheses may be a spreadsheet's negative; use a minus sign, or square brackets")

// A List collects numbers from text such as 1 5 2, [1, 5, 2] or nums = {1,5,2};. The
// text may come in lines, and a line in pieces that end at a separator. A cell that
// cannot be read counts as a number, and sets Err. The zero List is ready to use.
type List struct {
	Labels []string // The names that may stand before = without a bracket after it.

	Len      int
	Err      error // The first fault.
	ErrAt    int   // The index of the number at which it was found.
	Brackets int   // Pairs opened.
	Outside  int   // Numbers outside brackets.
	// Mixed names two kinds of separator that stood in one line or pair of brackets,
	// such as "commas and spaces"; or is empty.
	Mixed string

	blocks [][]int64 // Full ones.
	block  []int64

	closer   byte // What ends the open bracket, or 0.
	openedAt int  // The index of the first number inside it.

	separator byte // Of this line. Beside a comma, spaces also separate.
	how       Notation
	parting   byte // What last parted two numbers of this line or bracket, or 0.
	gap       gap
	items     items
}

// A gap is what lies between the last number and the next.
type gap struct {
	afterNumber bool // There is one before it, in its line or its brackets.
	separators  int
	spaced      bool
	hasLineEnd  bool
}

// Reset empties the list, and keeps its memory.
func (l *List) Reset() {
	*l = List{Labels: l.Labels, block: l.block[:0]}
}

// Values returns a copy of the numbers.
func (l *List) Values() []int64 {
	if len(l.blocks) == 0 {
		return slices.Clone(l.block)
	}
	return slices.Concat(append(l.blocks, l.block)...)
}

// Notation returns that of the last line.
func (l *List) Notation() Notation { return l.how }

// Fail records a fault of the next number, unless err is nil or there is one already.
func (l *List) Fail(err error) {
	if l.Err == nil {
		l.Err, l.ErrAt = err, l.Len
	}
}

// Close returns the first fault of a list that has ended.
func (l *List) Close() error {
	if l.closer != 0 {
		l.Fail(fmt.Errorf("the closing %c is missing", l.closer))
	}
	return l.Err
}

// Line scans a whole line, of a file in the given notation.
func (l *List) Line(text string, file Notation) {
	l.StartLine(text, file)
	l.EndLine()
}

// StartLine scans the first piece of a line.
func (l *List) StartLine(text string, file Notation) {
	if value, length := plainPrefix(text); length > 0 && length == len(text) && l.closer == 0 {
		l.Add(value) // The fast path, for a column of plain numbers.
		return
	}
	text = DropLabel(Fold(text), l.Labels)
	l.separator = separatorOf(text, file, l.closer != 0)
	l.how = NotationOf(string(l.separator))
	if file == JSON {
		l.how = JSON
	}
	if l.separator == '|' {
		text = strings.TrimPrefix(Trim(text), "|")
	}
	l.scan(text)
}

// GoOn scans a later piece of a line.
func (l *List) GoOn(text string) { l.scan(Fold(text)) }

// EndLine ends a line that was started.
func (l *List) EndLine() {
	if l.items.count > 0 {
		l.Fail(l.items.endLine())
	}
	if l.closer == 0 {
		l.gap, l.parting = gap{}, 0
	}
	l.gap.spaced, l.gap.hasLineEnd = true, true
}

// Cell adds a cell that holds one number.
func (l *List) Cell(text string, how Notation) {
	value, err := parseInt(text, how)
	if err != nil {
		l.Fail(describe(l.next(), text, err))
	}
	l.Add(value)
}

// Add adds a number.
func (l *List) Add(value int64) {
	if len(l.block) == blockValues {
		l.blocks, l.block = append(l.blocks, l.block), make([]int64, 0, blockValues)
	}
	l.Len++
	if l.Len > MaxList+framing {
		l.Fail(ErrLongList)
		return
	}
	l.block = append(l.block, value)
	if l.closer == 0 {
		l.Outside++
	}
}

// DropLabel removes the name in nums = [1,5,2]. Before a bracket, any name or
// declaration will do; elsewhere, only one of labels.
func DropLabel(text string, labels []string) string {
	const longest = 64
	name, _, found := strings.Cut(text[:min(len(text), longest)], "=")
	if !found || strings.ContainsAny(name, `,;"`) || !unicode.IsLetter(rune(Trim(name + "=")[0])) {
		return text
	}
	value := strings.TrimLeftFunc(text[len(name)+1:], IsBlank)
	name, _, _ = strings.Cut(name, "(")
	if startsWithAny(value, openers) || slices.Contains(labels, strings.ToLower(Trim(name))) {
		return value
	}
	return text
}

// separatorOf returns what separates the cells of a line.
func separatorOf(text string, file Notation, inBrackets bool) byte {
	text = Trim(text)
	if inBrackets || startsWithAny(text, openers) {
		if strings.Contains(strings.TrimRight(text, ";"), ";") {
			return ';'
		}
		return ','
	}
	switch {
	case strings.Contains(text, ";"):
		return ';'
	case strings.Contains(text, "|") && !strings.Contains(text, ","):
		return '|'
	case strings.Contains(text, "\t") && !strings.Contains(text, ",\t"):
		return '\t'
	case file.hasDecimalComma() && strings.Count(text, ",") == 1 && Is(text):
		return ';' // A row of one cell, such as 5,0.
	}
	return ','
}

// scan scans a piece of a line, already folded.
func (l *List) scan(text string) {
	for text != "" && l.Len <= MaxList+framing {
		length := 1
		switch c := text[0]; {
		case isDigit(c) || c == '-':
			length = l.cell(text)
		case c == l.separator:
			l.gap.separators++
		case c == ' ' || c == '\t':
			l.gap.spaced = true
		case c == '\n' || c == '\r':
			l.EndLine()
		case l.closer == 0 && startsWithAny(text, openers):
			l.closer, l.openedAt, l.gap = closers[strings.IndexByte(openers, c)], l.Len, gap{}
			l.Brackets++
		case l.closer != 0 && c == l.closer:
			l.closeBracket()
		case c == ';' && l.closer == 0 && l.Brackets > 0: // It ends a statement.
		default:
			length = l.cell(text)
		}
		text = text[length:]
	}
}

func (l *List) closeBracket() {
	switch {
	case l.gap.separators > 1:
		l.Fail(describe(l.next(), "", nil))
	case l.closer == ')' && l.Len == l.openedAt+1 && l.gap.separators == 0:
		l.Fail(errParentheses)
	}
	l.closer, l.gap, l.parting = 0, gap{}, 0
}

// cell scans the number that starts text, and returns its length.
func (l *List) cell(text string) int {
	value, length := plainPrefix(text)
	var err error
	if length == 0 || length < len(text) && !l.endsCell(text[length]) {
		length = l.cellLength(text)
		if Trim(text[:length]) == "" {
			return length
		}
		if l.Err == nil { // After a fault, only the count of cells still matters.
			value, err = l.unusualCell(text[:length])
		}
	}
	cell := text[:length]

	switch g := l.gap; {
	case l.Err != nil:
	case err != nil:
		l.Fail(describe(l.next(), cell, err))
	case g.separators > 1, g.separators == 1 && !g.afterNumber && (l.closer != 0 || l.Brackets == 0):
		l.Fail(describe(l.next(), "", nil))
	case l.separator == ',' && l.how != JSON:
		if err := l.items.add(cell, g.separators == 1 && !g.spaced); err != nil {
			l.Fail(err)
		}
	case g.afterNumber && g.separators == 0 && l.closer == 0:
		l.Fail(fmt.Errorf("a cell holds a space, before %s; each cell must be one score", Quote(cell)))
	}
	if g := l.gap; g.separators > 0 {
		l.partBy(l.separator)
	} else if g.afterNumber && !g.hasLineEnd {
		l.partBy(' ')
	}
	l.gap = gap{afterNumber: true}
	l.Add(value)
	return length
}

func (l *List) cellLength(text string) int {
	length := 1
	if text[0] == '"' {
		length += strings.IndexByte(text[1:], '"') + 1
	}
	for length < len(text) && !l.endsCell(text[length]) {
		length++
	}
	return length
}

func (l *List) endsCell(c byte) bool {
	return c == l.separator || c == ' ' || c == l.closer || c == '\t' || c == '\n' || c == '\r'
}

// unusualCell reads a cell that is more than a sign and digits.
func (l *List) unusualCell(cell string) (int64, error) {
	if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		return parseInt(cell[1:len(cell)-1], NotationOf(string(l.separator)))
	}
	if strings.Contains(Trim(cell), "\u00a0") {
		l.items.suspect = cell // Among spaces, it may be one of them.
	}
	if l.closer != 0 && strings.Contains(cell, ",") { // As in the matrix [1,0;2,0].
		l.partBy(',')
	}
	return parseInt(cell, l.how)
}

// partBy notes what parts two numbers.
func (l *List) partBy(separator byte) {
	if l.parting != separator && l.parting != 0 && l.Mixed == "" {
		names := map[byte]string{',': "commas", ';': "semicolons", '|': "bars", '\t': "tabs", ' ': "spaces"}
		l.Mixed = names[l.parting] + " and " + names[separator]
	}
	l.parting = separator
}

func (l *List) next() string { return fmt.Sprintf("score %d", l.Len+1) }
