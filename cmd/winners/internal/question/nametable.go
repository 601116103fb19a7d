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

// This file finds the rows that may not be players in a table with several
// columns:
//
//	Name,Email,Mark
//	Due,,4 May               a first or last row with an identifying column empty
//	Ann Ash,a@example.org,7
//	Bo Birch,b@example.org,9
//	Ann Ash,a@example.org,7  a repeated full name without a different email address

// comparedCells is the approximate number of cells at the start of a table that
// are checked for duplicates. It is more than any class list has, and it limits
// the memory that is used for a list of millions of names.
const comparedCells = 200_000

// A nameTable collects statistics about the rows of a table of names.
type nameTable struct {
	rows     int
	runs     []lineRun
	columns  []columnStats
	compared int             // The number of cells seen so far.
	names    map[string]bool // The names seen so far.
	people   map[person]bool // The same names, each with its email address.
	suspects []ambiguity     // The rows that repeat a name or start like a comment.
}

// A person is a name and an email address, which may be empty.
type person struct{ name, email string }

// A lineRun is the start of a run of rows on consecutive lines. Most tables
// have only one run.
type lineRun struct {
	row  int
	line int64
}

// lineOf returns the line number of a row. A row that has not been added yet is
// assumed to continue the last run.
func (t *nameTable) lineOf(row int) int64 {
	after := sort.Search(len(t.runs), func(i int) bool { return t.runs[i].row > row })
	run := t.runs[after-1]
	return run.line + int64(row-run.row)
}

// A columnStats records what is needed to decide whether a column identifies the rows.
type columnStats struct {
	filled      int
	first, last int // The rows of the first and last non-empty cells.

	seen       map[string]bool // The distinct values that have been compared.
	hasRepeat  bool
	numbers    int // How many of the compared cells are numbers.
	lastNumber float64
	decreases  bool // Some number is less than the previous one.
}

func (t *nameTable) add(record *records.Record, name string) {
	row := t.rows
	t.rows++
	if row == 0 || t.lineOf(row) != record.Line {
		t.runs = append(t.runs, lineRun{row, record.Line})
	}
	for len(t.columns) < len(record.Cells) {
		t.columns = append(t.columns, columnStats{})
	}
	isCompared := t.compared < comparedCells
	t.compared += len(record.Cells)
	for i, cell := range record.Cells {
		cell = number.Trim(cell)
		if cell == "" {
			continue
		}
		t.columns[i].fill(row)
		if isCompared {
			t.columns[i].compare(cell)
		}
	}
	switch {
	case record.MayBeComment:
		t.suspects = append(t.suspects, ambiguity{row, record.Line, "its line starts like a comment"})
	case isCompared && !isOneWord(name) && t.isRepeat(name, record.Cells):
		t.suspects = append(t.suspects, ambiguity{row, record.Line, "an earlier row has the same name"})
	}
}

func (c *columnStats) fill(row int) {
	if c.filled == 0 {
		c.first = row
	}
	c.last = row
	c.filled++
}

var toPlainNumber = strings.NewReplacer(",", ".", "%", "")

func (c *columnStats) compare(cell string) {
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	if c.seen[cell] {
		c.hasRepeat = true
	}
	c.seen[cell] = true
	if value, err := strconv.ParseFloat(toPlainNumber.Replace(cell), 64); err == nil {
		if c.numbers > 0 && value < c.lastNumber {
			c.decreases = true
		}
		c.numbers++
		c.lastNumber = value
	}
}

// identifiesRows reports whether more than half of the rows have a value in the
// column, and all of the values differ. Grades may all differ by chance, so a
// numeric column qualifies only if its values never decrease.
func (c *columnStats) identifiesRows(rows int) bool {
	areGrades := c.decreases && 2*c.numbers > len(c.seen)
	return 2*c.filled > rows && !c.hasRepeat && !areGrades
}

// isRepeat reports whether an earlier row has the same name, unless the two
// rows have different email addresses. It also records the name.
func (t *nameTable) isRepeat(name string, cells []string) bool {
	var email string
	if at := slices.IndexFunc(cells, hasAt); at >= 0 {
		email = number.Key(cells[at])
	}
	key := number.Key(name)
	if t.people[person{key, email}] || t.people[person{key, ""}] || email == "" && t.names[key] {
		return true
	}
	if t.names == nil {
		t.names, t.people = map[string]bool{}, map[person]bool{}
	}
	t.names[key], t.people[person{key, email}] = true, true
	return false
}

// ambiguities returns the rows that may not be players. If columnNames is nil,
// they include the first row, which may be a header.
func (t *nameTable) ambiguities(columnNames []string) (ambiguities []ambiguity) {
	from, to := 0, t.rows   // Rows before from, and from to onward, are ambiguous.
	var above, below string // The reasons for those two groups.
	if columnNames == nil {
		from, above = 1, "the first row may be a header"
	}
	for i := range t.columns {
		c := &t.columns[i]
		if !c.identifiesRows(t.rows) || columnNames != nil && i >= len(columnNames) {
			continue
		}
		name := strconv.Itoa(i + 1)
		if columnNames != nil {
			name = number.Quote(columnNames[i])
		}
		reason := fmt.Sprintf("its cell in column %s is empty", name)
		if c.first > from {
			from, above = c.first, reason
		}
		if c.last+1 < to {
			to, below = c.last+1, reason
		}
	}
	for row := range from {
		ambiguities = append(ambiguities, ambiguity{row, t.lineOf(row), above})
	}
	for _, suspect := range t.suspects {
		if from <= suspect.index && suspect.index < to {
			ambiguities = append(ambiguities, suspect)
		}
	}
	for row := to; row < t.rows; row++ {
		ambiguities = append(ambiguities, ambiguity{row, t.lineOf(row), below})
	}
	return ambiguities
}

// checkNamed returns an error for the first row that has no name and is not ambiguous.
func (t *nameTable) checkNamed(found roster) error {
	for row, name := range found.names {
		if name == "" && !found.isAmbiguous(row) {
			return errEmptyName(t.lineOf(row), row)
		}
	}
	return nil
}
