package question

import (
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A grouper splits a stream of numbers into groups. The groups either have a
// fixed size, or are each preceded by their length.
type grouper struct {
	header     *records.Header
	emit       func(*Row[[]int64]) error
	size       int // The fixed size of a group, or 0 if each has a length.
	wantsCount bool

	count   rowCount
	group   Row[[]int64] // The group that is being filled.
	missing int          // The count of numbers that it still needs.
	zeroAt  int64        // The line with a length of 0, which marks the end of the input.
}

// read groups all the numbers in a file. A cell that is not a number is a fatal
// error, because the numbers after it cannot be grouped reliably.
func (g *grouper) read(r *records.Reader, p ArrayParser) error {
	list := p.newList()
	err := r.Each(func(record *records.Record) error {
		p.scan(list, record)
		if list.Err != nil {
			return records.Errorf(record.Line, "cannot split the rest of the input into questions: %w", list.Err)
		}
		return g.add(record.Line, list.Values())
	})
	if err != nil {
		return err
	}
	return g.finish()
}

// add consumes the numbers on one line, and emits each group that they complete.
func (g *grouper) add(line int64, numbers []int64) error {
	for len(numbers) > 0 {
		if g.missing == 0 && g.size > 0 {
			g.start(line, g.size)
		}
		var err error
		if g.missing > 0 {
			used := min(g.missing, len(numbers))
			err = g.fill(numbers[:used])
			numbers = numbers[used:]
		} else {
			err = g.addLength(line, numbers[0])
			numbers = numbers[1:]
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addLength consumes a number between groups, which is either the number of
// groups or the length of the next one.
func (g *grouper) addLength(line, length int64) error {
	switch {
	case g.zeroAt > 0:
		return records.Errorf(line, "unexpected data after the length of 0 on line %d, which marks the end of the input", g.zeroAt)
	case length < 0, length > number.MaxList && !g.wantsCount:
		return records.Errorf(line, "%d is not a valid count or length (a length must be from 0 to 10^8); check --layout", length)
	case g.wantsCount:
		g.count = rowCount{line: line, declared: length}
		g.wantsCount = false
	case length > 0:
		g.start(line, int(length))
	case g.count.rows < g.count.declared: // More arrays are expected, so this is an empty array.
		g.start(line, 0)
		return g.emit(&g.group)
	default:
		g.zeroAt = line
	}
	return nil
}

func (g *grouper) start(line int64, size int) {
	g.group.Record = records.Record{Header: g.header, Line: line, Cells: g.group.Cells[:0], Form: records.FreeForm}
	g.group.Question = nil
	g.missing = size
	g.count.rows++
}

// fill adds numbers to the current group, and emits the group if it is complete.
func (g *grouper) fill(numbers []int64) error {
	if g.group.Question == nil {
		g.group.Question = slices.Clip(numbers) // Avoid copying a long array.
	} else {
		g.group.Question = append(g.group.Question, numbers...)
	}
	g.missing -= len(numbers)
	if g.missing > 0 {
		return nil
	}
	return g.emit(&g.group)
}

// finish ends the stream. It emits an invalid row if the last group is
// incomplete, and another if the count was wrong.
func (g *grouper) finish() error {
	if g.missing > 0 {
		got := len(g.group.Question)
		g.group.Err = fmt.Errorf("unexpected end of input: the last question has only %d of its %d numbers", got, got+g.missing)
		if err := g.emit(&g.group); err != nil {
			return err
		}
	}
	return checkRowCount(g.count, g.header.File, g.emit)
}
