package batch

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// Claims say where someone else's answers are.
type Claims struct {
	Results  []string       // The columns of the view that each is for, or nil for its answer.
	File     *files.Input   // It has one for each row.
	Column   records.Column // Or else each row has its own.
	Verdicts question.Verdicts
	Mark     bool // Every row is printed, and not only those that differ.
}

// A claimReader gives the claim for each row in turn.
type claimReader struct {
	Claims
	say func(...string)

	file     io.Reader        // File, once it is open.
	headings func() []string  // Of its columns, which the first row may decide.
	claims   *question.Claims // Its claims, once one is wanted.

	header *records.Header // The last in which Column was looked for.
	cell   int             // Where it is there, or -1.
	found  bool            // Some header has had it.
	lack   error           // Why none has, which is fatal if that holds for all the first chunk.
	warned string          // The last file that was said to lack it.
}

func (r *claimReader) next(row *records.Record) (c question.Claim, _ error) {
	if isOnlyReported(row) {
		return c, nil
	}
	if r.File != nil {
		c, _, err := r.nextInFile(row.Err != nil)
		return c, err
	}
	if row.Places == nil { // It is a wrong count, and has no cells.
		return c, nil
	}
	if row.Header != r.header {
		r.findColumn(row)
	}
	if r.cell >= 0 {
		c.Text, c.Notation = row.Cell(r.cell)
	}
	return c, nil
}

// nextInFile returns the next claim of the file, unless that has ended.
func (r *claimReader) nextInFile(isForBadRow bool) (c question.Claim, ok bool, err error) {
	if r.claims == nil {
		file := question.File{Name: r.File.Name, Reader: r.file, Say: func(note string) { r.say(note) }}
		headings := r.headings()
		r.claims, err = file.Claims(headings, len(headings) > 1 || IsList(headings[0]), r.Verdicts)
	}
	if err == nil {
		c, err = r.claims.Next(isForBadRow)
	}
	switch {
	case err == nil:
		return c, true, nil
	case errors.Is(err, io.EOF):
		return c, false, nil
	default:
		return c, false, WithPosition(*r.File, err)
	}
}

// IsList reports whether a result is a list, so that one claim fills a line.
func IsList(result string) bool { return result == "seats" || result == "turns" || result == "scores" }

func (r *claimReader) findColumn(record *records.Record) {
	r.header, r.cell = record.Header, record.Extra
	err := fmt.Errorf("cannot find the column %v, which was passed to --expect", r.Column)
	if place := record.PlaceOf(r.cell); place != nil && place.Name != question.ClaimField {
		r.cell, err = -1, fmt.Errorf("--expect cannot use the column %v, because it is already read as %s", r.Column, place.Name)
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
	claim, ok, err := r.nextInFile(false)
	for ; ok; claim, ok, err = r.nextInFile(false) {
		first = cmp.Or(first, claim.Line)
		read++
		if number.Trim(claim.Text) != "" {
			count = read // Blank ones at the end do not count.
		}
	}
	if err == nil && count > 0 {
		r.say(fmt.Sprintf("%s:%d: there are more answers than questions (%s, starting at this line)",
			r.File.Name, first, console.Pluralize(count, "extra answer")))
	}
	return count, err
}
