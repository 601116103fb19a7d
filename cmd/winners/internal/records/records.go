package records

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/winners/winners/cmd/winners/internal/number"
)

// An Error is a problem with the input as a whole, after which nothing more can
// be read. Any other error that a Reader returns comes from the underlying
// [io.Reader] or from a callback.
type Error struct {
	Line int64 // 0 if the error is not about a particular line.
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }

// Errorf returns an [Error] with a formatted message.
func Errorf(line int64, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// Options specifies what to look for in a file.
type Options struct {
	Fields []Field
	Syntax
	Extra Column            // A column that the caller reads itself, and that no field may use.
	Log   func(note string) // Receives notes, such as which lines were skipped.

	// BeforeRead, if set, is called each time the reader has used up its input and is
	// about to read more, which may block. A program on the other end of a pipe may be
	// waiting for answers, so this is the time to send them. An error stops the reader.
	BeforeRead func() error
}

// A Syntax describes the caller's values, so that rows can be distinguished
// from other lines.
type Syntax struct {
	// Check returns an error if cell is not a valid value for the field.
	Check func(field, cell string, notation number.Notation) error
	// HasNumber reports whether cell contains a number, even an invalid one. A line
	// with such a cell in a field is meant to be a row.
	HasNumber func(cell string) bool
	// IsTitle, if set, reports whether a valid value above the header is a title
	// rather than a misplaced row. isSetApart is true if a blank line or a divider
	// follows it.
	IsTitle func(cell string, isSetApart bool) bool
	// IsItem, if set, allows a JSON array of plain values. It reports whether the
	// text after the opening bracket starts such a value.
	IsItem func(text string) bool

	// AnyText means that any text is a valid value. Labels and additional headers are
	// then not recognized, and a comment must start with # and a space.
	AnyText bool
	// OneCell means that each line is a single cell if the file has no header.
	OneCell bool
	// Lists means that a cell contains a list. Inside brackets, the list may contain
	// the separator.
	Lists bool
	// SingleList means that the whole file is one list. Lines are then not joined by
	// brackets, and the caller is responsible for rejecting empty cells.
	SingleList bool
	// AllowFragments allows a long line to be returned as several records.
	AllowFragments bool
	// LineMode makes every line one record. Headers and comments are not recognized.
	LineMode bool
	// KeepBlanks returns empty rows as records instead of skipping them.
	KeepBlanks bool
	// DashDividers treats a line of dashes between rows as a divider, rather than as
	// a missing value.
	DashDividers bool
}

// A Form is the syntax in which a record was written.
type Form uint8

// The forms of a record.
const (
	Cells    Form = iota // A table row, a row of name = value pairs, or one quoted cell.
	FreeForm             // A free-form line.
	JSON                 // A JSON object or array.
)

// A Record is one row of a file.
type Record struct {
	*Header
	Line      int64
	Cells     []string // The cells as written, without quotes. For JSON, the raw values.
	Err       error    // Set if the row does not fit its header. Cells may still be set.
	Form      Form
	Notation  number.Notation
	Continues bool // The record is a fragment of a line, and more of the line follows.

	MayBeComment bool // The row starts like a comment, as "# 2,7,3" does under "id,n,k".
	AfterBlank   bool // A blank line was skipped before this row.
	AfterDivider bool // A divider was skipped before this row.
}

// Cell returns the text of cell i and the notation of the numbers in it. The
// text is empty if the cell does not exist or is a JSON null.
func (r *Record) Cell(i int) (string, number.Notation) {
	switch {
	case i >= len(r.Cells), r.Form == JSON && r.Cells[i] == "null":
		return "", r.Notation
	case r.Form == JSON && strings.HasPrefix(r.Cells[i], `"`):
		return gjson.Parse(r.Cells[i]).Str, number.Standard
	}
	return r.Cells[i], r.Notation
}
