package question

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// An IntegerField is one named integer of a question.
type IntegerField struct {
	records.Field
	IsSeat   bool   // The value may be less than 1, so Build must validate it.
	Optional bool   // Read only if the user maps it. An unmapped column with its name is an error.
	Flag     string // If set, this flag supplies Value, and the rows omit the field.
	Value    int64
}

// An IntegerParser is a [Parser] for questions that consist of named integers.
type IntegerParser[Q any] struct {
	Fields   []IntegerField
	Layout   Layout // Unknown, Count or Stream.
	LineMode bool   // Do not treat any row as a count or as the end of the input.
	// Build makes a question from one value per field, or returns an error if the
	// values are invalid. A field that was neither read nor set by a flag is 0.
	Build func(values []int64) (Q, error)

	chosen []records.Field // The fields to read, once a file has resolved any fallback field.
}

// SubmissionField is the name of a placeholder field that is used when flags
// supply the whole question. The rows then contain only a submitted answer, and
// this field allows their header to be recognized.
const SubmissionField = "the submitted answer"

// Options implements [Parser].
func (p *IntegerParser[Q]) Options(answers records.Column) records.Options {
	if p.Layout == Stream {
		return records.Options{Fields: []records.Field{{Name: "numbers"}}, Syntax: listSyntax(nil)}
	}
	options := records.Options{Fields: p.RowFields(), Syntax: integerSyntax(), Extra: answers}
	if options.Fields == nil {
		options.Fields = []records.Field{{Name: SubmissionField, First: answers, Explicit: true, Hint: "check the column passed to --expect"}}
		options.Syntax = answerSyntax()
	}
	options.LineMode = p.LineMode
	return options
}

// RowFields returns the fields that are read from the rows, rather than from flags.
func (p *IntegerParser[Q]) RowFields() (fields []records.Field) {
	if p.chosen != nil {
		return p.chosen
	}
	for _, field := range p.Fields {
		if field.Flag == "" && field.First.IsSet() {
			fields = append(fields, field.Field)
		}
	}
	return fields
}

// ReadRows implements [Parser]. It does not emit a judge's leading row count or
// final row of zeros.
func (p *IntegerParser[Q]) ReadRows(r *records.Reader, emit func(*Row[Q]) error) error {
	rows := &integerRows[Q]{IntegerParser: p, emit: emit}
	if p.Layout == Stream {
		return p.regroup(r, rows.add)
	}
	hasFields := p.RowFields() != nil
	detector := countDetector{ruledOut: p.Layout != Unknown || p.LineMode || !hasFields}
	count, err := eachCounted(r, p.isCount, func(record *records.Record) error {
		if hasFields {
			p.chosen = r.Fields
		}
		detector.add(record)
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
	if err := detector.check(); err != nil {
		return emit(invalidRow[Q](r.Header().File, detector.line, err))
	}
	return checkRowCount(count, r.Header().File, emit)
}

func (p *IntegerParser[Q]) isCount(first *records.Record) bool {
	return p.Layout == Count || !p.LineMode && isCount(first)
}

// regroup reads a file in the Stream layout, and calls use with a record for
// each group of numbers.
func (p *IntegerParser[Q]) regroup(r *records.Reader, use func(*records.Record) error) error {
	header := &records.Header{File: r.Header().File}
	for _, field := range p.RowFields() {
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
	return g.read(r, ArrayParser{})
}

// integerRows converts the records of one file to rows.
type integerRows[Q any] struct {
	*IntegerParser[Q]
	emit  func(*Row[Q]) error
	bound binding
	row   Row[Q]
	zeros *Row[Q] // A delayed row of zeros, which is invalid unless it is the last row.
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
	rows.bound.checkUnmapped(record)
	if rows.bound.err != nil && !rows.LineMode {
		return &records.Error{Line: record.Line, Err: rows.bound.err}
	}
	row := &rows.row
	row.Record = *record
	row.Question, row.Err = rows.question(record)
	if row.Err != nil && !rows.LineMode && isZeros(record) {
		rows.zeros = row.clone()
		return nil
	}
	return rows.emit(row)
}

func (rows *integerRows[Q]) question(record *records.Record) (none Q, err error) {
	b := &rows.bound
	if b.err != nil {
		return none, b.err
	}
	if record.Err != nil {
		return none, record.Err
	}
	for i, span := range record.Spans {
		text, notation := record.Cell(span.From)
		if span.Name == SubmissionField {
			continue
		}
		field := b.fields[i]
		if rows.Fields[field].IsSeat {
			b.values[field], err = notation.ParseInt(span.Name, text)
		} else {
			b.values[field], err = notation.ParsePositive(span.Name, text)
		}
		if err != nil {
			return none, err
		}
	}
	return rows.Build(b.values)
}

// A binding maps each span of a header to the index of its field.
type binding struct {
	header   *records.Header
	fields   []int
	values   []int64
	unmapped []records.Span // Columns that have the name of an optional field.
	err      error          // If set, no row under this header can be answered.
}

var toSnakeCase = strings.NewReplacer("-", "_", " ", "_")

func bind(fields []IntegerField, h *records.Header) binding {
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
				b.unmapped = append(b.unmapped, records.Span{Name: field.Name, From: i})
			}
		}
	}
	for _, span := range h.Spans {
		b.fields = append(b.fields, slices.IndexFunc(fields, func(f IntegerField) bool { return f.Name == span.Name }))
	}
	return b
}

// checkUnmapped sets b.err if the first non-empty cell of an unmapped column is
// an integer. Other values, such as a start time, cannot be part of the game.
func (b *binding) checkUnmapped(record *records.Record) {
	var stillEmpty []records.Span
	for _, span := range b.unmapped {
		text, notation := record.Cell(span.From)
		if number.Trim(text) == "" {
			stillEmpty = append(stillEmpty, span)
		} else if _, err := notation.ParseInt("", text); err == nil {
			b.err = fmt.Errorf("cannot tell whether the column %s is part of the game; use %s to apply it, "+
				"or --start 1 to ignore it", number.Quote(record.Names[span.From]), record.FieldFlags(span.Name, span.From))
		}
	}
	b.unmapped = stillEmpty
}
