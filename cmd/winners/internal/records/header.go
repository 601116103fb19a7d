package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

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

// A table is a header, or the lack of one, and how the rows under it are written. If it has no
// separator, they are typed lines.
type table struct {
	location
	splitter
	usual     string // The separator of the first of those lines.
	notation  number.Notation
	width     int  // The most cells that a row may have.
	named     int  // The number of names, less the empty ones at the end.
	hasOthers bool // Some columns are no field, and so may hold anything.

	line       line     // The header as typed, less the blanks around it.
	lines      int      // Those that it takes, since a name in quotes may hold a line break.
	headings   []extent // Where the names stand, if spaces split them.
	hasGaps    bool     // Some of those spaces are wider than one.
	inComment  bool
	isSentence bool // Single spaces split it, and it has other words, so it may be a title.
}

// newTable returns a table with the given names, or with no header if they are nil.
func (r *Reader) newTable(names []string, s splitter) *table {
	t := &table{location: locate(r.Fields, r.Extra, names), splitter: s, width: len(names), named: filled(names), hasOthers: r.byPosition()}
	t.File, t.notation = r.file, number.NotationOf(s.separator)
	for i := range t.named {
		t.hasOthers = t.hasOthers || t.PlaceOf(i) == nil
	}
	switch {
	case names != nil:
	case r.byPosition():
		t.width = maxCells
	case r.Extra.Position > 0:
		t.width, t.hasOthers = len(t.Places)+1, true
	default:
		t.width = len(t.Places)
	}
	return t
}

// byPosition reports whether the user has placed a field by its position.
func (r *Reader) byPosition() bool {
	return slices.ContainsFunc(r.Fields, func(f Field) bool { return f.First.Position > 0 })
}

// headerAt returns the header that starts at a line of the queue, or nil.
func (r *Reader) headerAt(i int) *table {
	l := *r.text.peek(i)
	if len(l.text) >= pieceBytes || isObject(l.text) {
		return nil
	}
	text, inBrackets := unbracket(l.text)
	readings, inComment := []string{text}, r.isComment(l.text)
	if inComment { // Its mark may be part of a name, as in #id,n,k.
		readings = append(readings, strings.TrimLeft(text, "#/ \t"))
	}
	for _, text := range readings {
		all := splittersOf(text)
		for _, s := range slices.Insert(all, len(all)-1, splitter{separator: wideGap}) {
			names, isOpen := s.split(nil, text, false)
			lines := 1
			if isOpen && text == l.text {
				record, count := r.rowAt(r.newTable(nil, s), nil, i)
				names, lines = record.Cells, count
			}
			t := r.newTable(names, s)
			t.line, t.lines, t.inComment = l, lines, inComment
			t.line.text, t.hasGaps = number.Trim(l.text), strings.Contains(l.text, wideGap)
			t.isSentence = s.separator == " " && t.hasOthers && !strings.Contains(number.Trim(text), wideGap)
			isProse := t.isSentence && (inComment || r.Holds == Text) || inComment && r.byPosition() && !splitsComment(text, s.separator)
			if isProse || !r.isHeader(t) {
				continue
			}
			isLone := filled(names) == 1 && (s.separator[0] == ' ' || r.Holds == List && !s.padded) // A list's commas split no row.
			if isLone || inBrackets || inComment && (text != l.text || strings.HasPrefix(text, "# ")) {
				t.splitter, t.notation = splitter{}, cmp.Or(t.notation, r.table.notation)
			} else if s.separator[0] == ' ' {
				t.separator, t.headings, t.IsLinedUp = " ", extents(text, names), true
			}
			return t
		}
	}
	return nil
}

// splitsComment reports whether a comment is set out as cells, and not as prose.
func splitsComment(text, separator string) bool {
	return separator != " " && separator != wideGap && strings.Contains(text, separator) && !strings.Contains(text, separator+" ")
}

// isHeader reports whether some names have every field, and no = or number. Where the user gave
// positions, only the fields' cells must be words.
func (r *Reader) isHeader(t *table) bool {
	if t.missing != nil || !r.byPosition() {
		return t.missing == nil && isWords(t.Names)
	}
	return !slices.ContainsFunc(t.Places, func(place Place) bool {
		name := number.Trim(t.Names[place.From])
		return name == "" || number.Starts(name) || isNumber(name)
	})
}

func isWords(cells []string) bool {
	hasLetter := strings.ContainsFunc(strings.Join(cells, ""), unicode.IsLetter)
	return hasLetter && !slices.ContainsFunc(cells, func(cell string) bool { return isNumber(cell) || strings.Contains(Undress(cell), "=") })
}

// adopt puts a header in force.
func (r *Reader) adopt(t *table) error {
	if t.twice != nil {
		return Errorf(t.line.number, "the header %w; rename one", t.twice)
	}
	r.table, r.sawRow, r.openUntil = t, false, 0
	return nil
}
