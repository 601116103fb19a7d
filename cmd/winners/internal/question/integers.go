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

// ClaimField names the one field of rows whose question is all given by flags. It is how their header is found.
const ClaimField = "the submitted answer"

// Options says what to look for in the next file.
func (k *Integers[Q]) Options(claims records.Column) records.Options {
	if k.Layout == Stream {
		return records.Options{Fields: []records.Field{{Name: "numbers"}}, Syntax: listSyntax(nil)}
	}
	options := records.Options{Fields: k.InRows(), Syntax: integerSyntax(), Extra: claims}
	if options.Fields == nil {
		options.Fields = []records.Field{{Name: ClaimField, First: claims, Explicit: true, Hint: "check the column passed to --expect"}}
		options.Syntax = answerSyntax()
	}
	options.LineMode = k.Lines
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
	rows := &integerRows[Q]{Integers: k, emit: emit}
	if k.Layout == Stream {
		return k.regroup(r, rows.add)
	}
	hasFields := k.InRows() != nil
	column := loneColumn{isOther: k.Layout != Unknown || k.Lines || !hasFields}
	count, err := eachCounted(r, k.isCount, func(record *records.Record) error {
		if hasFields {
			k.chosen = r.Fields
		}
		column.add(record)
		return rows.add(record)
	})
	if rows.zeros != nil {
		count.rows--
		if rows.zeros.Names != nil {
			r.Notef("line %d is all zeros, so it was treated as the end of the input", rows.zeros.Line)
		}
	}
	if err != nil {
		return err
	}
	if err := column.check(); err != nil {
		return emit(badLine[Q](r.Header().File, column.line, err))
	}
	return checkRowCount(count, r.Header().File, emit)
}

func (k *Integers[Q]) isCount(first *records.Record) bool {
	return k.Layout == Count || !k.Lines && isCount(first)
}

// regroup makes a record of each group of a file's numbers.
func (k *Integers[Q]) regroup(r *records.Reader, use func(*records.Record) error) error {
	header := &records.Header{File: r.Header().File}
	for _, field := range k.InRows() {
		if !field.Fallback {
			at := len(header.Spans)
			header.Spans = append(header.Spans, records.Span{Name: field.Name, From: at, To: at + 1})
		}
	}
	g := grouper{header: header, size: len(header.Spans), emit: func(group *Row[[]int64]) error {
		for _, value := range group.Question {
			group.Cells = append(group.Cells, strconv.FormatInt(value, 10))
		}
		return use(&group.Record)
	}}
	return g.read(r, Scores{})
}

// integerRows makes a row of each record of one file.
type integerRows[Q any] struct {
	*Integers[Q]
	emit  func(*Row[Q]) error
	bound binding
	row   Row[Q]
	zeros *Row[Q] // A row of zeros, which is bad unless it is the last.
}

func (rows *integerRows[Q]) add(record *records.Record) error {
	if rows.zeros != nil {
		if err := rows.emit(rows.zeros); err != nil {
			return err
		}
		rows.zeros = nil
	}
	if record.Header != rows.bound.header {
		rows.bound = bind(rows.Fields, record.Header)
	}
	rows.bound.checkUnplaced(record)
	if rows.bound.err != nil && !rows.Lines {
		return &records.Error{Line: record.Line, Err: rows.bound.err}
	}
	row := &rows.row
	row.Record = *record
	row.Question, row.Err = rows.question(record)
	if row.Err != nil && !rows.Lines && isZeros(record) {
		rows.zeros = row.clone()
		return nil
	}
	return rows.emit(row)
}

func (rows *integerRows[Q]) question(record *records.Record) (none Q, err error) {
	b := &rows.bound
	if err := cmp.Or(b.err, record.Err); err != nil {
		return none, err
	}
	for i, place := range record.Spans {
		text, how := record.Cell(place.From)
		if place.Name == ClaimField {
			continue
		}
		field := b.fields[i]
		if rows.Fields[field].IsSeat {
			b.values[field], err = how.ParseInt(place.Name, text)
		} else {
			b.values[field], err = how.ParsePositive(place.Name, text)
		}
		if err != nil {
			return none, err
		}
	}
	return rows.Build(b.values)
}

// A binding says which field each place of a header holds.
type binding struct {
	header   *records.Header
	fields   []int
	values   []int64
	unplaced []records.Span // The columns that have the name of an optional field.
	err      error          // Why no row under the header can be answered.
}

var toSnakeCase = strings.NewReplacer("-", "_", " ", "_")

func bind(fields []Integer, h *records.Header) binding {
	b := binding{header: h}
	for _, field := range fields {
		b.values = append(b.values, field.Value)
		for i, name := range h.Names {
			if h.SpanAt(i) != nil {
				continue
			}
			if field.Flag != "" && field.First.Matches(name) {
				b.err = fmt.Errorf("%s is specified by both %s and the column %s; remove one of them",
					field.Name, field.Flag, number.Quote(name))
			}
			if field.Optional && toSnakeCase.Replace(records.NormalizeName(name)) == field.Name {
				b.unplaced = append(b.unplaced, records.Span{Name: field.Name, From: i})
			}
		}
	}
	for _, place := range h.Spans {
		b.fields = append(b.fields, slices.IndexFunc(fields, func(f Integer) bool { return f.Name == place.Name }))
	}
	return b
}

// checkUnplaced refuses an unplaced column whose first cell is a whole number, and not, say, a time.
func (b *binding) checkUnplaced(record *records.Record) {
	var stillEmpty []records.Span
	for _, place := range b.unplaced {
		text, how := record.Cell(place.From)
		if number.Trim(text) == "" {
			stillEmpty = append(stillEmpty, place)
		} else if _, err := how.ParseInt("", text); err == nil {
			b.err = fmt.Errorf("cannot tell whether the column %s is part of the game; use %s to apply it, "+
				"or --start 1 to ignore it", number.Quote(record.Names[place.From]), record.FieldFlags(place.Name, place.From))
		}
	}
	b.unplaced = stillEmpty
}
