package question

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// An Integer is one named value of a question.
type Integer struct {
	records.Field
	IsSeat   bool   // It may be below 1, so Build must check it.
	Optional bool   // It is read only if the user places it, and otherwise no column may look like it.
	Flag     string // If set, it gave Value, which stands in every row; the rows then leave it out.
	Value    int64
}

// Integers is a [Kind] of question that is some named integers.
type Integers[Q any] struct {
	Fields []Integer
	Layout Layout // Unknown, Count or Stream.
	Lines  bool   // No row is a count or a terminator.
	// Build makes a question of a value for each field, 0 if it was not read; or says why they are none.
	Build func(values []int64) (Q, error)

	chosen []records.Field // Those in the rows, as the files so far have chosen between a spare one and another.
}

// Options says what to look for in the next file.
func (k *Integers[Q]) Options() records.Options {
	if k.Layout == Stream {
		return records.Options{Fields: []records.Field{{Name: "numbers"}}, Syntax: listSyntax(nil)}
	}
	options := records.Options{Fields: k.InRows(), Syntax: integerSyntax()}
	options.Lines = k.Lines
	return options
}

// InRows returns the fields that are read from the rows.
func (k *Integers[Q]) InRows() (fields []records.Field) {
	if k.chosen != nil {
		return k.chosen
	}
	for _, field := range k.Fields {
		if field.Flag == "" && field.First.IsSet() {
			fields = append(fields, field.Field)
		}
	}
	return fields
}

// Read reads the rows of a file. A judge's count above them, and row of zeros below them, are none.
func (k *Integers[Q]) Read(r *records.Reader, emit func(*Row[Q]) error) error {
	var row Row[Q]
	var zeros *Row[Q] // A row of zeros, which is bad unless it is the last.
	var bound binding
	use := func(record *records.Record) error {
		if zeros != nil {
			if err := emit(zeros); err != nil {
				return err
			}
		}
		if record.Header != bound.header {
			bound = k.bind(record.Header)
		}
		if k.Layout != Stream {
			k.chosen = r.Fields
		}
		if bound.checkUnplaced(record); bound.err != nil && !k.Lines {
			return &records.Error{Line: record.Line, Err: bound.err}
		}
		row.Record, zeros = *record, nil
		if row.Err = cmp.Or(bound.err, row.Err); row.Err == nil {
			row.Question, row.Err = k.question(record, &bound)
		}
		if row.Err != nil && !k.Lines && isZeros(record) {
			zeros = held(&row)
			return nil
		}
		return emit(&row)
	}
	if k.Layout == Stream {
		return k.regroup(r, use)
	}
	count, err := eachCounted(r, use, func(first *records.Record) bool { return k.Layout == Count || !k.Lines && isCount(first) })
	if zeros != nil {
		count.rows--
	}
	if zeros != nil && zeros.Names != nil {
		r.Notef("line %d is all zeros, so it is taken for the end and not for a row", zeros.Line)
	}
	return settle(count, r.Header().File, err, emit)
}

// regroup makes a record of each group of a file's numbers.
func (k *Integers[Q]) regroup(r *records.Reader, use func(*records.Record) error) error {
	f := framer{header: &records.Header{File: r.Header().File}, emit: func(group *Row[[]int64]) error {
		for _, value := range group.Question {
			group.Cells = append(group.Cells, strconv.FormatInt(value, 10))
		}
		return use(&group.Record)
	}}
	for _, field := range k.InRows() {
		if !field.Spare {
			f.header.Places = append(f.header.Places, records.Place{Name: field.Name, From: f.size, To: f.size + 1})
			f.size++
		}
	}
	return f.read(r, Scores{})
}

// A binding says which field each place of a header holds.
type binding struct {
	header   *records.Header
	fields   []int
	values   []int64
	unplaced []records.Place // The columns that have the name of an optional field.
	err      error           // Why no row under the header can be answered.
}

func (k *Integers[Q]) bind(h *records.Header) binding {
	b := binding{header: h}
	for _, field := range k.Fields {
		b.values = append(b.values, field.Value)
		for i, name := range h.Names {
			switch {
			case h.PlaceOf(i) != nil:
			case field.Flag != "" && field.First.Matches(name):
				b.err = fmt.Errorf("%s is given by both %s and the column %s; leave out one", field.Name, field.Flag, number.Quote(name))
			case field.Optional && strings.ReplaceAll(strings.ReplaceAll(records.NormalizeHeading(name), "-", "_"), " ", "_") == field.Name:
				b.unplaced = append(b.unplaced, records.Place{Name: field.Name, From: i})
			}
		}
	}
	for _, place := range h.Places {
		b.fields = append(b.fields, slices.IndexFunc(k.Fields, func(f Integer) bool { return f.Name == place.Name }))
	}
	return b
}

// checkUnplaced refuses an unplaced column whose first cell is a whole number, and not, say, a time.
func (b *binding) checkUnplaced(record *records.Record) {
	b.unplaced = slices.DeleteFunc(b.unplaced, func(place records.Place) bool {
		text, how := record.Cell(place.From)
		if _, err := how.Int("", text); err == nil {
			b.err = fmt.Errorf("the column %s may be part of the game, or not; say --field %s=%[1]s to play by it, or --start 1 to ignore it",
				number.Quote(record.Names[place.From]), place.Name)
		}
		return number.Trim(text) != ""
	})
}

func (k *Integers[Q]) question(record *records.Record, b *binding) (question Q, err error) {
	for i, place := range record.Places {
		text, how := record.Cell(place.From)
		if field := b.fields[i]; k.Fields[field].IsSeat {
			b.values[field], err = how.Int(place.Name, text)
		} else {
			b.values[field], err = how.Positive(place.Name, text)
		}
		if err != nil {
			return question, err
		}
	}
	return k.Build(b.values)
}

// isCount reports whether a first record is a judge's number of rows, which takes a
// question of several fields to tell.
func isCount(record *records.Record) bool {
	isTyped := record.Form == records.Bare || record.Form == records.Cells && record.Names == nil
	if !isTyped || len(record.Cells) != 1 || record.Err == nil && len(record.Places) == 1 {
		return false
	}
	count, err := number.Int("", record.Cells[0])
	return err == nil && count >= 0
}

// isZeros reports whether a record may be a judge's terminator. A full row of a table with
// other columns is not.
func isZeros(record *records.Record) bool {
	text := strings.Trim(strings.Join(record.Cells, ","), " ")
	isTable := len(record.Names) > len(record.Places) && strings.Count(strings.TrimRight(text, ", "), ",") >= len(record.Places)
	return record.Form != records.JSON && !isTable && strings.HasPrefix(text, "0") && strings.Trim(text, "0.,; \t") == ""
}
