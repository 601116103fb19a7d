package batch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// Claims say where someone else's answers are. Only the rows that differ from them are printed.
type Claims struct {
	Result string         // The column of the view that they are for, or "" for its answer.
	File   *files.Input   // It has one for each row.
	Column records.Column // Or else each row has its own.
}

// A claim is someone's answer to one row, as typed. It is empty if they gave none.
type claim struct {
	text string
	how  number.Notation
}

var verdicts = map[string]string{"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}

// agrees reports whether the claim says the same as a cell of a result.
func (c claim) agrees(cell []byte) bool {
	if c.text == string(cell) { // Nearly every row.
		return c.text != ""
	}
	text, want := number.Trim(c.text), string(cell)
	if label, answer, found := strings.Cut(text, ":"); found && strings.TrimRight(number.Key(label), " #0123456789") == "case" {
		text = number.Trim(answer) // As judges write Case 1: or Case #1:.
	}
	switch {
	case text == "" || want == "":
		return false
	case want == "true" || want == "false":
		return verdicts[number.Key(text)] == want
	case want[0] == '[':
		var claimed, answer number.List
		claimed.Line(strings.TrimSuffix(strings.TrimPrefix(text, "<"), ">"), number.Standard)
		answer.Line(want, number.JSON)
		return claimed.Close() == nil && slices.Equal(claimed.Values(), answer.Values())
	}
	if claimed, err := c.how.Int("", text); err == nil {
		return strconv.FormatInt(claimed, 10) == want
	}
	return strings.EqualFold(text, want)
}

// A claimReader gives the claim for each row in turn.
type claimReader struct {
	Claims
	say func(...string)

	file    io.Reader       // File, once it is open.
	heading func() string   // Of its column, which the first row may decide.
	records *records.Reader // Its records, once one is wanted.

	header *records.Header // The last in which Column was looked for.
	cell   int             // Where it is there, or -1.
	found  bool            // Some header has had it.
	lack   error           // Why none has, which is fatal if that holds for all the first chunk.
	warned string          // The last file that was said to lack it.
}

func (r *claimReader) next(row *records.Record) (c claim, _ error) {
	if r.File != nil {
		record, err := r.nextInFile(row.Err != nil)
		if record != nil {
			c.text, c.how = record.Cell(record.Places[0].From)
		}
		return c, err
	}
	if row.Places == nil { // It is a wrong count, and has no cells.
		return c, nil
	}
	if row.Header != r.header {
		r.findColumn(row)
	}
	if r.cell >= 0 {
		c.text, c.how = row.Cell(r.cell)
	}
	return c, nil
}

// nextInFile returns the next record of the file, or nil at its end. Under a heading an empty row is
// skipped, as it is among the questions, unless it stands for a bad row, as in a batch's own output.
func (r *claimReader) nextInFile(isBad bool) (record *records.Record, err error) {
	if r.records == nil {
		r.records, err = question.File{Name: r.File.Name, Reader: r.file, Say: func(note string) { r.say(note) }}.Claims(r.heading())
	}
	for err == nil {
		switch record, err = r.records.Next(); {
		case errors.Is(err, io.EOF):
			return nil, nil
		case err != nil:
		case !isBad && isEmptyRow(record):
		case record.Err != nil:
			err = &records.Error{Line: record.Line, Err: record.Err}
		default:
			return record, nil
		}
	}
	return nil, WithPosition(*r.File, err)
}

// isEmptyRow reports whether a record under a heading has nothing in it, not even the "" of a lone cell.
func isEmptyRow(r *records.Record) bool {
	return r.Names != nil && r.Form != records.JSON && (r.Form == records.Bare || len(r.Names) > 1) && records.IsEmptyRow(strings.Join(r.Cells, ""))
}

func (r *claimReader) findColumn(record *records.Record) {
	r.header, r.cell = record.Header, record.Extra
	err := fmt.Errorf("--expect finds no claim: there is no column %v", r.Column)
	if place := record.PlaceOf(r.cell); place != nil {
		r.cell, err = -1, fmt.Errorf("--expect finds no claim: the column %v is read as %s", r.Column, place.Name)
	}
	switch {
	case r.cell >= 0:
		r.found, r.lack = true, nil
	case !r.found:
		r.lack = cmp.Or(r.lack, at(record.File, 0, &records.Error{Err: err}))
	case record.Err == nil && r.warned != record.File:
		r.warned = record.File
		r.say("warning: " + at(record.File, record.Line, err).Error())
	}
}

// leftOver reports, and counts, the claims of the file that come after the last row.
func (r *claimReader) leftOver() (count int64, _ error) {
	var first, read int64
	record, err := r.nextInFile(false)
	for ; record != nil; record, err = r.nextInFile(false) {
		first, read = cmp.Or(first, record.Line), read+1
		if text, _ := record.Cell(record.Places[0].From); number.Trim(text) != "" {
			count = read // Blank ones at the end do not count.
		}
	}
	if err == nil && count > 0 {
		r.say(fmt.Sprintf("%s:%d: the rows end before this line, with %s left over", r.File.Name, first, console.Counted(count, "claim")))
	}
	return count, err
}
