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

// Layouts lists those that users can name.
var Layouts = []Layout{Plain, Length, CountLength, Count, Stream}

// HasLengths reports whether a length stands before each array.
func (l Layout) HasLengths() bool { return l == Length || l == CountLength }

// A tally compares the rows of a file with the count on its first line.
type tally struct {
	line           int64 // 0 if there is no count.
	promised, rows int64
}

// readCount reads the first record of a file whose layout is Count.
func readCount(record *records.Record) (tally, error) {
	text := strings.Join(record.Cells, " ")
	count, err := number.Int("", text)
	if err != nil || count < 0 {
		return tally{}, records.Errorf(record.Line, "%s is not the number of rows, which --layout count puts first", number.Quote(text))
	}
	return tally{line: record.Line, promised: count}, nil
}

// settle makes the line of a count a bad row, if the count was wrong.
func settle[Q any](t tally, things string, r *records.Reader, emit func(*Row[Q]) error) error {
	if t.line == 0 || t.rows == t.promised {
		return nil
	}
	return emit(framedRow[Q](r, t.line, fmt.Errorf("this line gives the number of %s as %d, but there are %d", things, t.promised, t.rows)))
}

// framedRow returns a row that is no one record, and so has no cells.
func framedRow[Q any](r *records.Reader, line int64, err error) *Row[Q] {
	return &Row[Q]{Record: records.Record{Header: &records.Header{File: r.Header().File}, Line: line, Err: err}}
}

// A framer deals a stream of numbers into arrays, by the lengths among them.
type framer struct {
	reader     *records.Reader
	emit       func(*Row[[]int64]) error
	wantsCount bool
	count      tally

	array   *Row[[]int64] // The one being filled.
	scores  number.List   // Its scores so far.
	missing int64         // How many it still lacks.
	zeroAt  int64         // The line of a length of 0, which ends the input.
}

// addLine deals out the numbers of a line. A cell that cannot be read spoils its
// array; if it may be a length, nothing after it can be trusted.
func (f *framer) addLine(line int64, list *number.List) error {
	numbers := list.Values()
	if list.Err != nil && len(numbers) == 0 {
		return &records.Error{Line: line, Err: list.Err}
	}
	for i, value := range numbers {
		if list.Err != nil && i >= min(list.ErrAt, len(numbers)-1) {
			if f.missing == 0 {
				return records.Errorf(line, "the lengths of the arrays cannot be followed past this line: %w", list.Err)
			}
			if f.array.Err == nil {
				f.array.Line, f.array.Err = line, list.Err
			}
		}
		if err := f.add(line, value); err != nil {
			return err
		}
	}
	return nil
}

func (f *framer) add(line, value int64) error {
	switch {
	case f.missing > 0:
		f.scores.Add(value)
		f.missing--
		if f.missing > 0 {
			return nil
		}
		if f.array.Err == nil {
			f.array.Question, f.array.Err = checked(f.scores.Values())
		}
		return f.pass(f.array)
	case f.zeroAt > 0 && f.count.line == 0:
		return records.Errorf(line, "there is more after the length of 0 on line %d, which ends the input", f.zeroAt)
	case value < 0:
		return records.Errorf(line, "%d cannot be a length or a count; is --layout right?", value)
	case f.wantsCount:
		f.count, f.wantsCount = tally{line: line, promised: value}, false
	case value > number.MaxList:
		return &records.Error{Line: line, Err: number.ErrLongList}
	case value > 0:
		f.array, f.missing = framedRow[[]int64](f.reader, line, nil), value
		f.scores.Reset()
	case f.count.rows < f.count.promised:
		return f.pass(framedRow[[]int64](f.reader, line, errEmptyArray))
	default:
		f.zeroAt = line
	}
	return nil
}

func (f *framer) pass(array *Row[[]int64]) error {
	f.count.rows++
	return f.emit(array)
}

func (f *framer) finish() error {
	if f.missing > 0 {
		f.array.Err = errWrongLength(int64(f.scores.Len)+f.missing, f.scores.Len)
		if err := f.pass(f.array); err != nil {
			return err
		}
	}
	return settle(f.count, "arrays", f.reader, f.emit)
}

func errWrongLength(length int64, scores int) error {
	return fmt.Errorf("the length is given as %d, but the scores after it number %d", length, scores)
}

// unframe returns the scores among the numbers of a file that holds one array.
func unframe(numbers []int64, layout Layout) ([]int64, error) {
	if (layout == CountLength || layout == Count) && len(numbers) > 0 {
		if numbers[0] != 1 {
			return nil, fmt.Errorf("the count of arrays is %d; for any number but 1, use winners batch predict", numbers[0])
		}
		numbers = numbers[1:]
	}
	if !layout.HasLengths() || len(numbers) == 0 {
		return checked(numbers)
	}
	length, scores := numbers[0], numbers[1:]
	if last := len(scores) - 1; last >= 0 && int64(last) == length && scores[last] == 0 {
		scores = scores[:last] // A length of 0 ends the input.
	}
	if length != int64(len(scores)) {
		err := errWrongLength(length, len(scores))
		if length < int64(len(scores)) {
			err = fmt.Errorf("%w; for several arrays, use winners batch predict", err)
		}
		return nil, err
	}
	return checked(scores)
}
