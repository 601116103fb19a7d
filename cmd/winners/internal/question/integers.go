package question

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// Absent is the value of a field that was not read.
const Absent = math.MinInt64

// An Integer is one named value of a question.
type Integer struct {
	records.Field
	IsSeat   bool // It may be below 1, so Build must check it.
	Optional bool // It is read only if the user places it.
	// Value stands in every row if Flag, which gave it, is set. The rows then leave it out.
	Value int64
	Flag  string
}

// Integers is a [Kind] of question that is some named integers.
type Integers[Q any] struct {
	Fields []Integer
	Layout Layout // Unknown, Count or Stream.
	Lines  bool   // No row is a count or a terminator.
	// Build makes a question of a value for each field, or says why they are none.
	Build func(values []int64) (Q, error)

	settled []records.Field // What the first file read, and so the others do.
}

// Options says what to look for in the next file.
func (k *Integers[Q]) Options() records.Options {
	if k.Layout == Stream {
		return records.Options{Fields: []records.Field{{Name: "numbers", Fixed: true}}, List: true}
	}
	return records.Options{Fields: k.Read(), Lines: k.Lines}
}

// Read returns the fields that are read from the rows.
func (k *Integers[Q]) Read() []records.Field {
	fields := k.settled
	for _, field := range k.Fields {
		if k.settled == nil && field.Flag == "" && (field.First.Position > 0 || field.First.Names != nil) {
			fields = append(fields, field.Field)
		}
	}
	return fields
}

// Rows yields the rows of a file. A judge's count above them, and row of zeros below
// them, are none.
func (k *Integers[Q]) Rows(r *records.Reader) iter.Seq2[*Row[Q], error] {
	var (
		row   Row[Q]
		count tally
		zeros *Row[Q] // A row of zeros, which is bad unless it is the last.
		bound binding
	)
	read := func(record *records.Record, emit func(*Row[Q]) error) (err error) {
		if record == nil {
			if zeros != nil && zeros.Names != nil {
				r.Notef("line %d is all zeros, so it is taken for the end and not for a row", zeros.Line)
			}
			return cmp.Or(k.checkHeader(r.Header(), 0), settle(count, "rows", r, emit))
		}
		if count == (tally{}) && zeros == nil && (k.Layout == Count || k.Layout == Unknown && !k.Lines && isCount(record)) {
			count, err = readCount(record)
			return err
		}
		if held := zeros; held != nil {
			zeros = nil
			count.rows++
			if err := emit(held); err != nil {
				return err
			}
		}
		if record.Header != bound.header {
			bound = k.bind(record)
			k.warnOfUnplaced(r, record)
			if bound.err != nil && !k.Lines {
				return bound.err
			}
		}
		row.Record = *record
		if row.Err == nil {
			row.Question, row.Err = k.read(record, &bound)
		}
		if row.Err != nil && !k.Lines && isZeros(record) {
			zeros = &Row[Q]{Record: row.Record}
			zeros.Cells = slices.Clone(zeros.Cells)
			return nil
		}
		count.rows++
		return emit(&row)
	}
	if k.Layout == Stream {
		return rows(r, regroup(r, k.Read(), read))
	}
	return rows(r, read)
}

// A binding says which field each place of a header holds.
type binding struct {
	header *records.Header
	fields []int
	values []int64
	err    error
}

func (k *Integers[Q]) bind(record *records.Record) binding {
	b := binding{header: record.Header, err: k.checkHeader(record.Header, record.Line)}
	for _, field := range k.Fields {
		b.values = append(b.values, Absent)
		if field.Flag != "" {
			b.values[len(b.values)-1] = field.Value
		}
	}
	for _, place := range record.Places {
		b.fields = append(b.fields, slices.IndexFunc(k.Fields, func(f Integer) bool { return f.Name == place.Name }))
	}
	return b
}

// warnOfUnplaced warns of a column that has the name of a field which only the user can place.
func (k *Integers[Q]) warnOfUnplaced(r *records.Reader, record *records.Record) {
	for i, name := range record.Names {
		key := strings.ReplaceAll(strings.ReplaceAll(number.Key(name), "-", "_"), " ", "_")
		isUnplaced := func(f Integer) bool { return f.Optional && !f.Placed && f.Name == key }
		if record.PlaceOf(i) == nil && slices.ContainsFunc(k.Fields, isUnplaced) {
			r.WarnOncef("the column %s does not change the game; if it should, say --field %s=%[1]s", number.Quote(name), key)
		}
	}
}

// checkHeader refuses a header that names a field which a flag has given.
func (k *Integers[Q]) checkHeader(h *records.Header, line int64) error {
	for _, field := range k.Fields {
		for i, name := range h.Names {
			if field.Flag != "" && field.First.Matches(name) && h.PlaceOf(i) == nil {
				return records.Errorf(line, "%s is given by both %s and the column %s; leave out one", field.Name, field.Flag, number.Quote(name))
			}
		}
	}
	return nil
}

func (k *Integers[Q]) read(record *records.Record, b *binding) (question Q, err error) {
	if b.err != nil {
		return question, errors.Unwrap(b.err)
	}
	if k.settled == nil && !k.Lines {
		k.settled = records.Settle(k.Read(), record.Header)
	}
	for i, place := range record.Places {
		text, how := record.Cell(place.From)
		value := &b.values[b.fields[i]]
		if k.Fields[b.fields[i]].IsSeat {
			*value, err = how.Int(place.Name, text)
		} else {
			*value, err = how.Positive(place.Name, text)
		}
		if err == nil && *value == Absent {
			err = fmt.Errorf("%s is %d, which is no seat", place.Name, *value)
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
	if record.Names != nil || record.Form > records.Bare || len(record.Cells) != 1 || record.Err == nil {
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
	return record.Form <= records.Bare && !isTable && strings.HasPrefix(text, "0") && strings.Trim(text, "0.,; \t") == ""
}
