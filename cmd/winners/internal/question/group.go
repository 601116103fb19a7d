package question

import (
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A grouper cuts a stream of numbers into groups: of a fixed size, or by the lengths among them.
type grouper struct {
	header     *records.Header
	emit       func(*Row[[]int64]) error
	size       int // Of every group, or 0.
	wantsCount bool

	count   rowCount
	group   Row[[]int64] // The one being filled.
	missing int          // How many it still lacks.
	zeroAt  int64        // The line of a length of 0, which ends the input.
}

// read groups a file. Nothing after a cell that is no number can be grouped with certainty.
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

// add takes the numbers of a line, and emits each group that they complete.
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

// addLength takes a number that stands between groups: their count, or the next one's length.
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
	case g.count.rows < g.count.declared: // More arrays are due, so this is an empty one.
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

// fill adds numbers that the group lacks, and emits it if they are the last.
func (g *grouper) fill(numbers []int64) error {
	if g.group.Question == nil {
		g.group.Question = slices.Clip(numbers) // A long array is not copied.
	} else {
		g.group.Question = append(g.group.Question, numbers...)
	}
	g.missing -= len(numbers)
	if g.missing > 0 {
		return nil
	}
	return g.emit(&g.group)
}

// finish ends the stream. A group that is cut short is a bad row, and so is a wrong count.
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
