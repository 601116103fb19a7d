// Package output writes results as rows, with a choice of columns and formats.
package output

// A Format is an output format.
type Format string

// The output formats. Their values are the names that --format accepts.
const (
	Text     Format = "text"     // Space-separated values, with no header.
	Aligned  Format = "table"    // A header and columns aligned with spaces.
	CSV      Format = "csv"      // RFC 4180, with LF line endings.
	TSV      Format = "tsv"      // Tab-separated values.
	JSON     Format = "json"     // An array of objects, or one object for a single question.
	JSONL    Format = "jsonl"    // One object per line.
	Markdown Format = "markdown" // A pipe table, padded to line up.
)

// Formats lists every format.
var Formats = []Format{Text, Aligned, CSV, TSV, JSON, JSONL, Markdown}

// FormatByExt maps file name extensions to formats.
var FormatByExt = map[string]Format{".csv": CSV, ".tsv": TSV, ".json": JSON, ".jsonl": JSONL, ".ndjson": JSONL, ".md": Markdown}

// A Style is a format and its options.
type Style struct {
	Format    Format
	NoHeader  bool // Omit the header in CSV, TSV and Aligned.
	BOM       bool // Start CSV or TSV with a byte-order mark.
	Separator byte // The CSV separator. 0 means a comma.
	Single    bool // There is exactly one row, so JSON does not need an array.
	LargeRows bool // A row may take tens of kilobytes.
	RawText   bool // Do not escape text that a spreadsheet would treat as a formula.
	OneLine   bool // Escape line breaks, so that each row is one line.
	Terminal  bool // The output is a terminal, so control characters must be escaped.

	Win, Loss string // The words to print for a verdict, instead of true and false.
}

// IsJSON reports whether the format is JSON or JSONL.
func (s Style) IsJSON() bool { return s.Format == JSON || s.Format == JSONL }
