package question

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/solve"
)

// ScoresField returns the field of an array, under its usual names.
func ScoresField() records.Field {
	return records.Field{
		Name:   "scores",
		First:  records.Column{Names: []string{"scores", "nums"}},
		Remedy: "name it with --field scores=NAME, or for a score in each cell --field scores=FIRST..LAST",
	}
}

// Scores is a [Kind] of question that is an array. A field that spans columns has a score
// in each cell.
type Scores struct {
	Field  records.Field
	Layout Layout
	Lines  bool

	// A table with the column OwnColumn is the program's own output, which shows at most MostShown scores.
	OwnColumn string
	MostShown int64

	commasPart bool // A row of this file has shown that commas part its scores, and mark no thousands.
}

// Options says what to look for in a file.
func (k Scores) Options(claims records.Column) records.Options {
	options := records.Options{Fields: []records.Field{k.Field}, Syntax: listSyntax(k.Field.First.Names)}
	if k.Field.Last.IsSet() {
		options.Syntax = integerSyntax()
	}
	options.Lines = k.Lines
	options.Extra = claims
	return options
}

func (k Scores) newList() *number.List { return &number.List{Labels: k.Field.First.Names} }

// Read reads the arrays of a file.
func (k Scores) Read(r *records.Reader, emit func(*Row[[]int64]) error) error {
	if k.Layout.HasLengths() {
		return k.readByLengths(r, emit)
	}
	rows := &arrayRows{Scores: k, emit: emit, list: k.newList()}
	if k.Layout == Unknown && !k.Lines && !k.Field.Placed {
		rows.watch.shapes = slices.Clone(doubtfulShapes)
	}
	r.Holder = rows
	isCount := func(*records.Record) bool { return k.Layout == Count }
	count, readErr := eachCounted(r, isCount, rows.add)
	if err := rows.watch.finish(); err != nil {
		return err
	}
	if err := cmp.Or(rows.Release(), readErr); err != nil {
		return err
	}
	return checkRowCount(count, r.Header().File, emit)
}

// arrayRows makes a row of each record of one file. It holds the first ones back, for as long as those
// after them may show that they are misread.
type arrayRows struct {
	Scores
	emit  func(*Row[[]int64]) error
	list  *number.List
	row   Row[[]int64]
	count int // Of the rows so far.
	watch shapeWatch
	held  []*Row[[]int64]
	err   error // The first from emit, or the one that refuses the file. No row follows it.
}

func (rows *arrayRows) add(record *records.Record) error {
	row := &rows.row
	row.Record = *record
	rows.read(row)
	rows.err = cmp.Or(rows.err, rows.watch.add(row, rows.list.Brackets == 0 && row.Names == nil))
	awaitsCommas := rows.watchCommas(row)
	if rows.err == nil && (rows.watch.isInDoubt() || awaitsCommas) {
		rows.held = append(rows.held, row.clone())
		return nil
	}
	if err := rows.Release(); err != nil {
		return err
	}
	return rows.emit(row)
}

// read sets the question of a row, or its fault.
func (rows *arrayRows) read(row *Row[[]int64]) {
	rows.scan(rows.list, &row.Record)
	row.Question = rows.list.Values()
	row.Err = cmp.Or(rows.list.Close(), checkScores(row.Question))
}

// commaRows is the number of rows within which one may show what the commas of the others mean.
const commaRows = 100

// watchCommas takes the row that was just read, and reports whether a row like "1,234" waits for a
// later one to show that its commas part its scores. Once one does, those that waited are read again.
func (rows *arrayRows) watchCommas(row *Row[[]int64]) (waits bool) {
	rows.count++
	if rows.commasPart || rows.Lines || rows.count > commaRows {
		return false
	}
	if rows.list.Brackets > 0 || !showsCommas(row) {
		return isGrouped(row) || slices.ContainsFunc(rows.held, isGrouped)
	}
	rows.commasPart = true
	for _, held := range rows.held {
		if isGrouped(held) {
			held.Err = nil
			rows.read(held)
		}
	}
	return false
}

