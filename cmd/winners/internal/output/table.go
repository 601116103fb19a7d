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
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = string(style.appendText(nil, column.Name, true))
		if style.isJSON() {
			names[i] = names[i][1 : len(names[i])-1]
		}
	}
	return Table[R]{NewEncoder(w, style, len(columns), func(i int) string { return names[i] }), columns}
}

// Row writes a result, and returns the first error of the writer.
func (t Table[R]) Row(result *R) error {
	for _, column := range t.columns {
		column.Write(t.Encoder, result)
	}
	return t.err
}
