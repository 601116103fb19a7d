package records

import (
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A parser converts the text of a row to a record. It does not track a position
// in the file.
type parser struct {
	Options
	file       string
	inDocument bool       // The rows come from a JSON document.
	keys       []string   // The keys of the last JSON value that was parsed.
	keyFormat  *rowFormat // The cached result of formatForKeys.
}

// A rowFormat describes how to parse rows: their header, if any, and how they
// are split into cells. If it has no separator, the rows are free-form lines.
type rowFormat struct {
	fieldMatch
	splitter
	kind            headerKind
	notation        number.Notation
	width           int  // The maximum number of cells in a row.
	numNames        int  // The number of column names, excluding trailing empty ones.
	hasOtherColumns bool // Some columns are not fields, so they may contain anything.
	fastSeparator   byte // The separator for the fast path, or 0 if it is disabled.

	line        line     // The header as written, with surrounding space trimmed.
	lines       int      // The number of lines in the header. A quoted name can span lines.
	nameExtents []extent // The positions of the names, if spaces separate them.
	hasGaps     bool     // The header contains a wide gap.
}

// newRowFormat returns the format for rows under the given column names. If
// names is nil, the rows have no header.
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

// formatForKeys returns the format of a row that names its own cells, such as a
// JSON object.
func (p *parser) formatForKeys(keys []string) *rowFormat {
	if p.keyFormat == nil || !slices.Equal(p.keyFormat.Names, keys) {
		p.keyFormat = p.newRowFormat(slices.Clone(keys), splitter{})
	}
	return p.keyFormat
}

// byPosition reports whether the user selected any field by its position.
func (o *Options) byPosition() bool {
	return slices.ContainsFunc(o.Fields, func(f Field) bool { return f.First.Position > 0 })
}

// checkWidth returns an error if the header lacks a field, or if a row has too
// many or too few cells.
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
	return fmt.Errorf("too many cells in %s (the header has %d); quote any cell that contains the separator, "+
		"or add the missing column names to the header (R and pandas leave out the one for row names)", number.Quote(text), rf.numNames)
}

// check returns an error unless record fits its header and has a valid value in
// every field.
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

// looksLikeRow reports whether a line that might be something else is a valid
// row. With AnyText, almost any line is valid, so the line must also fill every
// column.
func (s *Syntax) looksLikeRow(record Record) bool {
	return s.isValid(record) && (!s.AnyText || trimmedLen(record.Cells) == trimmedLen(record.Names))
}

// Notef logs a note about the file, such as a line that was skipped.
func (p *parser) Notef(format string, args ...any) {
	p.Log("note: " + p.file + ": " + fmt.Sprintf(format, args...))
}
