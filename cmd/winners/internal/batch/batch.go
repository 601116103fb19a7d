// Package batch reads questions from files, answers them and prints the
// results. It can also check the results against submitted answers.
//
// One goroutine reads rows into a chunk, while another answers and prints the
// previous chunk. When the input is idle, the reading goroutine answers its
// rows itself, so an interactive client that waits for each reply does not pay
// for a switch between threads.
package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Job describes how to read questions of type Q, and how to compute and print
// their answers of type A.
type Job[Q, A any] struct {
	Parser question.Parser[Q]
	// Weight, if set, returns the memory that a question needs in addition to
	// rowWeight. It also reports whether the question may share work with other
	// questions in its chunk, such as a computation or a page of the cache.
	Weight func(Q) (bytes int, sharesWork bool)
	Answer AnswerFunc[Q, A]
	View   output.View[A]
	// AnswerColumn, if set, returns the name of the answer's column. It is needed
	// when the name depends on which fields the input has.
	AnswerColumn func() string
}

// An AnswerFunc returns one answer for each question. If errs is not nil, it
// also has one entry for each question, and a non-nil entry makes that row
// invalid. The answers need to remain valid only until the next call.
type AnswerFunc[Q, A any] func(context.Context, []Q) (answers []A, errs []error, err error)

// Options contains the user's choices, and the destinations for messages and progress.
type Options struct {
	Keep     bool               // Print all input columns, then the default columns that are not inputs.
	Columns  output.ColumnNames // The columns to print. Nil means the defaults.
	LineMode bool               // Each line is one question, and selected input columns may be absent.
	Check    *CheckOptions      // Nil unless submitted answers are being checked.
	Style    output.Style
	Log      func(messages ...string)
	Progress *Progress
}

// A Summary counts the rows of a batch.
type Summary struct {
	Answered, Invalid int64
	Differences       int64 // Wrong submitted answers, plus any extra ones after the last row.
}

// Run answers the rows of all the inputs, in order, and writes them as a single table.
func (j Job[Q, A]) Run(ctx context.Context, inputs []files.Input, w io.Writer, options Options) (Summary, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	p := &pipeline[Q, A]{Job: j, Options: options, fail: fail, filling: new(chunk[Q]), spare: make(chan *chunk[Q], 1)}
	p.printer = newPrinter(w, j.View, options)
	p.wanted = p.printer.inputNames()
	if options.Check != nil {
		p.submissions = &submissionReader{CheckOptions: *options.Check, log: options.Log, columnNames: p.checkedColumns}
		p.checker = newChecker(j.View, options.Check)
	}
	p.spare <- new(chunk[Q])
	options.Progress.start(inputs)

	extra, err := files.Await(ctx, func() (int64, error) {
		if p.submissions != nil && p.submissions.File != nil {
			return p.checkAll(ctx, inputs)
		}
		return 0, p.readAll(ctx, inputs)
	})
	// Wait for the chunk in progress. Taking the spare also prevents the reading
	// goroutine from answering any more rows.
	<-p.spare
	switch {
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case err == nil && p.submissions != nil && p.summary.Answered+p.summary.Invalid == 0:
		err = records.Errorf(0, "the input has no rows for --expect to check")
	case err == nil:
		p.summary.Differences += extra
		err = p.printer.close(p.firstHeader)
	case p.printer.writer.Encoder != nil:
		// Print the rows before the error. A write error here is less important than err.
		_ = p.printer.writer.FlushAll()
	}
	p.Log(p.checker.notes()...)
	return p.summary, err
}

type pipeline[Q, A any] struct {
	Job[Q, A]
	Options
	fail context.CancelCauseFunc

	// These fields belong to the reading goroutine.
	filling     *chunk[Q]
	wanted      output.ColumnNames // The input columns to print, if Keep is not set.
	firstHeader *records.Header
	submissions *submissionReader // Nil if Check is nil.

	// spare holds an empty chunk whenever no chunk is being answered. It also acts as
	// a lock: only the goroutine that has taken it may use the fields below.
	spare   chan *chunk[Q]
	printer *printer[A]
	checker checker[A]
	summary Summary
}

// checkedColumns returns the names of the result columns that are being checked.
func (p *pipeline[Q, A]) checkedColumns() []string {
	switch {
	case p.Check.Results != nil:
		return p.Check.Results
	case p.AnswerColumn != nil:
		return []string{p.AnswerColumn()}
	default:
		return []string{p.View.Answer.Name}
	}
}

