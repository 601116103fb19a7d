package input

import (
	"fmt"
)

// A Layout is how a contest judge frames its arrays.
type Layout string

// The layouts, by the names that users give.
const (
	Unknown     Layout = ""             // Plain, unless the file may have a length in it.
	Plain       Layout = "plain"        // Every number is a score.
	Length      Layout = "length"       // A length, then that many scores; and again.
	CountLength Layout = "count-length" // The number of arrays, then each as for Length.
)

// judgeNumbers is the most that a layout adds to one array: a count, a length,
// and a closing 0.
const judgeNumbers = 3

// A tally compares the rows of a file with the count on its first line.
type tally struct {
	line           int64 // 0 if there is no count.
	promised, rows int64
}

// settle makes the line of a count a bad row, if the count was wrong.
func settle[Q any](t tally, things string, emit func(Row[Q]) error) error {
	if t.line == 0 || t.rows == t.promised {
		return nil
	}
	err := fmt.Errorf("this line gives the number of %s as %d, but there are %d", things, t.promised, t.rows)
	return emit(Row[Q]{Line: t.line, Err: err})
}

// A framer deals a stream of numbers into arrays, by the lengths among them.
type framer struct {
	emit       func(Row[[]int64]) error
	wantsCount bool
	count      tally

	array   Row[[]int64] // The one being filled.
	scores  scanner      // Its scores so far.
	missing int64        // How many it still lacks.
	zeroAt  int64        // The line of a length of 0, which ends the input.
}

// readFramed reads a batch in the Length or CountLength layout.
func readFramed(a *arrayReader, layout Layout, emit func(Row[[]int64]) error) error {
	f := framer{emit: emit, wantsCount: layout == CountLength}
	for {
		r, err := a.scanRow()
		if isEnd(err) {
			return f.finish()
		}
		if err == nil {
			err = f.addLine(r.line, &a.scanner)
		}
		if err != nil {
			return err
		}
	}
}

// addLine deals out the numbers of a line. A cell that cannot be read spoils its
// array; if it may be a length, nothing after it can be trusted.
func (f *framer) addLine(line int64, s *scanner) error {
	numbers := s.scores()
	if s.err != nil && len(numbers) == 0 {
		return &Error{line, s.err}
	}
	for i, number := range numbers {
		if s.err != nil && i >= min(s.errAt, len(numbers)-1) {
			if f.missing == 0 {
				return errorAt(line, "the lengths of the arrays cannot be followed past this line: %w", s.err)
			}
			if f.array.Err == nil {
				f.array.Line, f.array.Err = line, s.err
			}
		}
		if err := f.add(line, number); err != nil {
			return err
		}
	}
	return nil
}

func (f *framer) add(line, number int64) error {
	switch {
	case f.missing > 0:
		f.scores.add(number)
		if f.missing--; f.missing > 0 {
			return nil
		}
		if f.array.Err == nil {
			f.array.Question, f.array.Err = checked(f.scores.scores())
		}
		return f.pass(f.array)
	case f.zeroAt > 0 && f.count.line == 0:
		return errorAt(line, "there is more after the length of 0 on line %d, which ends the input", f.zeroAt)
	case number < 0:
		return errorAt(line, "%d cannot be a length or a count; is --layout right?", number)
	case f.wantsCount:
		f.count, f.wantsCount = tally{line: line, promised: number}, false
	case number > maxScores:
		return &Error{line, errTooManyScores}
	case number > 0:
		f.array, f.missing = Row[[]int64]{Line: line}, number
		f.scores.reset()
	case f.count.rows < f.count.promised:
		return f.pass(Row[[]int64]{Line: line, Err: errEmptyArray})
	default:
		f.zeroAt = line
	}
	return nil
}

func (f *framer) pass(array Row[[]int64]) error {
	f.count.rows++
	return f.emit(array)
}

func (f *framer) finish() error {
	if f.missing > 0 {
		f.array.Err = errWrongLength(int64(f.scores.count)+f.missing, f.scores.count)
		if err := f.pass(f.array); err != nil {
			return err
		}
	}
	return settle(f.count, "arrays", f.emit)
}

func errWrongLength(length int64, scores int) error {
	return fmt.Errorf("the length is given as %d, but the scores after it number %d", length, scores)
}

// unframe returns the scores among the numbers of a file that holds one array.
func unframe(numbers []int64, layout Layout) ([]int64, error) {
	if layout == CountLength && len(numbers) > 0 {
		if numbers[0] != 1 {
			return nil, fmt.Errorf("the count of arrays is %d; for any number but 1, use winners batch predict", numbers[0])
		}
		numbers = numbers[1:]
	}
	if layout != Length && layout != CountLength || len(numbers) == 0 {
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
