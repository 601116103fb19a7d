package records

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Field is something to find in every record. With no header, those that the user did
// not place take the free positions, in order.
type Field struct {
	Name  string
	First Column
	Last  Column // If set, the field spans the columns from First to this one.
	// Placed is for a field whose column the user named.
	Placed bool
	// Spare is for a field that is read in place of the one before it, by a header that
	// lacks that one. The first header of a file decides.
	Spare bool
	// Fixed is for a field whose column the user has no way to name.
	Fixed bool
}

// A Column is found by a position from 1, or else by any of its names in lower case.
type Column struct {
	Position int
	Names    []string
}

func (c Column) String() string {
	switch len(c.Names) {
	case 0:
		return fmt.Sprint(c.Position)
	case 1:
		return number.Quote(c.Names[0])
	}
	return fmt.Sprintf("%s (or %s)", c.Names[0], strings.Join(c.Names[1:], ", "))
}

// is reports whether this is the column that has an index and a heading.
func (c Column) is(index int, heading string) bool {
	return c.Position == index+1 || c.Matches(heading)
}

// Matches reports whether a heading names the column: in any case, and with or without a
// remark in parentheses.
func (c Column) Matches(heading string) bool {
	bare, _, _ := strings.Cut(number.Fold(heading), "(")
	return slices.Contains(c.Names, number.Key(heading)) || slices.Contains(c.Names, number.Key(bare))
}

// A Form is how a record was written.
type Form uint8

// The forms.
const (
	Cells    Form = iota // A row of a table.
	Bare                 // A typed line of numbers and separators.
	Enclosed             // A typed row in brackets, or with names: [5,2] or n = 5, k = 2.
	JSON                 // A JSON object or array.
)

// A Header says what the cells of some records are. Records that agree share one.
type Header struct {
	File     string
	Names    []string // As typed; nil if the cells have none.
	Places   []Place  // Of the fields that are read.
	Form     Form
	Notation number.Notation
}

// A Place is where a field stands: the cells from From, up to but not including To.
type Place struct {
	Name     string
	From, To int
}

// PlaceOf returns the place that holds a cell, or nil.
func (h *Header) PlaceOf(cell int) *Place {
	for i := range h.Places {
		if place := &h.Places[i]; place.From <= cell && cell < place.To {
			return place
		}
	}
	return nil
}

// Find returns the index of the cell that holds a column which is no field.
func (h *Header) Find(column Column) (int, error) {
	l := locate([]Field{{Name: "it", First: column, Placed: true}}, Column{}, h.Names)
	switch {
	case l.missing != nil:
		return 0, fmt.Errorf("there is no column %v", column)
	case l.twice != nil:
		return 0, fmt.Errorf("the header %w", l.twice)
	}
	index := l.places[0].From
	if place := h.PlaceOf(index); place != nil {
		return 0, fmt.Errorf("the column %v is read as %s", column, place.Name)
	}
	return index, nil
}

// A location is what came of looking for fields among some names.
type location struct {
	taken   []Column // By the user, so no other field is looked for there.
	places  []Place
	missing *Field // The first that is needed and not there.
	absent  string // Which of its columns.
	twice   error
}

func locate(fields []Field, extra Column, names []string) location {
	l := location{taken: []Column{extra}}
	for _, field := range fields {
		if field.Placed {
			l.taken = append(l.taken, field.First)
		}
	}
	for i, field := range fields {
		isSpared := field.Spare && len(l.places) > 0 && l.places[len(l.places)-1].Name == fields[i-1].Name
		if isSpared {
			continue
		}
		from := l.find(field, field.First, names)
		last := from
		if from >= 0 && (field.Last.Position > 0 || field.Last.Names != nil) {
			last = l.find(field, field.Last, names)
		}
		switch {
		case from >= 0 && last >= from:
			l.places = append(l.places, Place{field.Name, from, last + 1})
			if field.Spare && l.missing == &fields[i-1] {
				l.missing = nil
			}
		case l.missing == nil:
			l.missing, l.absent = &fields[i], field.First.String()
			if from >= 0 {
				l.absent = field.Last.String() + " after " + l.absent
			}
		}
	}
	return l
}

// find returns the index of one of a field's columns, or -1.
func (l *location) find(field Field, column Column, names []string) int {
	switch {
	case column.Position > 0 && names == nil:
		return column.Position - 1
	case column.Position > len(names) && column.Position == field.First.Position:
		return -1
	case column.Position > 0:
		return min(column.Position, len(names)) - 1
	}
	isTaken := func(index int, name string) bool {
		return !field.Placed && slices.ContainsFunc(l.taken, func(c Column) bool { return c.is(index, name) })
	}
	if names == nil && !field.Placed {
		index := 0
		for isTaken(index, "") || (&Header{Places: l.places}).PlaceOf(index) != nil {
			index++
		}
		return index
	}
	found := -1
	for i, name := range names {
		if !column.Matches(name) || isTaken(i, name) {
			continue
		}
		if found >= 0 {
			l.twice = fmt.Errorf("names %s twice, as %s and %s", field.Name, number.Quote(names[found]), number.Quote(name))
		}
		found = i
	}
	return found
}

// lack says which column is missing, and what to do.
func (l location) lack() string {
	switch {
	case l.missing.Fixed:
		return l.absent
	case l.missing.Placed:
		return fmt.Sprintf("%v, which --field gives for %s", l.absent, l.missing.Name)
	}
	return fmt.Sprintf("%v; if it has another name, say --field %s=NAME", l.absent, l.missing.Name)
}