// checkAll opens the file of submitted answers, and then reads and checks every
// input. It returns the number of submitted answers that remain after the last
// row.
func (p *pipeline[Q, A]) checkAll(ctx context.Context, inputs []files.Input) (int64, error) {
	file, done, err := p.submissions.File.Open()
	if err != nil {
		return 0, WithPosition(*p.submissions.File, err)
	}
	defer done()
	p.submissions.file = file
	if err := p.readAll(ctx, inputs); err != nil {
		return 0, err
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return p.submissions.countExtra()
}

// readAll reads and answers every input. If an input has an error, the rows
// before the error are still answered.
func (p *pipeline[Q, A]) readAll(ctx context.Context, inputs []files.Input) error {
	defer p.flushChunk(ctx, false)
	for _, input := range inputs {
		if input.Size < 0 { // Opening a pipe may block, so answer the earlier rows first.
			p.flushChunk(ctx, false)
		}
		if err := p.read(ctx, input); err != nil {
			return WithPosition(input, err)
		}
	}
	return nil
}

func (p *pipeline[Q, A]) read(ctx context.Context, input files.Input) error {
	opened, done, err := input.Open()
	if err != nil {
		return err
	}
	defer done()
	file := &openInput{file: opened, total: &p.Progress.read}
	var answerColumn records.Column
	if p.submissions != nil {
		answerColumn = p.submissions.Column
	}
	options := p.Parser.Options(answerColumn)
	options.Log = func(message string) { p.Log(message) }
	var r *records.Reader
	if input.Size < 0 {
		options.BeforeRead = func() error { return p.answerIfIdle(ctx, file, r) }
	}
	r, err = records.Open(input.Name, file, options)
	if err != nil {
		return err
	}
	if p.firstHeader == nil || p.firstHeader.Names == nil {
		p.firstHeader = r.Header()
	}

	p.noteIgnored(r.Header())

	isEmpty, sawTotal := true, false
	err = p.Parser.ReadRows(r, func(row *question.Row[Q]) error {
		isEmpty = false
		hasLabel := len(row.Cells) > len(row.Spans) && row.Err == nil
		if hasLabel && !sawTotal && question.IsTotal(&row.Record, "") {
			sawTotal = true
			r.Notef("line %d is labeled as a total or an average, but was answered like the other rows", row.Line)
		}
		if row.MayBeComment && row.Err == nil {
			r.Notef("line %d starts like a comment, but was answered because it matches the table's columns", row.Line)
		}
		if err := p.add(row); err != nil || !p.filling.isFull() {
			return err
		}
		p.flushChunk(ctx, true)
		return ctx.Err()
	})
	if err == nil && isEmpty {
		p.Log("warning: " + input.Name + " contains no questions")
	}
	return err
}

// noteIgnored prints a note that lists the columns of h that are neither read
// nor printed.
func (p *pipeline[Q, A]) noteIgnored(h *records.Header) {
	var ignored []string
	for i, name := range h.Names {
		if name = number.Trim(name); name != "" && h.SpanAt(i) == nil && i != h.Extra && !p.wanted.Has(name) {
			ignored = append(ignored, number.Quote(name))
		}
	}
	if ignored != nil && !p.Keep {
		p.Log(fmt.Sprintf("note: %s: ignored columns: %.200s; use --keep to print them with the answers",
			h.File, strings.Join(ignored, ", ")))
	}
}

// flushChunk waits until the previous chunk has been answered, and then answers
// the current one, in a new goroutine if inBackground is true.
func (p *pipeline[Q, A]) flushChunk(ctx context.Context, inBackground bool) {
	full := p.filling
	if len(full.records) == 0 {
		return
	}
	if p.submissions != nil && p.submissions.missingErr != nil {
		p.fail(p.submissions.missingErr)
		return
	}
	full.end = p.Progress.position(len(full.records))
	select {
	case p.filling = <-p.spare:
	case <-ctx.Done():
		return
	}
	answer := func() {
		if err := p.answer(ctx, full); err != nil {
			p.fail(err)
		}
		full.reset()
		p.spare <- full
	}
	if inBackground {
		go answer()
	} else {
		answer()
	}
}

func (p *pipeline[Q, A]) answer(ctx context.Context, c *chunk[Q]) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := p.printer.chooseColumns(c.records); err != nil {
		return err
	}
	p.Progress.advance(c.end)
	answers, errs, err := p.Answer(ctx, c.questions)
	if err != nil {
		return err
	}
	var messages []string
	var row row[A]
	for i := range c.records {
		row.Record, row.answer, row.errorText = &c.records[i], nil, ""
		if row.Err == nil {
			row.answer, answers = &answers[0], answers[1:]
			if errs != nil {
				row.Err, errs = errs[0], errs[1:]
			}
		}
		if err := p.printer.ensureKept(row.Record); err != nil && !p.LineMode {
			return errorAt(row.File, row.Line, &records.Error{Err: err})
		} else if err != nil {
			row.Err = err
		}
		if row.Err != nil {
			row.answer, row.errorText = nil, errorAt(row.File, row.Line, row.Err).Error()
			messages = append(messages, row.errorText)
		}
		if isReportOnly(row.Record) {
			continue
		}
		if p.Check != nil {
			row.submitted = c.submissions[i].Text
			row.isCorrect = row.Err == nil && p.checker.isCorrect(c.submissions[i], row.answer)
			if row.Err == nil && !row.isCorrect {
				p.summary.Differences++
			}
			if row.isCorrect && !p.Check.Mark {
				continue
			}
		}
		if err := p.printer.print(&row); errors.Is(err, output.ErrNotUTF8) {
			return errorAt(row.File, row.Line, err)
		} else if err != nil {
			return err
		}
	}
	p.summary.Invalid += int64(len(messages))
	p.summary.Answered += int64(len(c.records) - len(messages))
	if !p.LineMode || !p.Columns.Has("error") {
		// Errors go to standard error unless they are part of the replies. A client
		// that gets them in its replies might never read standard error, which would
		// then fill up.
		p.Log(messages...)
	}
	p.Progress.ReportChunk(1, 1)
	return p.printer.writer.FlushInteractive()
}

// isReportOnly reports whether an invalid row only carries an error about an
// earlier row that has already been printed. Such a row does not appear in the
// output.
func isReportOnly(row *records.Record) bool {
	_, isCount := errors.AsType[question.CountError](row.Err)
	return isCount
}
