package app

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/output"
)

// A view is how one kind of result is shown, unless flags say otherwise.
type view[R any] struct {
	columns  []output.Column[R] // All that are offered.
	defaults []string
	answer   string // The default for text.
	format   output.Format
	single   bool
}

// alone returns the view of a single question of a game.
func (v view[R]) alone() view[R] {
	v.defaults, v.format, v.single = append(v.defaults, "cached"), output.Text, true
	return v
}

// named adds the column name, if the seats have names. It stands for the given column as
// the answer.
func (v view[R]) named(seats seating, column string, seat func(*R) int64) view[R] {
	if seats.names == nil {
		return v
	}
	write := func(e *output.Encoder, r *R) { e.Text(seats.names[seat(r)-seats.lowest]) }
	v.columns, v.defaults = append(v.columns, output.Column[R]{Name: "name", Write: write}), append(v.defaults, "name")
	if v.answer == column {
		v.answer = "name"
	}
	return v
}

func columnNames[R any](columns []output.Column[R]) (names []string) {
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names
}

func dropColumn[R any](columns []output.Column[R], name string) []output.Column[R] {
	return slices.DeleteFunc(columns, func(column output.Column[R]) bool { return column.Name == name })
}

func intColumn[R any](name string, value func(*R) int64) output.Column[R] {
	return output.Column[R]{Name: name, Write: func(e *output.Encoder, r *R) { e.Int(value(r)) }}
}

// stepColumn is k, which a game under --steps does not have.
func stepColumn[R any](k func(*R) int64) output.Column[R] {
	return output.Column[R]{Name: "k", Write: func(e *output.Encoder, r *R) {
		if k := k(r); k == 0 {
			e.Null()
		} else {
			e.Int(k)
		}
	}}
}

func boolColumn[R any](name string, value func(*R) bool) output.Column[R] {
	return output.Column[R]{Name: name, Write: func(e *output.Encoder, r *R) { e.Bool(value(r)) }}
}

// lineColumn is empty: only a batch has lines, and it has a column of its own for them.
func lineColumn[R any]() output.Column[R] {
	return output.Column[R]{Name: "line", Write: func(e *output.Encoder, _ *R) { e.Null() }}
}
