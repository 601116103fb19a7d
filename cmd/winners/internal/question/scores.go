package question

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/solve"
)

// ScoresField returns the field that contains an array, with its default column names.
func ScoresField() records.Field {
	return records.Field{
		Name:    "scores",
		First:   records.Column{Names: []string{"scores", "nums"}},
		Hint:    "use --field scores=COLUMN, or --field scores=FIRST..LAST if each score has its own column",
		HasFlag: true,
	}
}

// An ArrayParser is a [Parser] for arrays of scores. If its field spans several
// columns, each cell contains one score.
type ArrayParser struct {
	Field    records.Field
	Layout   Layout
	LineMode bool

	// A table that has a column named OutputColumn is this program's own output,
	// which omits arrays of more than MaxPrinted scores. These fields are used to
	// explain an empty cell in such a table.
	OutputColumn string
	MaxPrinted   int64

	commasSeparate bool // A row of this file has shown that commas separate scores.
}

// Options implements [Parser].
func (p ArrayParser) Options(answers records.Column) records.Options {
	options := records.Options{Fields: []records.Field{p.Field}, Syntax: listSyntax(p.Field.First.Names)}
	if p.Field.Last.IsSet() {
		options.Syntax = integerSyntax()
	}
	options.LineMode = p.LineMode
	options.Extra = answers
	return options
}

func (p ArrayParser) newList() *number.List { return &number.List{Labels: p.Field.First.Names} }

// ReadRows implements [Parser].
func (p ArrayParser) ReadRows(r *records.Reader, emit func(*Row[[]int64]) error) error {
	if p.Layout.HasLengths() {
		return p.readByLengths(r, emit)
	}
	rows := &arrayRows{ArrayParser: p, emit: emit, list: p.newList()}
	if p.Layout == Unknown && !p.LineMode && !p.Field.Explicit {
		rows.detector.patterns = slices.Clone(ambiguousPatterns)
	}
	r.RowBuffer = rows
	isCount := func(*records.Record) bool { return p.Layout == Count }
	count, readErr := eachCounted(r, isCount, rows.add)
	if err := rows.detector.finish(); err != nil {
		return err
	}
	if err := rows.Flush(); err != nil { // The rows before a read error are still answered.
		return err
	}
	if readErr != nil {
		return readErr
	}
	return checkRowCount(count, r.Header().File, emit)
}

func (p ArrayParser) readByLengths(r *records.Reader, emit func(*Row[[]int64]) error) error {
	g := grouper{header: &records.Header{File: r.Header().File}, wantsCount: p.Layout == CountLength}
	g.emit = func(row *Row[[]int64]) error {
		if row.Err == nil {
			row.Err = checkScores(row.Question)
		}
		return emit(row)
	}
	return g.read(r, p)
}

// scan resets list, and parses the scores of a record into it. Any error is
// recorded in the list.
func (p ArrayParser) scan(list *number.List, record *records.Record) {
	list.Reset()
	if record.Err != nil {
		list.Fail(record.Err)
		return
	}
	span := record.Spans[0]
	text, notation := record.Cell(span.From)
	switch {
	case p.Field.Last.IsSet():
		scanCells(list, record, span)
	case text == "" && p.OutputColumn != "" && slices.Contains(record.Names, p.OutputColumn):
		list.Fail(fmt.Errorf("the scores are missing; winners omits them from its output for invalid rows and for arrays of more than %s scores",
			humanize.Comma(p.MaxPrinted)))
	case hasOverflow(record):
		list.Fail(fmt.Errorf("the score is followed by a number in an unnamed column; "+
			"use %s if each score has its own column, or name that column", record.OverflowFlag()))
	case record.Form != records.FreeForm && !p.commasSeparate && number.IsGrouped(text):
		list.Fail(errGrouped(text))
	case record.Form == records.Cells:
		// Inside a cell, a comma separates scores regardless of the table's separator.
		list.AddLine(text, number.Standard)
	default:
		list.AddLine(text, notation)
	}
}

// hasOverflow reports whether a cell with a single score is followed by a
// number in an unnamed column. This happens when a spreadsheet has one merged
// header cell above several scores.
func hasOverflow(record *records.Record) bool {
	next := record.Spans[0].To
	if next >= min(len(record.Names), len(record.Cells)) || record.Form == records.JSON {
		return false
	}
	return records.IsUnnamed(record.Names[next]) && number.IsNumeric(record.Cells[next-1]) && number.IsNumeric(record.Cells[next])
}

// scanCells adds one score for each cell in span, ignoring trailing empty cells.
func scanCells(list *number.List, record *records.Record, span records.Span) {
	isEmpty := func(cell string) bool { return number.Trim(cell) == "" || cell == "null" }
	end := min(span.To, len(record.Cells))
	for end > span.From && isEmpty(record.Cells[end-1]) {
		end--
	}
	for i := span.From; i < end; i++ {
		list.AddCell(record.Cell(i))
	}
}

// errGrouped returns the error for a cell such as "1,234", which could be one
// score with a thousands separator or an array of two scores.
func errGrouped(text string) error {
	return fmt.Errorf("%s %w", number.Quote(text), errOneOrSeveral)
}

var errOneOrSeveral = errors.New("could be one score or several; remove the commas if it is one, or put it in brackets if it is several")

func checkScores(scores []int64) error {
	switch {
	case len(scores) == 0:
		return errors.New("the array is empty")
	case len(scores) > number.MaxList:
		return number.ErrLongList
	}
	return solve.CheckScores(scores)
}
