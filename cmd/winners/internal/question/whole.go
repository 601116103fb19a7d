package question

import (
	"cmp"
	"errors"
	"io"
	"runtime/debug"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// Array reads a file that is all one array. Its messages, which go to say, call it name.
func Array(name string, file io.Reader, layout Layout, say func(string)) ([]int64, error) {
	field := ScoresField()
	field.Fixed = true
	r, err := records.Open(name, file, records.Options{Fields: []records.Field{field}, List: true, Whole: true, Say: say})
	if err != nil {
		return nil, err
	}
	w := wholeFile{list: newList()}
	if err := w.scan(r); err != nil {
		return nil, err
	}
	if err = w.list.Close(); err == nil && layout == Unknown {
		err = w.check(r.HasHeading())
	}
	if err != nil {
		return nil, &records.Error{Err: err}
	}
	numbers := w.list.Values()
	w.list = nil
	if len(numbers) > 1<<20 {
		debug.FreeOSMemory() // The list's blocks go before the solver asks for as much again.
	}
	scores, err := unframe(numbers, layout)
	if err != nil {
		return nil, &records.Error{Err: err}
	}
	return scores, nil
}

// A wholeFile is the scores of a file, and how they fall on its lines.
type wholeFile struct {
	list *number.List

	lines       int
	firstLine   []int64 // Its scores, if it has only one.
	widest      int     // The most scores on any line.
	emptyAt     int64   // The line of an empty cell, which only the end may have.
	groupedCell string  // The last cell like "1,234" that was read as one score.
}

func (w *wholeFile) scan(r *records.Reader) error {
	for before := 0; ; {
		midLine := r.MidLine()
		record, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if midLine {
			w.list.GoOn(record.Cells[0])
		} else {
			before = w.list.Len
			w.startLine(record)
			if record.Form == records.Bare && record.Err == nil {
				warnIfNumbered(r, record.Cells[0], record.Line)
			}
		}
		if !r.MidLine() {
			w.endLine(w.list.Len - before)
		}
		if w.list.Err != nil {
			return &records.Error{Line: record.Line, Err: w.list.Err}
		}
		if w.emptyAt > 0 && w.list.Len > before {
			return records.Errorf(w.emptyAt, "score %d is empty", before+1)
		}
		warnIfMixed(r, w.list, record.Line)
	}
}

func (w *wholeFile) startLine(record *records.Record) {
	w.list.Fail(record.Err)
	if record.Err != nil {
		return
	}
	switch text, how := record.Cell(record.Places[0].From); {
	case record.Form != records.Bare && number.Trim(text) == "" && len(record.Names) > 1:
		w.list.Cell(text, how)
	case record.Form != records.Bare && number.Trim(text) == "":
		w.emptyAt = cmp.Or(w.emptyAt, record.Line)
	case isOneGroupedCell(record, text, how):
		w.groupedCell = text
		w.list.Cell(text, how)
	default:
		w.list.StartLine(text, listNotation(record, how))
	}
}

func (w *wholeFile) endLine(width int) {
	w.list.EndLine()
	if width == 0 {
		return
	}
	if w.lines == 0 && width == 1 {
		w.firstLine = w.list.Values()
	}
	w.lines, w.widest = w.lines+1, max(w.widest, width)
}

// check refuses a file that could be read in two ways.
func (w *wholeFile) check(hasHeading bool) error {
	switch list := w.list; {
	case list.Brackets == 1 && list.Outside == 0:
		return nil
	case w.lines == 1 && w.groupedCell != "":
		return errGroupedCell(w.groupedCell)
	case w.lines > 1 && list.Outside > 0 && slices.Equal(w.firstLine, []int64{int64(list.Len - 1)}) && (!hasHeading || w.widest > 1):
		return errors.New("the first line is one number that equals the count of the scores after it; " +
			"say --layout length if it is their length, or --layout plain if it is a score")
	case list.Brackets > 0, w.lines > 1 && w.widest > 1:
		return errors.New("this may be several arrays or one; use winners batch predict for an answer to each, " +
			"--layout plain to join them, or --layout length if a length comes first")
	}
	return nil
}
