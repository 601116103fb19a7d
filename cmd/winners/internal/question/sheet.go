package question

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file finds the rows that may be no player, in a table with other columns:
//
//	Name,Email,Mark
//	Due,,4 May               at the top or the bottom, it leaves empty a column that tells the others apart
//	Ann Ash,a@example.org,7
//	Bo Birch,b@example.org,9
//	Ann Ash,a@example.org,7  it repeats a name of several words, and no address tells the two apart

// comparedCells is about how many cells, from the top of a table, are compared with each other. That is
// more than any class has, and it bounds the memory that a list of millions takes.
const comparedCells = 200_000

// A sheet watches the rows of such a table.
type sheet struct {
	rows     int
	runs     []lineRun
	columns  []column
	compared int             // Cells.
	names    map[string]bool // The names seen so far.
	people   map[person]bool // The same names, each with its address.
	suspects []doubt         // The rows that repeat a name or start like a comment.
}

// A person is a name and an email address, which may be empty.
type person struct{ name, email string }

// A lineRun is some rows on consecutive lines, up to the next run. Most tables are one.
type lineRun struct {
	row  int
	line int64
}

// lineOf returns the line of a row. A row that is not yet added is taken to go on with the last run.
func (s *sheet) lineOf(row int) int64 {
	after := sort.Search(len(s.runs), func(i int) bool { return s.runs[i].row > row })
	run := s.runs[after-1]
	return run.line + int64(row-run.row)
}

// A column is what shows whether its cells tell the rows apart.
type column struct {
	filled      int
	first, last int // The rows of the first and the last cell that is filled.

	seen       map[string]bool // The cells that were compared.
	hasRepeat  bool
	numbers    int // Among those cells.
	lastNumber float64
	falls      bool // Some number is below the one before it.
}

func (s *sheet) add(record *records.Record, name string) {
	row := s.rows
	s.rows++
	if row == 0 || s.lineOf(row) != record.Line {
		s.runs = append(s.runs, lineRun{row, record.Line})
	}
	for len(s.columns) < len(record.Cells) {
		s.columns = append(s.columns, column{})
	}
	isCompared := s.compared < comparedCells
	s.compared += len(record.Cells)
	for i, cell := range record.Cells {
		cell = number.Trim(cell)
		if cell == "" {
			continue
		}
		s.columns[i].fill(row)
		if isCompared {
			s.columns[i].compare(cell)
		}
	}
	switch {
	case record.MayBeComment:
		s.suspects = append(s.suspects, doubt{row, record.Line, "its line starts like a comment"})
	case isCompared && !isOneWord(name) && s.isRepeat(name, record.Cells):
		s.suspects = append(s.suspects, doubt{row, record.Line, "an earlier row has the same name"})
	}
}

func (c *column) fill(row int) {
	if c.filled == 0 {
		c.first = row
	}
	c.last = row
	c.filled++
}

var toPlainNumber = strings.NewReplacer(",", ".", "%", "")

func (c *column) compare(cell string) {
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	if c.seen[cell] {
		c.hasRepeat = true
	}
	c.seen[cell] = true
	if value, err := strconv.ParseFloat(toPlainNumber.Replace(cell), 64); err == nil {
		if c.numbers > 0 && value < c.lastNumber {
			c.falls = true
		}
		c.numbers++
		c.lastNumber = value
	}
}

// tellsApart reports whether most of some rows fill a column, with no two alike. Marks may do that by
// chance, so numbers count only if they rise.
func (c *column) tellsApart(rows int) bool {
	areMarks := c.falls && 2*c.numbers > len(c.seen)
	return 2*c.filled > rows && !c.hasRepeat && !areMarks
}

// isRepeat reports whether an earlier row has a name, and no e-mail address tells the two rows apart.
func (s *sheet) isRepeat(name string, cells []string) bool {
	var email string
	if at := slices.IndexFunc(cells, hasAt); at >= 0 {
		email = number.Key(cells[at])
	}
	key := number.Key(name)
	if s.people[person{key, email}] || s.people[person{key, ""}] || email == "" && s.names[key] {
		return true
	}
	if s.names == nil {
		s.names, s.people = map[string]bool{}, map[person]bool{}
	}
	s.names[key], s.people[person{key, email}] = true, true
	return false
}

// doubts returns the rows that may be no player, under some headings. If there are no
// headings, the first row may be them.
func (s *sheet) doubts(headings []string) (doubts []doubt) {
	from, to := 0, s.rows   // The rows between are at neither end.
	var above, below string // Why those outside are in doubt.
	if headings == nil {
		from, above = 1, "the first row may be a header"
	}
	for i := range s.columns {
		c := &s.columns[i]
		if !c.tellsApart(s.rows) || headings != nil && i >= len(headings) {
			continue
		}
		name := strconv.Itoa(i + 1)
		if headings != nil {
			name = number.Quote(headings[i])
		}
		cause := fmt.Sprintf("its cell in column %s is empty", name)
		if c.first > from {
			from, above = c.first, cause
		}
		if c.last+1 < to {
			to, below = c.last+1, cause
		}
	}
	for row := range from {
		doubts = append(doubts, doubt{row, s.lineOf(row), above})
	}
	for _, suspect := range s.suspects {
		if from <= suspect.index && suspect.index < to {
			doubts = append(doubts, suspect)
		}
	}
	for row := to; row < s.rows; row++ {
		doubts = append(doubts, doubt{row, s.lineOf(row), below})
	}
	return doubts
}

// checkNamed refuses the first row that has no name, and is not in doubt.
func (s *sheet) checkNamed(found roster) error {
	for row, name := range found.names {
		if name == "" && !found.isInDoubt(row) {
			return errNameless(s.lineOf(row), row)
		}
	}
	return nil
}
