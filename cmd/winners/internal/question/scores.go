package question

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/solve"
)

// ScoresField returns the field of an array, under its usual names.
func ScoresField() records.Field {
	return records.Field{Name: "scores", First: records.Column{Names: []string{"scores", "nums"}},
		Remedy: "name it with --field scores=NAME, or for a score in each cell --field scores=FIRST..LAST"}
}

// Scores is a [Kind] of question that is an array. A field that spans columns has a score
// in each cell.
type Scores struct {
	Field  records.Field
	Layout Layout
	Lines  bool
}

// Options says what to look for in a file.
func (k Scores) Options() records.Options {
	options := records.Options{Fields: []records.Field{k.Field}, Syntax: listSyntax(k.Field.First.Names)}
	if k.Field.Last.IsSet() {
		options.Syntax = integerSyntax()
	}
	options.Lines = k.Lines
	return options
}

func (k Scores) newList() *number.List { return &number.List{Labels: k.Field.First.Names} }

// Read reads the arrays of a file. Unless the user has said how they are laid out, the first rows
// are held for as long as each starts with its length.
func (k Scores) Read(r *records.Reader, emit func(*Row[[]int64]) error) error {
	if k.Layout.HasLengths() {
		f := framer{header: &records.Header{File: r.Header().File}, wantsCount: k.Layout == CountLength, emit: func(row *Row[[]int64]) error {
			row.Err = cmp.Or(row.Err, checkScores(row.Question))
			return emit(row)
		}}
		return f.read(r, k)
	}
	var row Row[[]int64]
	var doubted []*Row[[]int64]
	list, isSure := k.newList(), k.Layout != Unknown || k.Lines || k.Field.Placed
	use := func(record *records.Record) (err error) {
		k.scan(list, record)
		row.Record, row.Question = *record, list.Values()
		if row.Err = cmp.Or(list.Close(), checkScores(row.Question)); isSure || row.Err != nil && doubted == nil {
			return emit(&row)
		}
		isBare := list.Brackets == 0 && row.Names == nil
		if doubted == nil && isBare && list.Len == 1 {
			return records.Errorf(row.Line, "the first line is one number, which may be a score, a length or a count of arrays; "+
				"say which with --layout plain, length, count or count-length")
		}
		doubted, isSure = append(doubted, held(&row)), row.Err == nil && (!isBare || row.Question[0] != int64(list.Len-1))
		if isSure || len(doubted) == 20 {
			err, doubted, isSure = release(doubted, isSure, emit), nil, true
		}
		return err
	}
	count, err := eachCounted(r, use, func(*records.Record) bool { return k.Layout == Count })
	return settle(count, r.Header().File, cmp.Or(release(doubted, false, emit), err), emit)
}

// release passes on some rows. Unless they are sure to have no lengths, it refuses them if those would differ.
func release(rows []*Row[[]int64], isSure bool, emit func(*Row[[]int64]) error) (err error) {
	if !isSure && slices.ContainsFunc(rows, func(row *Row[[]int64]) bool { return row.Err == nil && len(row.Question) != len(rows[0].Question) }) {
		return records.Errorf(rows[0].Line, "each line starts with the number of the scores after it; "+
			"say --layout length if that is their length, or --layout plain if it is a score")
	}
	for i := 0; i < len(rows) && err == nil; i++ {
		err = emit(rows[i])
	}
	return err
}

// scan leaves the scores of a record, or its fault, in list.
func (k Scores) scan(list *number.List, record *records.Record) {
	list.Reset()
	if list.Fail(record.Err); record.Err != nil {
		return
	}
	place := record.Places[0]
	switch text, how := record.Cell(place.From); {
	case k.Field.Last.IsSet():
		end := min(place.To, len(record.Cells))
		for end > place.From && (number.Trim(record.Cells[end-1]) == "" || record.Cells[end-1] == "null") {
			end--
		}
		for i := place.From; i < end; i++ {
			list.Cell(record.Cell(i))
		}
	case text == "" && slices.Contains(record.Names, "first_wins"):
		list.Fail(errors.New("the scores are missing; winners leaves them out of a bad row, and of an array of over 10,000"))
	case record.Form != records.Bare && number.IsGrouped(text):
		list.Fail(errGrouped(text))
	case record.Form == records.Cells: // There a comma separates, whatever the table's separator is.
		list.Line(text, number.Standard)
	default:
		list.Line(text, how)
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
