package question

import (
	"fmt"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Layout is an online judge's way of adding counts and lengths to its questions.
type Layout string

// The layouts. Their values are the names that --layout accepts.
const (
	Unknown     Layout = ""             // Like Plain, but input that may contain lengths is rejected.
	Plain       Layout = "plain"        // Every number is a score.
	Length      Layout = "length"       // Each array is preceded by its length.
	CountLength Layout = "count-length" // The number of arrays, then arrays as in Length.
	Count       Layout = "count"        // The number of rows, then the rows.
	Stream      Layout = "stream"       // Each question is a group of integers on any lines.
)

// HasLengths reports whether each array is preceded by its length.
func (l Layout) HasLengths() bool { return l == Length || l == CountLength }

// A rowCount tracks the declared and the actual number of rows in a file.
type rowCount struct {
	line     int64 // The line of the declared count, or 0 if there is none.
	declared int64
	rows     int64
}

// eachCounted calls use for each record, and counts the records. If isCount
// returns true for the first record, that record is parsed as the declared
// count instead.
func eachCounted(r *records.Reader, isCount func(*records.Record) bool, use func(*records.Record) error) (rowCount, error) {
	var count rowCount
	err := r.Each(func(record *records.Record) error {
		isFirst := count == rowCount{}
		if !isFirst || !isCount(record) {
			count.rows++
			return use(record)
		}
		declared, err := number.ParseInt("the number of rows", strings.Join(record.Cells, " "))
		if err != nil {
			return records.Errorf(record.Line, "%w (--layout count expects it on the first line)", err)
		}
		count = rowCount{line: record.Line, declared: declared}
		return nil
	})
	return count, err
}

// checkRowCount emits an invalid row for the count's line if the declared count
// was wrong.
func checkRowCount[Q any](count rowCount, file string, emit func(*Row[Q]) error) error {
	if count.line == 0 || count.rows == count.declared {
		return nil
	}
	err := fmt.Errorf("this line specifies a count of %d, but the number of questions is %d; correct the count", count.declared, count.rows)
	return emit(invalidRow[Q](file, count.line, err))
}

// invalidRow returns a row that has an error and no cells.
func invalidRow[Q any](file string, line int64, err error) *Row[Q] {
	return &Row[Q]{Record: records.Record{Header: &records.Header{File: file}, Line: line, Err: err}}
}

// isCount reports whether a first record is a judge's row count. A count can be
// recognized only if a question has more than one field.
func isCount(record *records.Record) bool {
	isFreeForm := record.Form == records.FreeForm || record.Form == records.Cells && record.Names == nil
	isQuestion := record.Err == nil && len(record.Spans) == 1
	if !isFreeForm || isQuestion || len(record.Cells) != 1 {
		return false
	}
	count, err := number.ParseInt("", record.Cells[0])
	return err == nil && count >= 0
}

// A countDetector examines a file with one number per row, to detect whether
// the first number may be the count of the others.
type countDetector struct {
	ruledOut    bool // The first number cannot be an undeclared count.
	line        int64
	first, last int64
	rows        int64
	step        int64 // The second number minus the first.
	isUneven    bool
}

func (d *countDetector) add(record *records.Record) {
	if d.ruledOut || record.Names != nil || len(record.Spans) != 1 || len(record.Cells) != 1 {
		d.ruledOut = true
		return
	}
	value, _ := record.Notation.ParseInt("", record.Cells[0]) // An invalid row still counts as a row.
	switch d.rows {
	case 0:
		d.line = record.Line
		d.first = value
	case 1:
		d.step = value - d.last
	default:
		d.isUneven = d.isUneven || value-d.last != d.step
	}
	d.last = value
	d.rows++
}

// check returns an error if the first number equals the count of the others. It
// makes an exception for evenly spaced numbers, such as the output of seq, and
// for numbers that end in 0.
func (d *countDetector) check() error {
	if d.ruledOut || d.first != d.rows-1 || !d.isUneven || d.last == 0 {
		return nil
	}
	return CountError(d.first)
}

// A CountError reports that the first row, which has already been answered,
// also equals the number of rows after it. It is reported like an invalid row,
// but does not consume a submitted answer or add a row to the output.
type CountError int64

func (e CountError) Error() string {
	return fmt.Sprintf("%d was answered as a question, but it also equals the number of rows after it; "+
		"use --layout count if it is a row count, or --layout stream if it is a question", int64(e))
}

// isZeros reports whether a record could be the row of zeros that ends a
// judge's input. A row that also fills the other columns of a table does not
// qualify.
func isZeros(record *records.Record) bool {
	if record.Form == records.JSON {
		return false
	}
	text := strings.Trim(strings.Join(record.Cells, ","), " ")
	cells := strings.Count(strings.TrimRight(text, ", "), ",") + 1
	if len(record.Names) > len(record.Spans) && cells > len(record.Spans) {
		return false
	}
	return strings.HasPrefix(text, "0") && strings.Trim(text, "0.,; \t") == ""
}
