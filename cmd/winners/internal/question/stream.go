package question

import (
	"fmt"
	"strconv"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// regroup returns a recordFunc that deals the numbers of its lines into records of the given fields,
// and passes those on. Nothing after a cell that is no number can be grouped with certainty, so
// such a cell ends the file.
func regroup[Q any](r *records.Reader, fields []records.Field, next recordFunc[Q]) recordFunc[Q] {
	group := records.Record{Header: &records.Header{File: r.Header().File, Form: records.Bare}}
	for _, field := range fields {
		if at := len(group.Places); !field.Spare {
			group.Places = append(group.Places, records.Place{Name: field.Name, From: at, To: at + 1})
		}
	}
	var list number.List
	return func(line *records.Record, emit func(*Row[Q]) error) error {
		if line == nil {
			if left := len(group.Cells); left > 0 {
				group.Err = fmt.Errorf("the input ends after %d of a question's %d numbers", left, len(group.Places))
				if err := next(&group, emit); err != nil {
					return err
				}
			}
			return next(nil, emit)
		}
		Scores{}.scan(r, &list, line)
		numbers := list.Values()
		if list.Err != nil {
			numbers = numbers[:min(list.ErrAt, len(numbers))]
		}
		for _, value := range numbers {
			if len(group.Cells) == 0 {
				group.Line = line.Line
			}
			group.Cells = append(group.Cells, strconv.FormatInt(value, 10))
			if len(group.Cells) < len(group.Places) {
				continue
			}
			if err := next(&group, emit); err != nil {
				return err
			}
			group.Cells = group.Cells[:0]
		}
		if list.Err != nil {
			return records.Errorf(line.Line, "the numbers cannot be grouped past this line: %w", list.Err)
		}
		return nil
	}
}
