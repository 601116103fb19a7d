package question

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/solve"
)

var errEmptyArray = errors.New("the array is empty")

// ScoresField returns the field of an array, under its usual names.
func ScoresField() records.Field {
	return records.Field{Name: "scores", First: records.Column{Names: []string{"scores", "nums"}}}
}

func newList() *number.List { return &number.List{Labels: ScoresField().First.Names} }

// Scores is a [Kind] of question that is an array. A field that spans columns has a score
// in each cell.
type Scores struct {
	Field  records.Field
	Layout Layout
	Lines  bool
}

func (k Scores) isSpan() bool { return k.Field.Last.Position > 0 || k.Field.Last.Names != nil }

// Options says what to look for in a file.
func (k Scores) Options() records.Options {
	return records.Options{Fields: []records.Field{k.Field}, List: !k.isSpan(), Lines: k.Lines}
}

// Rows yields the arrays of a file.
func (k Scores) Rows(r *records.Reader) iter.Seq2[*Row[[]int64], error] {
	list := newList()
	if k.Layout.HasLengths() {
		f := framer{reader: r, wantsCount: k.Layout == CountLength}
		return rows(r, func(record *records.Record, emit func(*Row[[]int64]) error) error {
			f.emit = emit
			if record == nil {
				return f.finish()
			}
			k.scan(r, list, record)
			return f.addLine(record.Line, list)
		})
	}

	var row Row[[]int64]
	var count tally
	unproven := k.Layout == Unknown && !k.Lines && !k.Field.Placed
	return rows(r, func(record *records.Record, emit func(*Row[[]int64]) error) (err error) {
		if record == nil {
			return settle(count, "rows", r, emit)
		}
		if k.Layout == Count && count.line == 0 {
			count, err = readCount(record)
			return err
		}
		count.rows++
		k.scan(r, list, record)
		row.Record = *record
		row.Question, row.Err = array(list)
		if row.Err == nil && unproven {
			if list.Len == 1 && list.Brackets == 0 && record.Names == nil && record.Form <= records.Bare {
				return records.Errorf(record.Line, "the first line is one number, which may be a score, a length or a count of arrays; "+
					"say which with --layout plain, length, count or count-length")
			}
			unproven = false
		}
		return emit(&row)
	})
}

// scan leaves the scores of a record, or its fault, in list.
func (k Scores) scan(r *records.Reader, list *number.List, record *records.Record) {
	list.Reset()
	list.Fail(record.Err)
	if record.Err != nil {
		return
	}
	place := record.Places[0]
	if k.isSpan() {
		end := min(place.To, len(record.Cells))
		for end > place.From && isEmptyCell(record, end-1) {
			end--
		}
		for i := place.From; i < end; i++ {
			list.Cell(record.Cell(i))
		}
		return
	}
	if record.Names != nil && isEmptyCell(record, place.From) && slices.Contains(record.Names, "first_wins") {
		list.Fail(errors.New("the scores are missing; winners leaves them out of a bad row, and of an array of over 10,000"))
		return
	}
	text, how := record.Cell(place.From)
	if isOneGroupedCell(record, text, how) {
		list.Fail(errGroupedCell(text))
	} else if record.Form == records.Cells && number.IsGrouped(text) {
		r.WarnOncef("line %d has %s, which may be one score; it is read as several, and so is any later cell like it", record.Line, number.Quote(text))
	}
	warnIfNumbered(r, text, record.Line)
	list.Line(text, listNotation(record, how))
	warnIfMixed(r, list, record.Line)
}

func isEmptyCell(record *records.Record, i int) bool {
	text, how := record.Cell(i)
	return number.Trim(text) == "" || how == number.JSON && text == "null"
}

// listNotation returns the notation of the list in a cell. Within a cell of a table, a
// comma separates, whatever the file's delimiter is.
func listNotation(record *records.Record, how number.Notation) number.Notation {
	if record.Form == records.Cells {
		return number.Standard
	}
	return how
}

// isOneGroupedCell reports whether a list is a cell like "1,234", which is one score to a
// spreadsheet, and two where a cell holds an array. Between semicolons or tabs, where it
// needs no quotes, it is the usual way to write an array.
func isOneGroupedCell(record *records.Record, text string, how number.Notation) bool {
	return (record.Form == records.Cells || record.Form == records.JSON) && how == number.Standard && number.IsGrouped(text)
}

func errGroupedCell(cell string) error {
	return fmt.Errorf("%s could be one score or several; remove the commas, or put it in brackets", number.Quote(cell))
}

// warnIfNumbered warns of a line like 1. 4 9, in which only the first number has a point.
func warnIfNumbered(r *records.Reader, text string, line int64) {
	label, rest, found := strings.Cut(text, ".")
	if found && strings.TrimLeft(label, " 0123456789") == "" && !strings.Contains(number.Trim(label), " ") &&
		strings.IndexAny(rest, " \t") == 0 && number.Trim(rest) != "" && !strings.Contains(rest, ".") {
		r.WarnOncef("line %d starts with %s, which is read as a score; if it numbers the arrays, remove it", line, number.Quote(label+"."))
	}
}

func warnIfMixed(r *records.Reader, list *number.List, line int64) {
	if list.Mixed != "" && list.Err == nil {
		r.WarnOncef("line %d separates scores by both %s; it is read as one array, and so is any later line like it", line, list.Mixed)
	}
}

// array returns what was scanned as one valid array.
func array(list *number.List) ([]int64, error) {
	if err := list.Close(); err != nil {
		return nil, err
	}
	if list.Brackets > 1 || list.Brackets == 1 && list.Outside > 0 {
		return nil, errors.New("there is more beside the array's brackets; a row is one array, unless a header names its scores column")
	}
	return checked(list.Values())
}

func checked(scores []int64) ([]int64, error) {
	switch {
	case len(scores) == 0:
		return nil, errEmptyArray
	case len(scores) > number.MaxList:
		return nil, number.ErrLongList
	}
	return scores, solve.CheckScores(scores)
}

// Arguments reads one array from command-line arguments. If it has two kinds of separator,
// mixed names them.
func Arguments(args []string, layout Layout) (scores []int64, mixed string, err error) {
	if slices.ContainsFunc(args, func(arg string) bool { return number.Trim(arg) == "" }) {
		return nil, "", errors.New("an argument is empty")
	}
	list := newList()
	list.Line(records.DropInput(number.Trim(strings.Join(args, " "))), number.Standard)
	if layout == Unknown {
		scores, err = array(list)
	} else if err = list.Close(); err == nil {
		scores, err = unframe(list.Values(), layout)
	}
	return scores, list.Mixed, err
}
