package question

import (
	"fmt"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Layout is how a contest judge frames its questions.
type Layout string

// The layouts, by the names that users give.
const (
	Unknown     Layout = ""             // Plain, unless the file may have a length in it.
	Plain       Layout = "plain"        // Every number is a score.
	Length      Layout = "length"       // A length, then that many scores; and again.
	CountLength Layout = "count-length" // The number of arrays, then each as for Length.
	Count       Layout = "count"        // The number of rows, then the rows.
	Stream      Layout = "stream"       // Numbers over any lines, and a question of integers for each group.
)

// HasLengths reports whether a length stands before each array.
func (l Layout) HasLengths() bool { return l == Length || l == CountLength }

// A rowCount compares the rows of a file with the count on its first line.
type rowCount struct {
	line     int64 // 0 if there is no count.
	declared int64
	rows     int64
}

// eachCounted is [records.Reader.Each] for a file whose first record may be the number of the others.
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

// checkRowCount ends a file. If its count was wrong, that line is a bad row.
func checkRowCount[Q any](count rowCount, file string, emit func(*Row[Q]) error) error {
	if count.line == 0 || count.rows == count.declared {
		return nil
	}
	err := fmt.Errorf("the question count on this line is %d, but the input has %d", count.declared, count.rows)
	return emit(invalidRow[Q](file, count.line, err))
}

// invalidRow returns a bad row that has no cells.
func invalidRow[Q any](file string, line int64, err error) *Row[Q] {
	return &Row[Q]{Record: records.Record{Header: &records.Header{File: file}, Line: line, Err: err}}
}

// isCount reports whether a first record is a judge's number of rows, which takes a
// question of several fields to tell.
func isCount(record *records.Record) bool {
	isFreeForm := record.Form == records.FreeForm || record.Form == records.Cells && record.Names == nil
	isQuestion := record.Err == nil && len(record.Spans) == 1
	if !isFreeForm || isQuestion || len(record.Cells) != 1 {
		return false
	}
	count, err := number.ParseInt("", record.Cells[0])
	return err == nil && count >= 0
}

// A countDetector watches rows of one number each, whose first may be the count of the others.
type countDetector struct {
	ruledOut    bool // Some row has a header, or several cells.
	line        int64
	first, last int64
	rows        int64
	step        int64 // From the first to the second.
	isUneven    bool
}

func (d *countDetector) add(record *records.Record) {
	if d.ruledOut || record.Names != nil || len(record.Spans) != 1 || len(record.Cells) != 1 {
		d.ruledOut = true
		return
	}
	value, _ := record.Notation.ParseInt("", record.Cells[0]) // A bad row is still a row.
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

// check returns an error if the first number is the count of the rest. It is none if they go in equal
// steps, as from seq, or if a 0 ends them.
func (d *countDetector) check() error {
	if d.ruledOut || d.first != d.rows-1 || !d.isUneven || d.last == 0 {
		return nil
	}
	return CountError(d.first)
}

// A CountError is the fault of a row that was answered, and then proved to be the number of the others. It
// is reported as a bad row is, but has no claim and no row in the output.
type CountError int64

func (e CountError) Error() string {
	return fmt.Sprintf("%d was answered as a question, but it also equals the number of rows after it; "+
		"use --layout count if it is a row count, or --layout stream if it is a question", int64(e))
}

// isZeros reports whether a record may be the zeros that end a judge's input. A full row of a table
// with other columns is not.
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
