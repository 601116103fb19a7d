package output

import "io"

// A Column is a named value of a result of type R.
type Column[R any] struct {
	Name  string
	Write func(*Encoder, *R) // It writes exactly one cell.
}

// A Table writes results as rows.
type Table[R any] struct {
	*Encoder
	columns []Column[R]
}

// NewTable returns a table of the given columns.
func NewTable[R any](w io.Writer, style Style, columns []Column[R]) Table[R] {
	return Table[R]{NewEncoder(w, style, len(columns), func(i int) string { return columns[i].Name }), columns}
}

// Row writes a result, and returns the first error of the writer.
func (t Table[R]) Row(result *R) error {
	for _, column := range t.columns {
		column.Write(t.Encoder, result)
	}
	return t.err
}
