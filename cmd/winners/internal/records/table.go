package records

import (
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A parser makes a record of the text of a row. It keeps no place in the file.
type parser struct {
	Options
	file       string
	inDocument bool     // The rows come from one.
	keys       []string // Those of the last JSON value.
	keyed      *table   // That of the last row that named its own cells.
}

// A table is a header, or the lack of one, and how the rows under it are written. If it has no
// separator, they are typed lines.
type table struct {
	location
	splitter
	kind      headerKind
	notation  number.Notation
	width     int  // The most cells that a row may have.
	named     int  // The number of names, less the empty ones at the end.
	hasOthers bool // Some columns are no field, and so may hold anything.
	plain     byte // What splits the rows that can take the fast path, or 0 if none can.

	line     line     // The header as typed, less the blanks around it.
	lines    int      // Those that it takes, since a name in quotes may hold a line break.
	headings []extent // Where the names stand, if spaces split them.
	hasGaps  bool     // Some of those spaces are wider than one.
}

// newTable returns a table with the given names, or with no header if they are nil.
func (p *parser) newTable(names []string, s splitter) *table {
	t := &table{
		location:  locate(p.Fields, p.Extra, names),
		splitter:  s,
		notation:  number.NotationOf(s.separator),
		named:     filled(names),
		hasOthers: p.byPosition(),
	}
	t.File = p.file
	for i := range t.named {
		if t.PlaceOf(i) == nil {
			t.hasOthers = true
		}
	}
	switch {
	case names != nil:
		t.width = len(names)
	case p.byPosition():
		t.width = maxCells
	case p.Extra.Position > 0:
		t.width = len(t.Places) + 1
		t.hasOthers = true
	default:
		t.width = len(t.Places)
	}
	return t
}

// tableOfKeys returns the table of a row that names its own cells.
func (p *parser) tableOfKeys(keys []string) *table {
	if p.keyed == nil || !slices.Equal(p.keyed.Names, keys) {
		p.keyed = p.newTable(slices.Clone(keys), splitter{})
	}
	return p.keyed
}

// byPosition reports whether the user has placed a field by its position.
func (o *Options) byPosition() bool {
	return slices.ContainsFunc(o.Fields, func(f Field) bool { return f.First.Position > 0 })
}

// checkWidth returns why the cells of a row are too many or too few for a table.
func (t *table) checkWidth(cells []string, text string) error {
	switch {
	case t.missing != nil:
		return fmt.Errorf("cannot find a header with the column %s", t.lack(""))
	case t.Names != nil && len(cells) > t.width:
		return t.tooWide(text)
	case t.Names != nil:
		return nil
	case len(cells) == 1 && len(t.Places) > 1:
		return fmt.Errorf("too few values in %s (expected %s); use --layout stream if each number is on its own line, "+
			"or pass the other values with flags such as -k", number.Quote(text), t.fieldNames())
	case slices.ContainsFunc(t.Places, func(place Place) bool { return place.From >= len(cells) }):
		return fmt.Errorf("too few values in %s (expected %s)", number.Quote(text), t.fieldNames())
	case len(cells) > t.width:
		return fmt.Errorf("too many values in %s (expected only %s); if the file has other columns, add a header or use --field",
			number.Quote(text), t.fieldNames())
	default:
		return nil
	}
}

func (t *table) tooWide(text string) error {
	return fmt.Errorf("too many cells in %s (the header has %d); put quotes around any cell that contains the separator, "+
		"or add a column name for the row names that R and pandas write", number.Quote(text), t.named)
}

// check returns why a record is no valid row: it must fit its header, and have a value in each field.
func (s *Syntax) check(record Record) error {
	if record.Err != nil {
		return record.Err
	}
	for _, place := range record.Places {
		cell, how := record.Cell(place.From)
		if err := s.Check(place.Name, cell, how); err != nil {
			return err
		}
	}
	return nil
}

func (s *Syntax) isValid(record Record) bool { return s.check(record) == nil }

func (s *Syntax) areValid(t *table, cells []string) bool {
	return s.isValid(Record{Header: t.Header, Cells: cells})
}

// isLikeRow is isValid for a line that may be no row. Where any text is valid, it must fill every column.
func (s *Syntax) isLikeRow(record Record) bool {
	return s.isValid(record) && (!s.AnyText || filled(record.Cells) == filled(record.Names))
}

// Notef says that something was passed over.
func (p *parser) Notef(format string, args ...any) {
	p.Say("note: " + p.file + ": " + fmt.Sprintf(format, args...))
}
