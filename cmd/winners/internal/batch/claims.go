package batch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// Claims say where someone else's answers are. Only the rows that differ from them are printed.
type Claims struct {
	Result string         // The column of the view that they are for, or "" for its answer.
	File   *files.Input   // It has a line for each row.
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
	text := number.Trim(c.text)
	if text == "" || len(cell) == 0 {
		return false
	}
	if text == string(cell) { // Nearly every row.
		return true
	}
	want := string(cell)
	if want == "true" || want == "false" {
		return verdicts[number.Key(text)] == want
	}
	if want[0] == '[' {
		var claimed, answer number.List
		claimed.Line(text, number.Standard)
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

	lines *records.LineReader // Of File.
	line  int64               // The number of them that have been read.

	header *records.Header // The last in which Column was looked for.
	cell   int             // Where it is there, or -1.
	found  bool            // Some header has had it.
	lack   error           // Why none has, which is fatal if that holds for all the first chunk.
	warned string          // The last file that was said to lack it.
}

// open opens any file of claims, and returns a function that closes it.
func (r *claimReader) open() (done func(), _ error) {
	if r.File == nil {
		return func() {}, nil
	}
	file, done, err := r.File.Open()
	if err == nil {
		r.lines, err = records.OpenLines(file)
	}
	return done, r.File.Blame(err)
}

func (r *claimReader) next(record *records.Record) (c claim, err error) {
	if r.File != nil {
		r.line++
		if c.text, err = r.lines.Next(); errors.Is(err, io.EOF) {
			return c, nil
		}
		return c, r.File.Blame(err)
	}
	if record.Header != r.header {
		r.findColumn(record)
	}
	if r.cell >= 0 {
		c.text, c.how = record.Cell(r.cell)
	}
	return c, nil
}

func (r *claimReader) findColumn(record *records.Record) {
	var err error
	r.header = record.Header
	if r.cell, err = record.Find(r.Column); err == nil {
		r.found, r.lack = true, nil
		return
	}
	r.cell, err = -1, fmt.Errorf("--expect finds no claim: %w", err)
	switch {
	case !r.found:
		r.lack = cmp.Or(r.lack, cmdline.Usage(records.At(record.File, 0, err)))
	case record.Err == nil && r.warned != record.File:
		r.warned = record.File
		r.say("warning: " + records.At(record.File, record.Line, err).Error())
	}
}

// leftOver reports, and counts, the lines of claims that come after the last row.
func (r *claimReader) leftOver() (count int64, _ error) {
	if r.File == nil {
		return 0, nil
	}
	for read := int64(1); ; read++ {
		text, err := r.lines.Next()
		switch {
		case errors.Is(err, io.EOF) && count > 0:
			r.say(fmt.Sprintf("%s:%d: the rows end before this line, with %s left over", r.File.Name, r.line+1, console.Counted(count, "claim")))
			return count, nil
		case errors.Is(err, io.EOF):
			return 0, nil
		case err != nil:
			return 0, r.File.Blame(err)
		case number.Trim(text) != "":
			count = read
		}
	}
}
