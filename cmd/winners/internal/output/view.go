package output

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// A Column is a named value that can be written for a result of type R.
type Column[R any] struct {
	Name  string
	Write func(*Encoder, *R) // Must write exactly one cell.
}

// Formatter returns a function that formats the column's value for a result as
// an unquoted TSV cell. The returned bytes are valid until the next call.
func (c Column[R]) Formatter() func(*R) []byte {
	var line bytes.Buffer
	e := NewEncoder(&line, Style{Format: TSV, NoHeader: true}, 1, nil)
	return func(r *R) []byte {
		line.Reset()
		c.Write(e, r)
		_ = e.Flush() // Writing to a bytes.Buffer cannot fail.
		return bytes.Trim(line.Bytes(), "\"\n")
	}
}

// IntColumn returns a column of integers.
func IntColumn[R any](name string, value func(*R) int64) Column[R] {
	return Column[R]{name, func(e *Encoder, r *R) { e.Int(value(r)) }}
}

// TextColumn returns a column of text that came from the user. In JSON, empty
// text is written as null.
func TextColumn[R any](name string, value func(*R) string) Column[R] {
	return Column[R]{name, func(e *Encoder, r *R) {
		if text := value(r); text != "" {
			e.UserText(text)
		} else {
			e.Null()
		}
	}}
}

// BoolColumn returns a column of Boolean values.
func BoolColumn[R any](name string, value func(*R) bool) Column[R] {
	return Column[R]{name, func(e *Encoder, r *R) { e.Bool(value(r)) }}
}

// IndexColumn returns the "index" column, which numbers the rows from 1.
func IndexColumn[R any]() Column[R] {
	return Column[R]{"index", func(e *Encoder, _ *R) { e.Int(e.rows + 1) }}
}

// A View defines the available columns and the default output for one kind of result.
type View[R any] struct {
	Columns   []Column[R] // All the columns that the user can select.
	Defaults  []string
	Answer    Column[R] // The only column that the Text format prints by default.
	Format    Format
	Single    bool // There is exactly one row.
	LargeRows bool // A row may take tens of kilobytes.
}

// Names returns the names of the columns.
func (v View[R]) Names() (names []string) {
	for _, column := range v.Columns {
		names = append(names, column.Name)
	}
	return names
}

// Find returns the column with the given name, ignoring case and surrounding spaces.
func (v View[R]) Find(name string) (_ Column[R], ok bool) {
	if i := slices.Index(v.Names(), number.Key(name)); i >= 0 {
		return v.Columns[i], true
	}
	return Column[R]{}, false
}

// With returns a copy of v with additional columns.
func (v View[R]) With(columns ...Column[R]) View[R] {
	v.Columns = slices.Concat(v.Columns, columns)
	return v
}

// Without returns a copy of v without the named columns.
func (v View[R]) Without(names ...string) View[R] {
	v.Columns = slices.DeleteFunc(slices.Clone(v.Columns), func(c Column[R]) bool { return slices.Contains(names, c.Name) })
	return v
}

// WithAnswer returns a copy of v whose Answer is the named column. If any
// defaults are given, they replace the view's default columns.
func (v View[R]) WithAnswer(answer string, defaults ...string) View[R] {
	v.Answer, _ = v.Find(answer)
	if defaults != nil {
		v.Defaults = defaults
	}
	return v
}

// Embed converts a view of R to a view of B, using part to get the R from each
// B. If part returns nil, the cells are empty.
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

// ColumnNames lists the columns that the user selected. Nil means the default columns.
type ColumnNames []string

// ParseColumnNames parses a comma-separated list of column names. Errors refer
// to the list as flag.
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

// Has reports whether the list includes the named column, ignoring case.
func (c ColumnNames) Has(column string) bool {
	return slices.ContainsFunc(c, func(name string) bool { return number.Key(name) == number.Key(column) })
}

// Select returns the named columns, or the default columns for the format if
// names is nil. If other is not nil, it is called to look up each name that is
// not in the view.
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

// A ColumnError reports that a selected column does not exist.
type ColumnError string

func (e ColumnError) Error() string { return string(e) }
