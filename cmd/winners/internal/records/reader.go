package records

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Reader reads the records of one file. It waits for no more input than the next record needs.
type Reader struct {
	parser
	HasTitle  bool      // One was skipped, in a file with no header.
	RowBuffer RowBuffer // The user of the records sets it, if it may hold some back.

	lines           *queue
	format          *rowFormat // The header in force, which may have no names.
	record          Record
	inStatement     bool
	sawColumns      bool // A header with other columns.
	fallbackPending bool // No header has chosen yet between a spare field and the one before it.
}

// A RowBuffer keeps some records back until it has seen later ones. Whoever feeds the [Reader] releases them
// before it waits for input, since a program that asks and waits sends no more until it is answered.
type RowBuffer interface {
	CanFlush() bool
	Flush() error
}

// Open reads the top of a file, which messages call name.
func Open(name string, file io.Reader, options Options) (*Reader, error) {
	r := &Reader{parser: parser{Options: options, file: name}}
	s := newScanner(file, r.LineMode, r.mayFragment)
	s.beforeRead = options.BeforeRead
	r.lines = &queue{read: s.next}
	r.format = r.newRowFormat(nil, splitter{})
	r.format.configureFastPath("\n") // Until a row shows its separator, a line is one cell.
	if r.LineMode {
		return r, nil
	}
	r.fallbackPending = slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Fallback })
	return r, r.detectFormat()
}

// mayFragment reports whether a long line may come in pieces: it is a document's rows, or part of one list.
func (r *Reader) mayFragment(head string) bool {
	if !r.LineMode && !r.lines.sawRow && opensRows(head) {
		return true
	}
	return r.AllowFragments && !r.sawColumns && !strings.ContainsAny(head, `"#/`)
}

// Header returns the header in force.
func (r *Reader) Header() *Header { return r.format.Header }

// Next returns the next record, which is valid until the call after; or io.EOF.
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
		l = *r.lines.peek(0) // A bracket may have joined more to it.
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

// take completes the record, and removes its lines from the queue.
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

// repeatsHeader reports whether the queue starts with the header again, as where files were joined.
func (r *Reader) repeatsHeader(l line) bool {
	return r.format.Names != nil && number.Trim(l.text) == r.format.line.text && r.lines.peek(r.format.lines-1) != nil
}

// skipLine takes the first line of the queue, if it is no row. That may be another header, from a file that
// was joined on; the rows below are then read by that.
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

// joinedHeader returns the header at the first line of the queue, or nil. A line that may be prose
// counts only if the current header is of the same kind, or if it is a comment that moves the fields.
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

// mayChangeColumns reports whether a comment that follows some rows puts several fields in other
// columns than the current header does.
func (r *Reader) mayChangeColumns(comment *rowFormat) bool {
	return r.lines.sawRow && comment.numNames > 1 && !slices.Equal(comment.Spans, r.format.Spans)
}

// useHeader takes the header that starts the queue, and puts it in force.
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

// skipHeader skips the header in force, which starts the queue.
func (r *Reader) skipHeader() {
	for range r.format.lines {
		r.skip(r.lines, 0, reasonHeader)
	}
	r.lines.sawRow, r.lines.sawDivider = false, false
}

// Each passes every record that is left to use, and returns the first error of either.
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
