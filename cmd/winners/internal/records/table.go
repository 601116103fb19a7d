package records

import (
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
)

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

// checkWidth returns why the cells of a row are too many or too few for a table.
func (t *table) checkWidth(cells []string, text string) error {
	switch {
	case t.missing != nil:
		return fmt.Errorf("there is no header with the column %s", t.lack())
	case t.Names == nil && len(cells) == 1 && len(t.Places) > 1:
		return fmt.Errorf("%s has too few cells for %s; with one number on each line, say --layout stream, or give the rest by flags such as -k", number.Quote(text), t.fields)
	case t.Names == nil && slices.ContainsFunc(t.Places, func(place Place) bool { return place.From >= len(cells) }):
		return fmt.Errorf("%s has too few cells for %s", number.Quote(text), t.fields)
	case len(cells) <= t.width:
		return nil
	case t.Names == nil:
		return fmt.Errorf("%s has more cells than %s; with other columns, add a header of words, or use --field", number.Quote(text), t.fields)
	}
	return t.tooWide(text)
}

func (t *table) tooWide(text string) error {
	return fmt.Errorf("%s has more cells than the header's %d; a cell that holds the separator needs quotes, and a row name, as from R or pandas, needs a heading",
		number.Quote(text), t.named)
}
