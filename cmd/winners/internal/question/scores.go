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
	guard := lengthGuard{emit: emit, isSure: k.Layout != Unknown || k.Lines || k.Field.Placed}
	isCount := func(*records.Record) bool { return k.Layout == Count }
	list := k.newList()
	var row Row[[]int64]
	count, readErr := eachCounted(r, isCount, func(record *records.Record) error {
		k.scan(list, record)
		row.Record = *record
		row.Question = list.Values()
		row.Err = cmp.Or(list.Close(), checkScores(row.Question))
		return guard.add(&row, list.Brackets == 0 && row.Names == nil)
	})
	if err := cmp.Or(guard.decide(), readErr); err != nil {
		return err
	}
	return checkRowCount(count, r.Header().File, emit)
}

func (k Scores) readByLengths(r *records.Reader, emit func(*Row[[]int64]) error) error {
	g := grouper{header: &records.Header{File: r.Header().File}, wantsCount: k.Layout == CountLength}
	g.emit = func(row *Row[[]int64]) error {
		row.Err = cmp.Or(row.Err, checkScores(row.Question))
		return emit(row)
	}
	return g.read(r, k)
}

// maxPending is the number of rows that are held back while each may start with its length. So many
// are no accident, and a stream that waited for more would seem to hang.
const maxPending = 20

// A lengthGuard holds back the first rows of a file for as long as each may start with its length.
type lengthGuard struct {
	emit    func(*Row[[]int64]) error
	isSure  bool // No row starts with its length.
	pending []*Row[[]int64]
}

// add passes on a row, or holds it back. It is bare if it has neither brackets nor a header.
func (g *lengthGuard) add(row *Row[[]int64], isBare bool) error {
	isFirst := g.pending == nil
	switch {
	case g.isSure, isFirst && row.Err != nil:
		return g.emit(row)
	case isFirst && isBare && len(row.Question) == 1:
		return records.Errorf(row.Line, "the first line is one number, which may be a score, a length or a count of arrays; "+
			"say which with --layout plain, length, count or count-length")
	}
	g.pending = append(g.pending, row.clone())
	switch {
	case row.Err == nil && (!isBare || !startsWithLength(row.Question)):
		return g.release()
	case len(g.pending) == maxPending:
		return g.decide()
	default:
		return nil
	}
}

func startsWithLength(numbers []int64) bool { return numbers[0] == int64(len(numbers)-1) }

// decide refuses the pending rows if their lengths differ. Equal ones may just start with the same score.
func (g *lengthGuard) decide() error {
	for _, row := range g.pending {
		if first := g.pending[0]; row.Err == nil && len(row.Question) != len(first.Question) {
			return records.Errorf(first.Line, "each line starts with the number of the scores after it; "+
				"say --layout length if that is their length, or --layout plain if it is a score")
		}
	}
	return g.release()
}

func (g *lengthGuard) release() error {
	pending := g.pending
	g.pending = nil
	g.isSure = true
	for _, row := range pending {
		if err := g.emit(row); err != nil {
			return err
		}
	}
	return nil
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
	case record.Form != records.Bare && number.IsGrouped(text):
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
	return fmt.Errorf("%s could be one score or several; remove the commas, or put it in brackets", number.Quote(text))
}

func checkScores(scores []int64) error {
	switch {
	case len(scores) == 0:
		return errors.New("the array is empty")
	case len(scores) > number.MaxList:
		return number.ErrLongList
	}
	return solve.CheckScores(scores)
}
