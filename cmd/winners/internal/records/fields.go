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
	Name   string
	First  Column
	Last   Column // If set, the field spans the columns from First to this one.
	Placed bool   // The user named its column.
	Remedy string // What to do if a header lacks it.
	Spare  bool   // It is read in place of the field before it, by a header that lacks that one.
}

// A Column is found by a position from 1, or else by any of its names in lower case.
type Column struct {
	Position int
	Names    []string
}

// IsSet reports whether it stands for any column.
func (c Column) IsSet() bool { return c.Position > 0 || c.Names != nil }

func (c Column) String() string {
	if c.Names == nil {
		return fmt.Sprint(c.Position)
	}
	return number.Quote(c.Names[0])
}

// Matches reports whether a heading names the column, as it stands or as [Undress] leaves it.
func (c Column) Matches(heading string) bool {
	return c.Names != nil && (slices.Contains(c.Names, number.Key(heading)) || slices.Contains(c.Names, Undress(heading)))
}

// Undress returns a heading in lower case, and without quotes, brackets, Markdown's marks, a
// closing colon or a remark in parentheses.
func Undress(heading string) string {
	const dress = " \"'*`:" + number.Openers + number.Closers
	bare, _, _ := strings.Cut(strings.TrimLeft(number.Key(heading), dress), "(")
	return strings.TrimRight(bare, dress)
}

// A Header says what the cells of some records are. Records that agree share one.
type Header struct {
	File   string
	Names  []string // As typed; nil if the cells have none.
	Places []Place  // Of the fields that are read.
	Extra  int      // The index of the extra column, or -1.

	IsLinedUp bool // By spaces, so the cells past a row's last are blank, and not missing.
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

// Reads reports whether the header has a field.
func (h *Header) Reads(field string) bool {
	return slices.ContainsFunc(h.Places, func(place Place) bool { return place.Name == field })
}

// A location is what came of looking for fields among some names.
type location struct {
	*Header
	sought  []Field // A column that the user gave to one is no other's.
	missing *Field  // The first that is needed and not there.
	twice   error
	fields  string // Those that were found, for a message.
}

func locate(fields []Field, extra Column, names []string) location {
	l := location{Header: &Header{Names: names}, sought: append([]Field{{Name: "the claim", First: extra, Placed: true}}, fields...)}
	l.Extra = l.find(l.sought[0], extra)
	for i, field := range fields {
		if field.Spare && l.Reads(fields[i-1].Name) {
			continue
		}
		from := l.find(field, field.First)
		last := from
		if from >= 0 && field.Last.IsSet() {
			last = l.find(field, field.Last)
		}
		switch {
		case from >= 0 && last >= from:
			l.Places = append(l.Places, Place{field.Name, from, last + 1})
			l.fields = strings.TrimPrefix(l.fields+" and "+field.Name, " and ")
			if field.Spare && l.missing == &fields[i-1] {
				l.missing = nil
			}
		case l.missing == nil:
			l.missing = &fields[i]
		}
	}
	return l
}

// find returns the index of one of a field's columns, or -1.
func (l *location) find(field Field, column Column) int {
	switch {
	case column.Position > 0 && l.Names == nil:
		return column.Position - 1
	case column.Position > len(l.Names) && column.Position == field.First.Position:
		return -1
	case column.Position > 0:
		return min(column.Position, len(l.Names)) - 1
	}
	isTaken := func(index int, name string) bool {
		return !field.Placed && slices.ContainsFunc(l.sought, func(f Field) bool { return f.Placed && (f.First.Position == index+1 || f.First.Matches(name)) })
	}
	if l.Names == nil && !field.Placed {
		index := 0
		for isTaken(index, "") || l.PlaceOf(index) != nil {
			index++
		}
		return index
	}
	found := -1
	for i, name := range l.Names {
		if !column.Matches(name) || isTaken(i, name) {
			continue
		}
		if found >= 0 {
			l.twice = fmt.Errorf("names %s twice, as %s and %s", field.Name, number.Quote(l.Names[found]), number.Quote(name))
		}
		found = i
	}
	return found
}

// lack says which column is missing, and what to do.
func (l *location) lack() string { return fmt.Sprintf("%v; %s", l.missing.First, l.missing.Remedy) }
