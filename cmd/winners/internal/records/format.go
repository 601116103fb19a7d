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
	inDocument bool       // The rows come from one.
	keys       []string   // Those of the last JSON value.
	keyFormat  *rowFormat // That of the last row that named its own cells.
}

// A rowFormat is a header, or the lack of one, and how the rows under it are written. If it has no
// separator, they are typed lines.
type rowFormat struct {
	fieldMatch
	splitter
	kind            headerKind
	notation        number.Notation
	width           int  // The most cells that a row may have.
	numNames        int  // The number of names, less the empty ones at the end.
	hasOtherColumns bool // Some columns are no field, and so may hold anything.
	fastSeparator   byte // What splits the rows that can take the fast path, or 0 if none can.

	line        line     // The header as typed, less the blanks around it.
	lines       int      // Those that it takes, since a name in quotes may hold a line break.
	nameExtents []extent // Where the names stand, if spaces split them.
	hasGaps     bool     // Some of those spaces are wider than one.
}

// newRowFormat returns a table with the given names, or with no header if they are nil.
func (p *parser) newRowFormat(names []string, s splitter) *rowFormat {
	rf := &rowFormat{
		fieldMatch:      matchFields(p.Fields, p.Extra, names),
		splitter:        s,
		notation:        number.NotationOf(s.separator),
		numNames:        trimmedLen(names),
		hasOtherColumns: p.byPosition(),
	}
	rf.File = p.file
	for i := range rf.numNames {
		if rf.SpanAt(i) == nil {
			rf.hasOtherColumns = true
		}
	}
	switch {
	case names != nil:
		rf.width = len(names)
	case p.byPosition():
		rf.width = maxCells
	case p.Extra.Position > 0:
		rf.width = len(rf.Spans) + 1
		rf.hasOtherColumns = true
	default:
		rf.width = len(rf.Spans)
	}
	return rf
}

// formatForKeys returns the table of a row that names its own cells.
func (p *parser) formatForKeys(keys []string) *rowFormat {
	if p.keyFormat == nil || !slices.Equal(p.keyFormat.Names, keys) {
		p.keyFormat = p.newRowFormat(slices.Clone(keys), splitter{})
	}
	return p.keyFormat
}

// byPosition reports whether the user has placed a field by its position.
func (o *Options) byPosition() bool {
	return slices.ContainsFunc(o.Fields, func(f Field) bool { return f.First.Position > 0 })
}

// checkWidth returns why the cells of a row are too many or too few for a table.
func (rf *rowFormat) checkWidth(cells []string, text string) error {
	switch {
	case rf.missing != nil:
		return fmt.Errorf("cannot find a header with the column %s", rf.describeMissing(""))
	case rf.Names != nil && len(cells) > rf.width:
		return rf.tooManyCellsError(text)
	case rf.Names != nil:
		return nil
	case len(cells) == 1 && len(rf.Spans) > 1:
		return fmt.Errorf("too few values in %s (expected %s); use --layout stream if each number is on its own line, "+
			"or pass the other values with flags such as -k", number.Quote(text), rf.fieldNames())
	case slices.ContainsFunc(rf.Spans, func(span Span) bool { return span.From >= len(cells) }):
		return fmt.Errorf("too few values in %s (expected %s)", number.Quote(text), rf.fieldNames())
	case len(cells) > rf.width:
		return fmt.Errorf("too many values in %s (expected only %s); if the file has other columns, add a header or use --field",
			number.Quote(text), rf.fieldNames())
	default:
		return nil
	}
}

func (rf *rowFormat) tooManyCellsError(text string) error {
	return fmt.Errorf("too many cells in %s (the header has %d); put quotes around any cell that contains the separator, "+
		"or add a column name for the row names that R and pandas write", number.Quote(text), rf.numNames)
}

// check returns why a record is no valid row: it must fit its header, and have a value in each field.
func (s *Syntax) check(record Record) error {
	if record.Err != nil {
		return record.Err
	}
	for _, span := range record.Spans {
		cell, notation := record.Cell(span.From)
		if err := s.Check(span.Name, cell, notation); err != nil {
			return err
		}
	}
	return nil
}

func (s *Syntax) isValid(record Record) bool { return s.check(record) == nil }

func (s *Syntax) areValid(rf *rowFormat, cells []string) bool {
	return s.isValid(Record{Header: rf.Header, Cells: cells})
}

// looksLikeRow is isValid for a line that may be no row. Where any text is valid, it must fill every column.
func (s *Syntax) looksLikeRow(record Record) bool {
	return s.isValid(record) && (!s.AnyText || trimmedLen(record.Cells) == trimmedLen(record.Names))
}

// Notef says that something was passed over.
func (p *parser) Notef(format string, args ...any) {
	p.Log("note: " + p.file + ": " + fmt.Sprintf(format, args...))
}
