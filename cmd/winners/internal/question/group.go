package question

import (
	"fmt"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A framer deals a stream of numbers into groups: of a fixed size, or by the lengths among them.
type framer struct {
	header     *records.Header
	emit       func(*Row[[]int64]) error
	size       int // Of every group, or 0.
	wantsCount bool

	count   tally
	group   Row[[]int64] // The one being filled.
	missing int          // How many it still lacks.
	zeroAt  int64        // The line of a length of 0, which ends the input.
}

// read deals out a file. Nothing after a cell that is no number can be grouped with certainty.
func (f *framer) read(r *records.Reader, k Scores) error {
	list := k.newList()
	err := r.Each(func(record *records.Record) error {
		if k.scan(list, record); list.Err != nil {
			return records.Errorf(record.Line, "the numbers cannot be grouped from this line on: %w", list.Err)
		}
		return f.deal(record.Line, list.Values())
	})
	return f.finish(err)
}

func (f *framer) deal(line int64, numbers []int64) (err error) {
	for len(numbers) > 0 && err == nil {
		used := 1
		switch first := numbers[0]; {
		case f.missing > 0:
			used = min(f.missing, len(numbers))
			if f.missing -= used; f.group.Question == nil {
				f.group.Question = numbers[:used:used] // A long array is not copied.
			} else {
				f.group.Question = append(f.group.Question, numbers[:used]...)
			}
			if f.missing == 0 {
				err = f.emit(&f.group)
			}
		case f.size > 0:
			f.start(line, f.size)
			continue
		case f.zeroAt > 0:
			return records.Errorf(line, "there is more after the length of 0 on line %d, which ends the input", f.zeroAt)
		case first < 0 || first > number.MaxList && !f.wantsCount:
			return records.Errorf(line, "%d cannot be a count, or a length within the limit of 10^8; is --layout right?", first)
		case f.wantsCount:
			f.count, f.wantsCount = tally{line: line, promised: first}, false
		case first > 0:
			f.start(line, int(first))
		case f.count.rows < f.count.promised: // An empty array.
			f.start(line, 0)
			err = f.emit(&f.group)
		default:
			f.zeroAt = line
		}
		numbers = numbers[used:]
	}
	return err
}

func (f *framer) start(line int64, size int) {
	f.group, f.missing = Row[[]int64]{Record: records.Record{Header: f.header, Line: line, Cells: f.group.Cells[:0], Form: records.Bare}}, size
	f.count.rows++
}

// finish ends the stream, with its fault if it had one.
func (f *framer) finish(err error) error {
	if got := len(f.group.Question); f.missing > 0 && err == nil {
		f.group.Err = fmt.Errorf("the input ends after %d of a question's %d numbers", got, got+f.missing)
		err = f.emit(&f.group)
	}
	return settle(f.count, f.header.File, err, f.emit)
}
