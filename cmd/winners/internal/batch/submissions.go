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

// CheckOptions specifies the submitted answers to check, and where to find them.
type CheckOptions struct {
	Results  []string       // The result columns to check. Nil means the view's answer.
	File     *files.Input   // A file with one submitted answer for each row.
	Column   records.Column // The input column that has the answers, if File is nil.
	Verdicts question.Verdicts
	Mark     bool // Print every row, not just those with wrong answers.
}

// A submissionReader returns the submitted answer for each row, in order.
type submissionReader struct {
	CheckOptions
	log func(...string)

	file        io.Reader                  // File, after it has been opened.
	columnNames func() []string            // The checked columns, which may depend on the first row.
	reader      *question.SubmissionReader // Created when the first answer is needed.

	header     *records.Header // The last header that was searched for Column.
	cell       int             // The index of Column in that header, or -1.
	found      bool            // At least one header has had the column.
	missingErr error           // Set until the column is found. It is fatal at the end of a chunk.
	warned     string          // The last file for which a missing column was reported.
}

func (r *submissionReader) next(row *records.Record) (s question.Submission, _ error) {
	if isReportOnly(row) {
		return s, nil
	}
	if r.File != nil {
		s, _, err := r.nextInFile(row.Err != nil)
		return s, err
	}
	if row.Spans == nil { // The row reports a wrong row count, and has no cells.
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

// nextInFile returns the next answer in the file. At the end of the file, ok is false.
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

// IsList reports whether the named result is a list, in which case one
// submitted answer takes a whole line.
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

// countExtra counts the answers that remain in the file after the last row, and
// prints a message if there are any.
func (r *submissionReader) countExtra() (count int64, _ error) {
	var first, read int64
	submission, ok, err := r.nextInFile(false)
	for ; ok; submission, ok, err = r.nextInFile(false) {
		first = cmp.Or(first, submission.Line)
		read++
		if number.Trim(submission.Text) != "" {
			count = read // Trailing blank answers are not counted.
		}
	}
	if err == nil && count > 0 {
		r.log(fmt.Sprintf("%s:%d: there are more answers than questions (%s, starting at this line)",
			r.File.Name, first, console.Pluralize(count, "extra answer")))
	}
	return count, err
}
