package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Field is a value to find in every record. In a file without a header, the
// fields that the user did not map to a column take the unused positions, in
// order.
type Field struct {
	Name     string
	First    Column
	Last     Column // If set, the field spans the columns from First to Last.
	Explicit bool   // The user specified the column.
	Hint     string // The advice to print if a header lacks the field.
	// AllowDuplicates selects the first of several columns that have the field's name
	// or a synonym. Several columns that match the same guess are still an error.
	AllowDuplicates bool
	Fallback        bool // Read this field only if the header lacks the previous field.

	HasFlag bool // The column can be chosen with --field, so messages may suggest that.
}

// A Column identifies a column, either by its position, starting from 1, or by name.
type Column struct {
	Position int
	Names    []string // In lower case: the primary name, followed by synonyms.
	// Guesses match other column names, from the best guess to the worst. They
	// receive a normalized name, and are used only if no column matches Names.
	Guesses []func(name string) bool
}

// IsSet reports whether c has a position or a name.
func (c Column) IsSet() bool { return c.Position > 0 || c.Names != nil }

func (c Column) String() string {
	if c.Names == nil {
		return fmt.Sprint(c.Position)
	}
	return number.Quote(c.Names[0])
}

// Matches reports whether name could refer to the column.
func (c Column) Matches(name string) bool { return c.rank(name) != noMatch }

// The ranks of a matching column name, from best to worst. Guess i has rank
// firstGuess+i.
const (
	ownName = iota
	synonym
	inParentheses // As in "Circle size (n)". This and later ranks are guesses.
	firstGuess
	noMatch = math.MaxInt
)

// rank returns how well name matches the column. It tries the name both as
// written and after [NormalizeName].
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

// MatchAny returns a function for [Column.Guesses] that matches any of the names.
func MatchAny(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}

// NormalizeName converts a column name to lower case, and removes any
// surrounding quotes, brackets and Markdown emphasis, a trailing colon, and a
// remark in parentheses.
func NormalizeName(text string) string {
	const marks = " \"'*`:" + number.OpenBrackets + number.CloseBrackets
	name, _, _ := strings.Cut(strings.TrimLeft(number.Key(text), marks), "(")
	return strings.TrimRight(name, marks)
}

// A Header describes the cells of a record. Consecutive records with the same
// columns share one Header.
type Header struct {
	File  string
	Names []string // The column names as written, or nil if there are none.
	Spans []Span   // The location of each field that was found.
	Extra int      // The index of the [Options.Extra] column, or -1.

	IsGuess   bool // A field was matched by a guess, so the line may not be a header.
	IsAligned bool // Columns are aligned with spaces, so missing trailing cells are blank.

	overflowFlag string // The cached result of OverflowFlag.
}

// A Span is the range of cells that contains a field. It includes From and excludes To.
type Span struct {
	Name     string
	From, To int
}

// SpanAt returns the span that includes the given cell, or nil.
func (h *Header) SpanAt(cell int) *Span {
	for i := range h.Spans {
		if span := &h.Spans[i]; span.From <= cell && cell < span.To {
			return span
		}
	}
	return nil
}

// Reads reports whether the header has the named field.
func (h *Header) Reads(field string) bool {
	return slices.ContainsFunc(h.Spans, func(span Span) bool { return span.Name == field })
}

// resolveFallback chooses between a fallback field and the field before it,
// depending on which one h has, and returns fields without the other. If h has
// neither, it returns fields unchanged.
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

// A fieldMatch is the result of matching fields to column names.
type fieldMatch struct {
	*Header
	reserved  []Column // Columns that the user specified, which other fields cannot use.
	missing   *Field   // The first required field that was not found.
	ambiguity error
	rank      int // The worst rank among the fields that were found.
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

// find returns the index of column, which is field.First or field.Last, or -1.
func (m *fieldMatch) find(field Field, column Column) int {
	switch {
	case column.Position > 0 && m.Names == nil:
		return column.Position - 1
	case column.Position > len(m.Names) && column.Position == field.First.Position:
		return -1
	case column.Position > 0: // A span may extend beyond the last column.
		return min(column.Position, len(m.Names)) - 1
	case m.Names == nil && !field.Explicit:
		return m.firstFree()
	default:
		return m.findByName(field, column)
	}
}

// firstFree returns the first index that is not used by a field or reserved.
func (m *fieldMatch) firstFree() int {
	index := 0
	for m.isReserved(index, "") || m.SpanAt(index) != nil {
		index++
	}
	return index
}

// findByName returns the index of the name that best matches column, or -1. If
// there is a tie, it also sets m.ambiguity.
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

// isReserved reports whether the user specified a column, by either its index
// or its name.
func (m *fieldMatch) isReserved(index int, name string) bool {
	return slices.ContainsFunc(m.reserved, func(c Column) bool { return c.Position == index+1 || c.Matches(name) })
}

// describeMissing returns the name of the missing column, followed by a hint. A
// non-empty suggestion replaces the field's general hint.
func (m *fieldMatch) describeMissing(suggestion string) string {
	return fmt.Sprintf("%v; %s", m.missing.First, cmp.Or(suggestion, m.missing.Hint))
}

// fieldNames lists the fields that were found, for use in a message.
func (m *fieldMatch) fieldNames() string {
	var names []string
	for _, span := range m.Spans {
		names = append(names, span.Name)
	}
	return english.WordSeries(names, "and")
}
