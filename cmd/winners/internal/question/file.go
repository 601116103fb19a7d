package question

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A File is an input that contains a single list: an array, steps, names or
// submitted answers. It has only one field.
type File struct {
	Name string
	io.Reader
	Log func(note string)
}

// fieldOf returns the field for the one column that is read from a File.
func fieldOf(column records.Column) records.Field {
	return records.Field{Name: column.Names[0], First: column, Hint: "give that name to the column that you want to read"}
}

func (f File) open(syntax records.Syntax, field records.Field) (*records.Reader, error) {
	return records.Open(f.Name, f, records.Options{Fields: []records.Field{field}, Syntax: syntax, Log: f.Log})
}

// Steps reads a list of steps or cards, which may span any number of lines.
func (f File) Steps() ([]int64, error) {
	file, err := f.numbers(records.Column{Names: []string{"step", "steps", "card", "cards"}}, "item")
	switch {
	case err != nil:
		return nil, err
	case file.Len == 0:
		return nil, records.Errorf(0, "the list is empty")
	case file.startsWithCount() && !file.hasHeader:
		return nil, records.Errorf(0, "the number on the first line equals the count of the items after it; "+
			`remove it if it is a count, or add the header "step" above it if it is an item`)
	}
	return file.Values(), nil
}

// A numberFile contains the numbers of a file, and describes how they are
// arranged on its lines.
type numberFile struct {
	number.List
	hasHeader       bool
	hasOtherColumns bool // The file is a table with other columns.
	lastLine        int64
	midLine         bool
	isAfterBlank    bool    // The last line follows a blank line.
	blanks          int     // The number of blank gaps between lines.
	lines           int     // The number of lines that contain numbers.
	rows            int     // The number of rows. A bracketed list that spans lines is one row.
	widest          int     // The maximum count of numbers on one line.
	above           int     // The count of numbers on the completed lines.
	first           []int64 // The number on the first line, if it has only one.
	grouped         string  // The last cell such as "1,234" that was read as one number.
}

// numbers reads all the numbers in a column. Error messages use noun for one of them.
func (f File) numbers(column records.Column, noun string) (*numberFile, error) {
	syntax := listSyntax(column.Names)
	syntax.SingleList = true
	syntax.AllowFragments = true
	r, err := f.open(syntax, fieldOf(column))
	if err != nil {
		return nil, err
	}
	list := number.List{Labels: column.Names, Noun: noun}
	file := &numberFile{List: list, hasHeader: r.Header().Names != nil || r.HasTitle}
	err = r.Each(func(record *records.Record) error {
		if err := file.add(record); err != nil {
			return &records.Error{Line: record.Line, Err: err}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := file.Finish(); err != nil {
		return nil, &records.Error{Err: err}
	}
	return file, nil
}

func (f *numberFile) add(record *records.Record) error {
	if record.Err != nil {
		return record.Err
	}
	if IsTotal(record, "") {
		return fmt.Errorf("this row is labeled as a total or an average, so it may not be one of the %ss; "+
			"remove the row, or change its label", f.Noun)
	}
	if hasOverflow(record) {
		return fmt.Errorf("the %s is followed by a number in an unnamed column; name that column, or remove it", f.Noun)
	}
	if record.MayBeComment {
		return errors.New("this line could be either a comment or a row; remove the line, or remove its leading # or //")
	}
	if !f.IsOpen() && !f.midLine {
		f.rows++
	}
	f.midLine = record.Continues
	text, notation := record.Cell(record.Spans[0].From)
	switch {
	case record.Form != records.FreeForm && (number.Trim(text) == "" || number.IsGrouped(text)):
		f.grouped = text
		f.AddCell(text, notation)
	case record.Form == records.Cells:
		f.AddLine(text, number.Standard)
	default:
		f.AddFragment(text, notation, record.Continues)
	}
	f.hasOtherColumns = len(record.Names) > 1
	f.lastLine = record.Line
	f.isAfterBlank = record.AfterBlank
	if record.AfterBlank && f.lines > 0 {
		f.blanks++
	}
	if f.lines == 0 && f.Len == 1 {
		f.first = f.Values()
	}
	if !record.Continues && f.Len > f.above {
		f.lines++
		f.widest = max(f.widest, f.Len-f.above)
		f.above = f.Len
	}
	return f.Err
}

// startsWithCount reports whether the first line contains only the count of the
// numbers after it.
func (f *numberFile) startsWithCount() bool {
	return f.lines > 1 && f.Unbracketed > 0 && slices.Equal(f.first, []int64{int64(f.Len - 1)})
}
