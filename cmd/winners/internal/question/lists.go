package question

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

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

// Array reads one array.
func (f File) Array(layout Layout) ([]int64, error) {
	w, err := f.numbers(number.List{Labels: ScoresField().First.Names, Noun: "score"})
	switch {
	case err != nil:
		return nil, err
	case layout != Unknown, w.Brackets == 1 && w.Outside == 0:
	case w.lines == 1 && w.grouped != "":
		return nil, &records.Error{Err: errGrouped(w.grouped)}
	case w.startsWithCount() && (!w.hasHeading || w.widest > 1):
		return nil, records.Errorf(0, "the first line is one number that equals the count of the scores after it; "+
			"say --layout length if it is their length, or --layout plain if it is a score")
	case w.Brackets > 0, w.lines > 1 && w.widest > 1:
		return nil, records.Errorf(0, "this may be several arrays or one; use winners batch predict for an answer to each, "+
			"--layout plain to join them, or --layout length if a length comes first")
	}
	numbers := w.Values()
	if w.List = (number.List{}); len(numbers) > 1<<20 {
		debug.FreeOSMemory() // The list's blocks go before the solver asks for as much again.
	}
	if numbers, err = unframe(numbers, layout); err != nil {
		return nil, &records.Error{Err: err}
	}
	return numbers, nil
}

// unframe returns the one array among some numbers.
func unframe(numbers []int64, layout Layout) (scores []int64, _ error) {
	if layout == Count && len(numbers) > 0 {
		numbers = slices.Insert(numbers, 1, int64(len(numbers)-1))
	} else if !layout.HasLengths() {
		return numbers, checkScores(numbers)
	}
	f := framer{header: new(records.Header), wantsCount: layout != Length, emit: func(row *Row[[]int64]) error {
		if scores != nil && row.Question != nil {
			return errors.New("there is more than one array; for several, use winners batch predict")
		}
		scores = row.Question
		return row.Err
	}}
	err := f.finish(f.deal(1, numbers))
	return scores, cmp.Or(err, checkScores(scores))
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

// Names reads players' names: a column of a table, a name on each line, or one line of names.
func (f File) Names() (names []string, _ error) {
	heading := records.Column{Names: []string{"name", "names", "player", "student", "pupil", "姓名"}}
	r, err := f.open(textSyntax(), heading.Names...)
	if err != nil {
		return nil, err
	}
	var table error // For a line of several cells, unless it is the only line.
	isLine := false
	err = r.Each(func(record *records.Record) error {
		if record.Err != nil {
			return &records.Error{Line: record.Line, Err: record.Err}
		}
		name, _ := record.Cell(record.Places[0].From)
		if isLine = record.Form == records.Bare; isLine {
			name = strings.TrimRight(name, ",;\t ")
		}
		if isLine && (strings.ContainsAny(name, "\t;") || strings.Count(name, ",") > strings.Count(name, ", ")) {
			table = records.Errorf(record.Line, "%s has several cells; head the column of names with name, or put the name in quotes", number.Quote(name))
		}
		switch names = append(names, number.Trim(name)); {
		case len(names) > 10_000_000:
			return records.Errorf(record.Line, "there are more names than the limit of 10^7")
		case number.Trim(name) == "":
			return records.Errorf(record.Line, "name %d is empty", len(names))
		case len(names) > 1:
			return table
		}
		return nil
	})
	mayBeHeading := func(name string) bool { return slices.ContainsFunc(strings.Fields(name), heading.Matches) }
	switch {
	case err != nil || names == nil:
		return nil, cmp.Or(err, records.Errorf(0, "there are no names"))
	case len(names) == 1 && isLine:
		line := csv.NewReader(strings.NewReader(strings.NewReplacer("，", ",", "、", ",", ";", ",", "\t", ",").Replace(names[0])))
		line.TrimLeadingSpace, line.LazyQuotes = true, true
		return line.Read()
	case len(names) == 1 || r.Header().Names != nil:
	case names[0] == strconv.Itoa(len(names)-1):
		return nil, records.Errorf(0, countedMessage, "name")
	case mayBeHeading(names[0]) && !mayBeHeading(names[1]):
		return nil, records.Errorf(0, "%s may be a heading or a player; put just name above the first player", number.Quote(names[0]))
	}
	return names, nil
}
