package output

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Column is a named value of a result of type R.
type Column[R any] struct {
	Name  string
	Write func(*Encoder, *R) // It writes exactly one cell.
}

// Formatter returns a function that gives a result's cell as TSV has it, less any quotes, valid until the next call.
func (c Column[R]) Formatter() func(*R) []byte {
	var line bytes.Buffer
	e := NewEncoder(&line, Style{Format: TSV, NoHeader: true}, 1, nil)
	return func(r *R) []byte {
		line.Reset()
		c.Write(e, r)
		_ = e.Flush() // A buffer cannot fail.
		return bytes.Trim(line.Bytes(), "\"\n")
	}
}

// IntColumn returns a column of integers.
func IntColumn[R any](name string, value func(*R) int64) Column[R] {
	return Column[R]{name, func(e *Encoder, r *R) { e.Int(value(r)) }}
}

// TextColumn returns a column of users' text. In JSON, empty text is null.
func TextColumn[R any](name string, value func(*R) string) Column[R] {
	return Column[R]{name, func(e *Encoder, r *R) {
		if text := value(r); text != "" {
			e.UserText(text)
		} else {
			e.Null()
		}
	}}
}

// BoolColumn returns a column of true and false.
func BoolColumn[R any](name string, value func(*R) bool) Column[R] {
	return Column[R]{name, func(e *Encoder, r *R) { e.Bool(value(r)) }}
}

// IndexColumn returns the column index, which numbers the rows from 1.
func IndexColumn[R any]() Column[R] {
	return Column[R]{"index", func(e *Encoder, _ *R) { e.Int(e.rows + 1) }}
}

// A View is how one kind of result is shown, unless the user says otherwise.
type View[R any] struct {
	Columns   []Column[R] // All that are offered.
	Defaults  []string
	Answer    Column[R] // All that text shows by default.
	Format    Format
	Single    bool // There is one row.
	LargeRows bool // A row may take tens of kilobytes.
}

// Names returns the names of the columns.
func (v View[R]) Names() (names []string) {
	for _, column := range v.Columns {
		names = append(names, column.Name)
	}
	return names
}

// Find returns the column that a name, as the user typed it, stands for.
func (v View[R]) Find(name string) (_ Column[R], ok bool) {
	if i := slices.Index(v.Names(), number.Key(name)); i >= 0 {
		return v.Columns[i], true
	}
	return Column[R]{}, false
}

// With returns the view with more columns.
func (v View[R]) With(columns ...Column[R]) View[R] {
	v.Columns = slices.Concat(v.Columns, columns)
	return v
}

// Without returns the view less some columns.
func (v View[R]) Without(names ...string) View[R] {
	v.Columns = slices.DeleteFunc(slices.Clone(v.Columns), func(c Column[R]) bool { return slices.Contains(names, c.Name) })
	return v
}

// WithAnswer returns the view with another answer, and other defaults if any are given.
func (v View[R]) WithAnswer(answer string, defaults ...string) View[R] {
	v.Answer, _ = v.Find(answer)
	if defaults != nil {
		v.Defaults = defaults
	}
	return v
}

// Embed returns a view of results that each hold an R, or nil for empty cells.
func Embed[B, R any](v View[R], part func(*B) *R) View[B] {
	embed := func(column Column[R]) Column[B] {
		return Column[B]{column.Name, func(e *Encoder, whole *B) {
			if r := part(whole); r != nil {
				column.Write(e, r)
			} else {
				e.Null()
			}
		}}
	}
	embedded := View[B]{Defaults: v.Defaults, Answer: embed(v.Answer), Format: v.Format}
	for _, column := range v.Columns {
		embedded.Columns = append(embedded.Columns, embed(column))
	}
	return embedded
}

// A ColumnNames is the columns that the user named, or nil for the default.
type ColumnNames []string

// ParseColumnNames reads names with commas between. Its error calls them what.
func ParseColumnNames(flag, text string) (names ColumnNames, _ error) {
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		if name == "" {
			return nil, fmt.Errorf("%s contains an empty column name", flag)
		}
		if slices.ContainsFunc(names, func(before string) bool { return strings.EqualFold(before, name) }) {
			return nil, fmt.Errorf("%s lists the column %s twice", flag, number.Quote(name))
		}
		names = append(names, name)
	}
	return names, nil
}

// Has reports whether one of the names stands for a column.
func (c ColumnNames) Has(column string) bool {
	return slices.ContainsFunc(c, func(name string) bool { return number.Key(name) == number.Key(column) })
}

// Select returns the columns to write in a format. other, if set, is asked for each name that
// the view does not have.
func (v View[R]) Select(names ColumnNames, format Format, other func(name string) (Column[R], bool)) (columns []Column[R], _ error) {
	switch {
	case names == nil && format == Text:
		return []Column[R]{v.Answer}, nil
	case names == nil:
		names = v.Defaults
	}
	for _, name := range names {
		column, ok := v.Find(name)
		orInput := ""
		if !ok && other != nil {
			column, ok = other(name)
			orInput = ", or any input column"
		}
		if !ok {
			return nil, ColumnError(fmt.Sprintf("unknown column %s (valid columns: %s%s)",
				number.Quote(name), strings.Join(v.Names(), ", "), orInput))
		}
		columns = append(columns, column)
	}
	return columns, nil
}

// A ColumnError reports a chosen column that does not exist.
type ColumnError string

func (e ColumnError) Error() string { return string(e) }
