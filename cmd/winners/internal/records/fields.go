package records

import (
	"cmp"
	"fmt"
	"math"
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
	AnyOf  bool   // If several columns have its name, the first will do. Of several guesses, the user must choose.
	Spare  bool   // It is read in place of the field before it, by a header that lacks that one.

	HasFlag bool // Its column can be chosen with --field, so messages may suggest that.
}

// A Column is found by a position from 1, or else by any of its names in lower case.
type Column struct {
	Position int
	Names    []string // Its own name, and then synonyms.
	// Guesses take other headings, in lower case, where none has one of those names. The best is first.
	Guesses []func(heading string) bool
}

// IsSet reports whether it stands for any column.
func (c Column) IsSet() bool { return c.Position > 0 || c.Names != nil }

func (c Column) String() string {
	if c.Names == nil {
		return fmt.Sprint(c.Position)
	}
	return number.Quote(c.Names[0])
}

// Matches reports whether a heading may stand for the column.
func (c Column) Matches(heading string) bool { return c.rank(heading) != noMatch }

// The ranks of a heading, from the best. Each of a column's guesses has one more.
const (
	ownName = iota
	synonym
	inParentheses // As in Circle size (n). From here on, it is a guess.
	firstGuess
	noMatch = math.MaxInt
)

// rank says how well a heading, as it stands or as [NormalizeHeading] leaves it, names the column.
func (c Column) rank(heading string) int {
	if c.Names == nil {
		return noMatch
	}
	key, name := number.Key(heading), NormalizeHeading(heading)
	switch {
	case c.Names[0] == key, c.Names[0] == name:
		return ownName
	case slices.Contains(c.Names, key), slices.Contains(c.Names, name):
		return synonym
	case strings.Contains(key, " ("+c.Names[0]+")"):
		return inParentheses
	}
	for i, guess := range c.Guesses {
		if guess(name) {
			return firstGuess + i
		}
	}
	return noMatch
}

// OneOf returns a guess for a [Column] that takes some headings.
func OneOf(headings ...string) func(string) bool {
	return func(heading string) bool { return slices.Contains(headings, heading) }
}

// NormalizeHeading returns a heading in lower case, and without quotes, brackets, Markdown's marks, a
// closing colon or a remark in parentheses.
func NormalizeHeading(heading string) string {
	const marks = " \"'*`:" + number.OpenBrackets + number.CloseBrackets
	name, _, _ := strings.Cut(strings.TrimLeft(number.Key(heading), marks), "(")
	return strings.TrimRight(name, marks)
}

// A Header says what the cells of some records are. Records that agree share one.
type Header struct {
	File   string
	Names  []string // As typed; nil if the cells have none.
	Places []Place  // Of the fields that are read.
	Extra  int      // The index of the extra column, or -1.

	IsGuess   bool // Some field has none of its own names, so the line may be no header.
	IsLinedUp bool // By spaces, so the cells past a row's last are blank, and not missing.

	spillFlag string // The cached result of SpillFlag.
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

// withoutSpare returns some fields, less whichever of a spare one and the one before it a header
// passes over. If the header has neither, the choice stays open.
func withoutSpare(fields []Field, h *Header) []Field {
	spare := slices.IndexFunc(fields, func(f Field) bool { return f.Spare })
	switch {
	case spare < 0:
		return fields
	case h.Reads(fields[spare].Name):
		chosen := slices.Delete(slices.Clone(fields), spare-1, spare)
		chosen[spare-1].Spare = false
		return chosen
	case h.Reads(fields[spare-1].Name):
		return slices.Delete(slices.Clone(fields), spare, spare+1)
	default:
		return fields
	}
}

// A location is what came of looking for fields among some names.
type location struct {
	*Header
	placed  []Column // The user gave these to some field or to the claims, so they are no other's.
	missing *Field   // The first that is needed and not there.
	twice   error
	rank    int // The worst with which a field was found.
}

func locate(fields []Field, extra Column, names []string) location {
	l := location{Header: &Header{Names: names}, placed: []Column{extra}}
	for _, field := range fields {
		if field.Placed {
			l.placed = append(l.placed, field.First)
		}
	}
	l.Extra = l.find(Field{Name: "the submitted answer", First: extra, Placed: true}, extra)
	for i, field := range fields {
		if field.Spare && l.Reads(fields[i-1].Name) {
			continue
		}
		place, found := l.placeOf(field)
		if found {
			l.Places = append(l.Places, place)
		}
		switch {
		case found && field.Spare && l.missing == &fields[i-1]:
			l.missing = nil
		case !found && l.missing == nil:
			l.missing = &fields[i]
		}
	}
	return l
}

func (l *location) placeOf(field Field) (_ Place, found bool) {
	first := l.find(field, field.First)
	last := first
	if first >= 0 && field.Last.IsSet() {
		last = l.find(field, field.Last)
	}
	return Place{field.Name, first, last + 1}, first >= 0 && last >= first
}

// find returns the index of one of a field's columns, or -1.
func (l *location) find(field Field, column Column) int {
	switch {
	case column.Position > 0 && l.Names == nil:
		return column.Position - 1
	case column.Position > len(l.Names) && column.Position == field.First.Position:
		return -1
	case column.Position > 0: // A span may end past the last column.
		return min(column.Position, len(l.Names)) - 1
	case l.Names == nil && !field.Placed:
		return l.firstFree()
	default:
		return l.findByName(field, column)
	}
}

// firstFree returns the first index that no field has.
func (l *location) firstFree() int {
	index := 0
	for l.isPlaced(index, "") || l.PlaceOf(index) != nil {
		index++
	}
	return index
}

// findByName returns the index of the heading that names a column best, or -1.
func (l *location) findByName(field Field, column Column) int {
	found, tie, best := -1, -1, noMatch
	for i, name := range l.Names {
		rank := column.rank(name)
		switch {
		case rank == noMatch || rank > best:
		case !field.Placed && (l.isPlaced(i, name) || l.PlaceOf(i) != nil):
		case rank == best:
			tie = i
		default:
			found, tie, best = i, -1, rank
		}
	}
	if tie >= 0 && (!field.AnyOf || best >= inParentheses) {
		l.twice = fmt.Errorf("is ambiguous: both %s and %s could be used for %s; rename one of them",
			number.Quote(l.Names[found]), number.Quote(l.Names[tie]), field.Name)
		if field.HasFlag && !field.Placed {
			l.twice = fmt.Errorf("%w, or use %s", l.twice, l.FieldFlags(field.Name, found, tie))
		}
	}
	if found >= 0 {
		l.rank = max(l.rank, best)
	}
	return found
}

// isPlaced reports whether the user has named a column, by its index or by its heading.
func (l *location) isPlaced(index int, heading string) bool {
	return slices.ContainsFunc(l.placed, func(c Column) bool { return c.Position == index+1 || c.Matches(heading) })
}

// lack says which column is missing, and what to do. A non-empty suggestion replaces the field's general advice.
func (l *location) lack(suggestion string) string {
	return fmt.Sprintf("%v; %s", l.missing.First, cmp.Or(suggestion, l.missing.Remedy))
}

// fieldNames lists the fields that were found, for a message.
func (l *location) fieldNames() string {
	var names []string
	for _, place := range l.Places {
		names = append(names, place.Name)
	}
	return strings.Join(names, " and ")
}
