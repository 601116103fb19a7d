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
	Name            string
	First           Column
	Last            Column // If set, the field spans the columns from First to this one.
	Explicit        bool   // The user named its column.
	Hint            string // What to do if a header lacks it.
	AllowDuplicates bool   // If several columns have its name, the first will do. Of several guesses, the user must choose.
	Fallback        bool   // It is read in place of the field before it, by a header that lacks that one.

	HasFlag bool // Its column can be chosen with --field, so messages may suggest that.
}

// A Column is found by a position from 1, or else by any of its names in lower case.
type Column struct {
	Position int
	Names    []string // Its own name, and then synonyms.
	// Guesses take other headings, in lower case, where none has one of those names. The best is first.
	Guesses []func(name string) bool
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
func (c Column) Matches(name string) bool { return c.rank(name) != noMatch }

// The ranks of a heading, from the best. Each of a column's guesses has one more.
const (
	ownName = iota
	synonym
	inParentheses // As in Circle size (n). From here on, it is a guess.
	firstGuess
	noMatch = math.MaxInt
)

// rank says how well a heading, as it stands or as [NormalizeName] leaves it, names the column.
func (c Column) rank(name string) int {
	if c.Names == nil {
		return noMatch
	}
	key, normalized := number.Key(name), NormalizeName(name)
	switch {
	case c.Names[0] == key, c.Names[0] == normalized:
		return ownName
	case slices.Contains(c.Names, key), slices.Contains(c.Names, normalized):
		return synonym
	case strings.Contains(key, " ("+c.Names[0]+")"):
		return inParentheses
	}
	for i, guess := range c.Guesses {
		if guess(normalized) {
			return firstGuess + i
		}
	}
	return noMatch
}

// MatchAny returns a guess for a [Column] that takes some headings.
func MatchAny(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}

// NormalizeName returns a heading in lower case, and without quotes, brackets, Markdown's marks, a
// closing colon or a remark in parentheses.
func NormalizeName(text string) string {
	const marks = " \"'*`:" + number.OpenBrackets + number.CloseBrackets
	name, _, _ := strings.Cut(strings.TrimLeft(number.Key(text), marks), "(")
	return strings.TrimRight(name, marks)
}

// A Header says what the cells of some records are. Records that agree share one.
type Header struct {
	File  string
	Names []string // As typed; nil if the cells have none.
	Spans []Span   // Of the fields that are read.
	Extra int      // The index of the extra column, or -1.

	IsGuess   bool // Some field has none of its own names, so the line may be no header.
	IsAligned bool // By spaces, so the cells past a row's last are blank, and not missing.

	overflowFlag string // The cached result of OverflowFlag.
}

// A Span is where a field stands: the cells from From, up to but not including To.
type Span struct {
	Name     string
	From, To int
}

// SpanAt returns the place that holds a cell, or nil.
func (h *Header) SpanAt(cell int) *Span {
	for i := range h.Spans {
		if span := &h.Spans[i]; span.From <= cell && cell < span.To {
			return span
		}
	}
	return nil
}

// Reads reports whether the header has a field.
func (h *Header) Reads(field string) bool {
	return slices.ContainsFunc(h.Spans, func(span Span) bool { return span.Name == field })
}

// resolveFallback returns some fields, less whichever of a spare one and the one before it a header
// passes over. If the header has neither, the choice stays open.
func resolveFallback(fields []Field, h *Header) []Field {
	fallback := slices.IndexFunc(fields, func(f Field) bool { return f.Fallback })
	switch {
	case fallback < 0:
		return fields
	case h.Reads(fields[fallback].Name):
		chosen := slices.Delete(slices.Clone(fields), fallback-1, fallback)
		chosen[fallback-1].Fallback = false
		return chosen
	case h.Reads(fields[fallback-1].Name):
		return slices.Delete(slices.Clone(fields), fallback, fallback+1)
	default:
		return fields
	}
}

// A fieldMatch is what came of looking for fields among some names.
type fieldMatch struct {
	*Header
	reserved  []Column // The user gave these to some field or to the claims, so they are no other's.
	missing   *Field   // The first that is needed and not there.
	ambiguity error
	rank      int // The worst with which a field was found.
}

func matchFields(fields []Field, extra Column, names []string) fieldMatch {
	m := fieldMatch{Header: &Header{Names: names}, reserved: []Column{extra}}
	for _, field := range fields {
		if field.Explicit {
			m.reserved = append(m.reserved, field.First)
		}
	}
	m.Extra = m.find(Field{Name: "the submitted answer", First: extra, Explicit: true}, extra)
	for i, field := range fields {
		if field.Fallback && m.Reads(fields[i-1].Name) {
			continue
		}
		span, found := m.findSpan(field)
		if found {
			m.Spans = append(m.Spans, span)
		}
		switch {
		case found && field.Fallback && m.missing == &fields[i-1]:
			m.missing = nil
		case !found && m.missing == nil:
			m.missing = &fields[i]
		}
	}
	return m
}

func (m *fieldMatch) findSpan(field Field) (_ Span, found bool) {
	first := m.find(field, field.First)
	last := first
	if first >= 0 && field.Last.IsSet() {
		last = m.find(field, field.Last)
	}
	return Span{field.Name, first, last + 1}, first >= 0 && last >= first
}

// find returns the index of one of a field's columns, or -1.
func (m *fieldMatch) find(field Field, column Column) int {
	switch {
	case column.Position > 0 && m.Names == nil:
		return column.Position - 1
	case column.Position > len(m.Names) && column.Position == field.First.Position:
		return -1
	case column.Position > 0: // A span may end past the last column.
		return min(column.Position, len(m.Names)) - 1
	case m.Names == nil && !field.Explicit:
		return m.firstFree()
	default:
		return m.findByName(field, column)
	}
}

// firstFree returns the first index that no field has.
func (m *fieldMatch) firstFree() int {
	index := 0
	for m.isReserved(index, "") || m.SpanAt(index) != nil {
		index++
	}
	return index
}

// findByName returns the index of the heading that names a column best, or -1.
func (m *fieldMatch) findByName(field Field, column Column) int {
	found, tie, best := -1, -1, noMatch
	for i, name := range m.Names {
		rank := column.rank(name)
		switch {
		case rank == noMatch || rank > best:
		case !field.Explicit && (m.isReserved(i, name) || m.SpanAt(i) != nil):
		case rank == best:
			tie = i
		default:
			found, tie, best = i, -1, rank
		}
	}
	if tie >= 0 && (!field.AllowDuplicates || best >= inParentheses) {
		m.ambiguity = fmt.Errorf("is ambiguous: both %s and %s could be used for %s; rename one of them",
			number.Quote(m.Names[found]), number.Quote(m.Names[tie]), field.Name)
		if field.HasFlag && !field.Explicit {
			m.ambiguity = fmt.Errorf("%w, or use %s", m.ambiguity, m.FieldFlags(field.Name, found, tie))
		}
	}
	if found >= 0 {
		m.rank = max(m.rank, best)
	}
	return found
}

// isReserved reports whether the user has named a column, by its index or by its heading.
func (m *fieldMatch) isReserved(index int, name string) bool {
	return slices.ContainsFunc(m.reserved, func(c Column) bool { return c.Position == index+1 || c.Matches(name) })
}

// describeMissing says which column is missing, and what to do. A non-empty suggestion replaces the field's general advice.
func (m *fieldMatch) describeMissing(suggestion string) string {
	return fmt.Sprintf("%v; %s", m.missing.First, cmp.Or(suggestion, m.missing.Hint))
}

// fieldNames lists the fields that were found, for a message.
func (m *fieldMatch) fieldNames() string {
	var names []string
	for _, span := range m.Spans {
		names = append(names, span.Name)
	}
	return strings.Join(names, " and ")
}
