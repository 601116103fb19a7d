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

// CheckOptions say where someone else's answers are.
type CheckOptions struct {
	Results  []string       // The columns of the view that each is for, or nil for its answer.
	File     *files.Input   // It has one for each row.
	Column   records.Column // Or else each row has its own.
	Verdicts question.Verdicts
	Mark     bool // Every row is printed, and not only those that differ.
}

// A submissionReader gives the claim for each row in turn.
type submissionReader struct {
	CheckOptions
	log func(...string)

	file        io.Reader                  // File, once it is open.
	columnNames func() []string            // Of its columns, which the first row may decide.
	reader      *question.SubmissionReader // Its claims, once one is wanted.

	header     *records.Header // The last in which Column was looked for.
	cell       int             // Where it is there, or -1.
	found      bool            // Some header has had it.
	missingErr error           // Why none has, which is fatal if that holds for all the first chunk.
	warned     string          // The last file that was said to lack it.
}

func (r *submissionReader) next(row *records.Record) (s question.Submission, _ error) {
	if isReportOnly(row) {
		return s, nil
	}
	if r.File != nil {
		s, _, err := r.nextInFile(row.Err != nil)
		return s, err
	}
	if row.Spans == nil { // It is a wrong count, and has no cells.
		return s, nil
	}
	if row.Header != r.header {
		r.findColumn(row)
	}
	if r.cell >= 0 {
		s.Text, s.Notation = row.Cell(r.cell)
	}
	return s, nil
}

// nextInFile returns the next claim of the file, unless that has ended.
func (r *submissionReader) nextInFile(isForInvalidRow bool) (s question.Submission, ok bool, err error) {
	if r.reader == nil {
		file := question.File{Name: r.File.Name, Reader: r.file, Log: func(note string) { r.log(note) }}
		columnNames := r.columnNames()
		r.reader, err = file.Submissions(columnNames, len(columnNames) > 1 || IsList(columnNames[0]), r.Verdicts)
	}
	if err == nil {
		s, err = r.reader.Next(isForInvalidRow)
	}
	switch {
	case err == nil:
		return s, true, nil
	case errors.Is(err, io.EOF):
		return s, false, nil
	default:
		return s, false, WithPosition(*r.File, err)
	}
}

// IsList reports whether a result is a list, so that one claim fills a line.
func IsList(result string) bool { return result == "seats" || result == "turns" || result == "scores" }

func (r *submissionReader) findColumn(record *records.Record) {
	r.header, r.cell = record.Header, record.Extra
	err := fmt.Errorf("cannot find the column %v, which was passed to --expect", r.Column)
	if span := record.SpanAt(r.cell); span != nil && span.Name != question.SubmissionField {
		r.cell, err = -1, fmt.Errorf("--expect cannot use the column %v, because it is already read as %s", r.Column, span.Name)
	}
	switch {
	case r.cell >= 0:
		r.found, r.missingErr = true, nil
	case !r.found:
		if r.missingErr == nil {
			r.missingErr = errorAt(record.File, 0, &records.Error{Err: err})
		}
	case record.Err == nil && r.warned != record.File:
		r.warned = record.File
		r.log("warning: " + errorAt(record.File, record.Line, err).Error())
	}
}

// countExtra reports, and counts, the claims of the file that come after the last row.
func (r *submissionReader) countExtra() (count int64, _ error) {
	var first, read int64
	submission, ok, err := r.nextInFile(false)
	for ; ok; submission, ok, err = r.nextInFile(false) {
		first = cmp.Or(first, submission.Line)
		read++
		if number.Trim(submission.Text) != "" {
			count = read // Blank ones at the end do not count.
		}
	}
	if err == nil && count > 0 {
		r.log(fmt.Sprintf("%s:%d: there are more answers than questions (%s, starting at this line)",
			r.File.Name, first, console.Pluralize(count, "extra answer")))
	}
	return count, err
}