// showsCommas reports whether only commas part the scores of a row, which could not be one number.
func showsCommas(row *Row[[]int64]) bool {
	if row.Err != nil || len(row.Question) < 2 {
		return false
	}
	text, _ := row.Cell(row.Places[0].From)
	return strings.Contains(text, ",") && !strings.ContainsAny(text, ";|\t") && !number.IsGrouped(text)
}

func isGrouped(row *Row[[]int64]) bool { return errors.Is(row.Err, errOneOrSeveral) }

// IsHolding reports whether any row is held back.
func (rows *arrayRows) IsHolding() bool { return rows.held != nil }

// Release passes on the rows that are held back.
func (rows *arrayRows) Release() error {
	for _, row := range rows.held {
		if rows.err == nil {
			rows.err = rows.emit(row)
		}
	}
	rows.held = nil
	return rows.err
}

func (k Scores) readByLengths(r *records.Reader, emit func(*Row[[]int64]) error) error {
	g := grouper{header: &records.Header{File: r.Header().File}, wantsCount: k.Layout == CountLength}
	g.emit = func(row *Row[[]int64]) error {
		row.Err = cmp.Or(row.Err, checkScores(row.Question))
		return emit(row)
	}
	return g.read(r, k)
}

// scan leaves the scores of a record, or its fault, in list.
func (k Scores) scan(list *number.List, record *records.Record) {
	list.Reset()
	if record.Err != nil {
		list.Fail(record.Err)
		return
	}
	place := record.Places[0]
	text, how := record.Cell(place.From)
	switch {
	case k.Field.Last.IsSet():
		scanCells(list, record, place)
	case text == "" && k.OwnColumn != "" && slices.Contains(record.Names, k.OwnColumn):
		list.Fail(fmt.Errorf("the scores are missing; winners leaves them out of a bad row, and of an array of over %s",
			humanize.Comma(k.MostShown)))
	case hasSpilled(record):
		list.Fail(errSpilled)
	case record.Form != records.Bare && !k.commasPart && number.IsGrouped(text):
		list.Fail(errGrouped(text))
	case record.Form == records.Cells: // There a comma separates, whatever the table's separator is.
		list.Line(text, number.Standard)
	default:
		list.Line(text, how)
	}
}

var errSpilled = errors.New("a number under no heading follows the lone score, so each score may have a cell; " +
	"say --field scores=FIRST..LAST, or give that column a heading")

// hasSpilled reports whether a lone score has a number after it in a column with no name of its own,
// as under a merged heading.
func hasSpilled(record *records.Record) bool {
	next := record.Places[0].To
	if next >= min(len(record.Names), len(record.Cells)) || record.Form == records.JSON {
		return false
	}
	heading := number.Trim(record.Names[next])
	isUnnamed := heading == "" || number.Starts(heading) || strings.HasPrefix(heading, "Unnamed: ") // As pandas saves "".
	return isUnnamed && number.Is(record.Cells[next-1]) && number.Is(record.Cells[next])
}

// scanCells adds a score for each cell of a place, but for the empty ones at its end.
func scanCells(list *number.List, record *records.Record, place records.Place) {
	isEmpty := func(cell string) bool { return number.Trim(cell) == "" || cell == "null" }
	end := min(place.To, len(record.Cells))
	for end > place.From && isEmpty(record.Cells[end-1]) {
		end--
	}
	for i := place.From; i < end; i++ {
		list.Cell(record.Cell(i))
	}
}

// errGrouped is for a cell like "1,234", which is one score to a spreadsheet, and two where a cell holds an array.
func errGrouped(text string) error {
	return fmt.Errorf("%s %w", number.Quote(text), errOneOrSeveral)
}

var errOneOrSeveral = errors.New("could be one score or several; remove the commas, or put it in brackets")

func checkScores(scores []int64) error {
	switch {
	case len(scores) == 0:
		return errors.New("the array is empty")
	case len(scores) > number.MaxList:
		return number.ErrLongList
	}
	return solve.CheckScores(scores)
}
