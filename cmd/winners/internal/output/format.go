// Package output writes results: as chosen columns, in one of several formats.
package output

// A Format is a way to write rows.
type Format string

// The formats, by the names that users give.
const (
	Text     Format = "text"     // Values with spaces between, and no header.
	Aligned  Format = "table"    // A header and columns that spaces line up.
	CSV      Format = "csv"      // RFC 4180, with LF line ends.
	TSV      Format = "tsv"      // Values with tabs between.
	JSON     Format = "json"     // An array of objects, or one object for one question.
	JSONL    Format = "jsonl"    // An object a line.
	Markdown Format = "markdown" // A pipe table, padded to line up.
)

// Formats lists every format.
var Formats = []Format{Text, Aligned, CSV, TSV, JSON, JSONL, Markdown}

// FormatByExt has the format that each ending of a file's name stands for.
var FormatByExt = map[string]Format{".csv": CSV, ".tsv": TSV, ".json": JSON, ".jsonl": JSONL, ".ndjson": JSONL, ".md": Markdown}

// A Style is a format and its options.
type Style struct {
	Format    Format
	NoHeader  bool // For CSV, TSV and Aligned.
	BOM       bool // For CSV and TSV: a byte-order mark comes first.
	Separator byte // For CSV; 0 is a comma.
	Single    bool // There is one row, so JSON needs no array.
	LargeRows bool // A row may take tens of kilobytes.
	RawText   bool // Text that a spreadsheet would run is not guarded.
	OneLine   bool // No row may take two lines.
	Terminal  bool // The rows are shown on one.

	Win, Loss string // The words for a verdict, if not true and false.
}

// IsJSON reports whether the rows are objects.
func (s Style) IsJSON() bool { return s.Format == JSON || s.Format == JSONL }
