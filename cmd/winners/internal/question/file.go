package question

import (
	"fmt"
	"io"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A File is all one list: an array, steps, names or claims. It has one field, whose column the user cannot name.
type File struct {
	Name string
	io.Reader
	Say func(note string)
}

func (f File) open(syntax records.Syntax, headings ...string) (*records.Reader, error) {
	field := records.Field{Name: headings[0], First: records.Column{Names: headings}, Remedy: "give one that name"}
	return records.Open(f.Name, f, records.Options{Fields: []records.Field{field}, Syntax: syntax, Say: f.Say})
}

// Claims starts to read someone's answers for a column of the results. Every row counts, even an empty one.
func (f File) Claims(column string) (*records.Reader, error) {
	syntax := textSyntax()
	syntax.Blanks = true
	return f.open(syntax, column)
}

// Steps reads steps or cards, over any lines.
func (f File) Steps() ([]int64, error) {
	w, err := f.numbers(number.List{Labels: []string{"step", "steps", "card", "cards"}, Noun: "item"})
	switch {
	case err != nil:
		return nil, err
	case w.Len == 0:
		return nil, records.Errorf(0, "there are no items")
	case w.startsWithCount() && !w.hasHeading:
		return nil, records.Errorf(0, countedMessage, "step")
	}
	return w.Values(), nil
}

const countedMessage = "the first line is the number of the items after it; remove it if it is their count, or else put the heading %s above it"

// A whole is the numbers of a file, and how they fall on its lines.
type whole struct {
	number.List
	hasHeading    bool
	lines, widest int
	first         []int64 // The number on the first line, if it has only one.
	grouped       string  // The last cell like "1,234", which was read as one number.
}

func (w *whole) startsWithCount() bool {
	return w.lines > 1 && w.Outside > 0 && slices.Equal(w.first, []int64{int64(w.Len - 1)})
}

func (f File) numbers(list number.List) (*whole, error) {
	syntax := listSyntax(list.Labels)
	syntax.Whole = true
	syntax.Pieces = true
	r, err := f.open(syntax, list.Labels...)
	if err != nil {
		return nil, err
	}
	w, before := &whole{List: list, hasHeading: r.Header().Names != nil || r.HasTitle}, 0
	err = r.Each(func(record *records.Record) error {
		if w.Fail(record.Err); w.Err == nil {
			w.add(record)
		}
		if w.Err != nil {
			return &records.Error{Line: record.Line, Err: w.Err}
		}
		if w.lines == 0 && w.Len == 1 {
			w.first = w.Values()
		}
		if !record.GoesOn && w.Len > before {
			w.lines, w.widest, before = w.lines+1, max(w.widest, w.Len-before), w.Len
		}
		return nil
	})
	if err == nil && w.Close() != nil {
		err = &records.Error{Err: w.Err}
	}
	return w, err
}

func (w *whole) add(record *records.Record) {
	if slices.ContainsFunc(record.Cells, IsTotal) {
		w.Fail(fmt.Errorf("this row is labelled as a total, and may be no %s; remove it, or rename it", w.Noun))
	}
	switch text, how := record.Cell(record.Places[0].From); {
	case record.Form != records.Bare && (number.Trim(text) == "" || number.IsGrouped(text)):
		w.grouped = text
		w.Cell(text, how)
	case record.Form == records.Cells:
		w.Line(text, number.Standard)
	default:
		w.Piece(text, how, record.GoesOn)
	}
}

// IsTotal reports whether a cell labels the sum at the foot of a spreadsheet.
func IsTotal(cell string) bool {
	return len(cell) > 2 && (cell[0]|' ' == 't' || cell[0]|' ' == 's' || cell[0]|' ' == 'g') && slices.Contains([]string{"total", "totals", "grand total", "sum"}, records.NormalizeHeading(cell))
}
