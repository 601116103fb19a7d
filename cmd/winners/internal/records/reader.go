package records

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Reader reads the records of one file. It never waits for more input than it
// needs to return the next record.
type Reader struct {
	parser
	HasTitle  bool      // The file has no header, and its first line was skipped as a title.
	RowBuffer RowBuffer // Set by the consumer of the records, if it buffers any.

	lines           *queue
	format          *rowFormat // The format of the current rows.
	record          Record
	inStatement     bool
	sawColumns      bool // The header has columns other than the fields.
	fallbackPending bool // The choice between a fallback field and its primary is still open.
}

// A RowBuffer is a consumer that delays some records until it has seen later
// ones. The code that supplies the [Reader]'s input should flush the buffer
// before it blocks, because an interactive client sends nothing more until it
// gets an answer.
type RowBuffer interface {
	CanFlush() bool
	Flush() error
}

// Open returns a Reader for file, after reading enough of it to detect its
// format. Messages refer to the file as name.
func Open(name string, file io.Reader, options Options) (*Reader, error) {
	r := &Reader{parser: parser{Options: options, file: name}}
	s := newScanner(file, r.LineMode, r.mayFragment)
	s.beforeRead = options.BeforeRead
	r.lines = &queue{read: s.next}
	r.format = r.newRowFormat(nil, splitter{})
	r.format.configureFastPath("\n") // Each line is one cell until a separator is detected.
	if r.LineMode {
		return r, nil
	}
	r.fallbackPending = slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Fallback })
	return r, r.detectFormat()
}

// mayFragment reports whether a long line that starts with head may be read in
// fragments. It may if it contains the rows of a document, or part of a single
// list.
func (r *Reader) mayFragment(head string) bool {
	if !r.LineMode && !r.lines.sawRow && opensRows(head) {
		return true
	}
	return r.AllowFragments && !r.sawColumns && !strings.ContainsAny(head, `"#/`)
}

// Header returns the current header.
func (r *Reader) Header() *Header { return r.format.Header }

// Next returns the next record, or io.EOF. The record is valid until the next call.
func (r *Reader) Next() (*Record, error) {
	for r.lines.peek(0) != nil {
		l := *r.lines.peek(0)
		if r.repeatsHeader(l) {
			r.skipHeader()
			continue
		}
		if cells, ok := r.splitFast(r.format, r.record.Cells[:0], l.text); ok {
			r.record = Record{Header: r.format.Header, Cells: cells, Notation: r.format.notation}
			return r.take(l, 1), nil
		}
		isPlainText := r.isPlainText(l.text)
		if isPlainText && r.format.isOneCell() && !r.inDocument {
			r.record = Record{Header: r.format.Header, Cells: append(r.record.Cells[:0], l.text), Form: FreeForm}
			return r.take(l, 1), nil
		}
		var lines int
		r.record, lines = r.rowAt(r.lines, 0, r.format, r.record.Cells[:0])
		l = *r.lines.peek(0) // rowAt may have joined continuation lines to it.
		if r.LineMode || l.continues || isPlainText || r.isData(r.format, &r.record, l.text) {
			return r.take(l, lines), nil
		}
		skipped, err := r.skipLine(l)
		if err != nil {
			return nil, err
		}
		if !skipped {
			return r.take(l, lines), nil
		}
	}
	return nil, r.lines.err
}

// take fills in the rest of r.record, and removes the record's lines from the queue.
func (r *Reader) take(first line, lines int) *Record {
	r.lines.drop(lines)
	r.lines.sawRow = true
	record := &r.record
	record.Line = first.number
	record.Continues = first.continues
	record.MayBeComment = number.StartsWithAny(first.text, "#/") && hasCommentPrefix(first.text)
	record.AfterBlank, record.AfterDivider = r.lines.sawBlank, r.lines.sawDivider
	r.lines.sawBlank, r.lines.sawDivider = false, false
	if first.err != nil {
		record.Err = first.err
	}
	if r.fallbackPending && (record.Names != nil || record.Err == nil) {
		chosen := resolveFallback(r.Fields, record.Header)
		r.fallbackPending = len(chosen) == len(r.Fields)
		r.Fields = chosen
	}
	return record
}

// repeatsHeader reports whether l repeats the current header, as happens when
// files are concatenated.
func (r *Reader) repeatsHeader(l line) bool {
	return r.format.Names != nil && number.Trim(l.text) == r.format.line.text && r.lines.peek(r.format.lines-1) != nil
}

// skipLine consumes the first line of the queue if it is not a row. If the line
// is a new header from a concatenated file, it applies to the rows below it.
func (r *Reader) skipLine(l line) (skipped bool, _ error) {
	reason := r.skipReasonOf(l.text, r.lines.sawRow)
	if r.AnyText {
		return r.skip(r.lines, 0, reason), nil
	}
	if label, rest := cutLabel(l.text); label == outputLabel && rest == "" {
		return false, Errorf(l.number, `cannot tell whether the lines after "Output:" are answers or questions; `+
			`remove this line and the answers, or put "Input:" above the first row`)
	}
	header := r.joinedHeader()
	switch {
	case header == nil:
		return r.skip(r.lines, 0, reason), nil
	case r.format.Names == nil && r.lines.sawRow && header.kind != commentHeader:
		return false, Errorf(l.number, "this header comes after some rows; move it to the top, or split the file in two at this line")
	default:
		return true, r.useHeader(header)
	}
}

// joinedHeader parses the first line of the queue as a new header, and returns
// nil if it is not one. A line that could be prose or a comment is accepted
// only if the current header is of the same kind. A comment is also accepted if
// there is no header yet, or if it moves the fields to other columns.
func (r *Reader) joinedHeader() *rowFormat {
	if r.byPosition() {
		return nil
	}
	header := r.headerAt(r.lines, 0)
	switch {
	case header == nil:
		return nil
	case header.kind == proseHeader && r.format.kind != proseHeader:
		return nil
	case header.kind == commentHeader && r.format.kind != commentHeader && r.format.kind != noHeader && !r.mayChangeColumns(header):
		return nil
	case header.kind == mixedHeader && (r.lines.peek(header.lines) == nil || !r.isRowOf(header, header.lines)):
		return nil
	default:
		return header
	}
}

// mayChangeColumns reports whether a comment that follows some rows puts
// several fields in other columns than the current header does.
func (r *Reader) mayChangeColumns(comment *rowFormat) bool {
	return r.lines.sawRow && comment.numNames > 1 && !slices.Equal(comment.Spans, r.format.Spans)
}

// useHeader consumes the header at the front of the queue and makes it current.
func (r *Reader) useHeader(header *rowFormat) error {
	if header.ambiguity != nil {
		return Errorf(header.line.number, "the header %w", header.ambiguity)
	}
	if header.separator == "" {
		header.notation = cmp.Or(header.notation, r.format.notation)
	}
	header.IsGuess = header.kind == guessedHeader
	r.format = header
	r.skipHeader()
	r.lines.openUntil = 0
	return nil
}

// skipHeader consumes the lines of the current header, which must be at the
// front of the queue.
func (r *Reader) skipHeader() {
	for range r.format.lines {
		r.skip(r.lines, 0, reasonHeader)
	}
	r.lines.sawRow, r.lines.sawDivider = false, false
}

// Each calls use for each remaining record. It stops at the first error from
// reading or from use, and returns it.
func (r *Reader) Each(use func(*Record) error) error {
	record, err := r.Next()
	for ; err == nil; record, err = r.Next() {
		if err := use(record); err != nil {
			return err
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
