package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// maxScores is the limit on one array.
	maxScores = 100_000_000

	// blockScores is the size of the blocks that hold a long array while it is
	// read. One growing slice would peak at four times the array's size.
	blockScores = 1 << 16
)

var (
	errTooManyScores = errors.New("the array is longer than the limit of 10^8 scores")
	errParentheses   = errors.New("one number in parentheses may be a spreadsheet's negative; use a minus sign, or square brackets")
)

// A scanner collects scores from text, which may come in pieces that end at a
// separator. A cell that cannot be read counts as a score, and sets err.
type scanner struct {
	blocks [][]int64 // Full ones.
	block  []int64
	count  int

	err   error // The first fault.
	errAt int   // The index of the score at which it was found.

	closer   byte // What ends the open bracket, or 0.
	openedAt int  // The index of the first score inside it.
	brackets int  // Pairs opened.
	outside  int  // Scores outside brackets.

	separator byte // Of this line. Beside a comma, spaces also separate.
	gap       gap
	items     items
}

// A gap is what lies between the last score and the next.
type gap struct {
	afterScore bool // There is a score before it, in its line or its brackets.
	separators int
	spaced     bool
}

// reset empties the scanner, and keeps its memory.
func (s *scanner) reset() {
	*s = scanner{block: s.block[:0]}
}

// scores returns a copy of the scores.
func (s *scanner) scores() []int64 {
	return slices.Concat(append(s.blocks, s.block)...)
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err, s.errAt = err, s.count
	}
}

// line scans a whole line, of a file with the given delimiter.
func (s *scanner) line(text, fileDelimiter string) {
	s.startLine(text, fileDelimiter)
	s.endLine()
}

// startLine scans the first piece of a line.
func (s *scanner) startLine(text, fileDelimiter string) {
	text = dropLabel(fold(text))
	s.separator = separatorOf(text, fileDelimiter, s.closer != 0)
	s.scan(text)
}

// separatorOf returns what separates the cells of a line of scores.
func separatorOf(text, fileDelimiter string, inBrackets bool) byte {
	text = trim(text)
	if inBrackets || startsWithAny(text, openers) {
		if strings.Contains(strings.TrimRight(text, ";"), ";") {
			return ';'
		}
		return ','
	}
	switch {
	case strings.Contains(text, ";"):
		return ';'
	case strings.Contains(text, "\t") && !strings.Contains(text, ",\t"):
		return '\t'
	case notationOf(fileDelimiter) != standard && strings.Count(text, ",") == 1 && isNumber(text):
		return ';' // A row of one cell, such as 5,0.
	}
	return ','
}

func (s *scanner) endLine() {
	s.fail(s.items.endLine())
	if s.closer == 0 {
		s.gap = gap{}
	}
	s.gap.spaced = true
}

// scan scans a piece of a line, already folded.
func (s *scanner) scan(text string) {
	for text != "" && s.count <= maxScores+judgeNumbers {
		length := 1
		switch c := text[0]; {
		case isDigit(c) || c == '-':
			length = s.cell(text)
		case c == s.separator:
			s.gap.separators++
		case c == ' ' || c == '\t':
			s.gap.spaced = true
		case c == '\n':
			s.endLine()
		case s.closer == 0 && startsWithAny(text, openers):
			s.closer, s.openedAt, s.gap = closers[strings.IndexByte(openers, c)], s.count, gap{}
			s.brackets++
		case s.closer != 0 && c == s.closer:
			s.close()
		case c == ';' && s.closer == 0 && s.brackets > 0: // It ends a statement.
		default:
			length = s.cell(text)
		}
		text = text[length:]
	}
	if text != "" {
		s.fail(errTooManyScores)
	}
}

func (s *scanner) close() {
	switch {
	case s.gap.separators > 1:
		s.fail(describe(s.name(), "", nil))
	case s.closer == ')' && s.count == s.openedAt+1 && s.gap.separators == 0:
		s.fail(errParentheses)
	}
	s.closer, s.gap = 0, gap{}
}

// cell scans the score that starts text, and returns its length.
func (s *scanner) cell(text string) int {
	score, length := plainPrefix(text)
	var err error
	if length == 0 || length < len(text) && !s.endsCell(text[length]) {
		for length = max(protectedPrefix(text), 1); length < len(text) && !s.endsCell(text[length]); {
			length++
		}
		if trim(text[:length]) == "" {
			return length
		}
		if s.err != nil { // Only the count of cells still matters.
			s.add(0)
			return length
		}
		score, err = parseInt(unquote(text[:length]), notationOf(string(s.separator)))
		if strings.Contains(trim(text[:length]), "\u00a0") && text[0] != '"' {
			s.items.suspect = text[:length] // Among spaces, it may be one of them.
		}
	}
	cell := text[:length]

	switch g := s.gap; {
	case err != nil:
		s.fail(describe(s.name(), cell, err))
	case g.separators > 1, g.separators == 1 && !g.afterScore:
		s.fail(describe(s.name(), "", nil))
	case s.separator == ',':
		if err := s.items.add(cell, g.separators == 1 && !g.spaced); err != nil {
			s.fail(err)
		}
	case g.afterScore && g.separators == 0 && s.closer == 0:
		s.fail(fmt.Errorf("a cell holds a space, before %s; each cell must be one score", Quote(cell)))
	}
	s.gap = gap{afterScore: true}
	s.add(score)
	return length
}

func (s *scanner) endsCell(c byte) bool {
	return c == s.separator || c == ' ' || c == s.closer || c == '\t' || c == '\n'
}

func (s *scanner) name() string { return fmt.Sprintf("score %d", s.count+1) }

func (s *scanner) add(score int64) {
	if len(s.block) == blockScores {
		s.blocks, s.block = append(s.blocks, s.block), make([]int64, 0, blockScores)
	}
	s.block = append(s.block, score)
	s.count++
	if s.closer == 0 {
		s.outside++
	}
}
