// Package records reads a file, as people save or type it, into records. A record
// is a row's cells, its line number, and the header that describes the cells.
//
// The caller lists the fields to look for and describes what their values look
// like (see [Options]). The package does not know what the values mean. It never
// chooses between two plausible interpretations of a line. An invalid or ambiguous
// row sets [Record.Err], and reading continues. A problem that affects the whole
// file is returned as an [Error], and reading stops.
//
// The examples below use the integer fields n and k, or the list field scores.
//
// # Encoding and limits
//
// A file is UTF-8, or UTF-16 with a byte-order mark, and may be compressed with
// gzip. Lines end in LF, CR LF, CR or CR CR LF. A NUL byte is an error, except in
// line mode.
//
// A row may be at most 64 MiB long, including any blank lines inside its brackets.
// It may have at most 2^20 cells or JSON keys, and JSON may be nested 10,000
// levels deep. A quoted cell may span at most 100,000 lines. A line of 1 MiB or
// more is never a header.
//
// # Detecting the format
//
// The first valid row determines which of four formats the file has: free-form
// lines, a JSON document, a table, or a problem statement. That row must be among
// the first 100 lines, not counting skipped lines such as blank lines and comments.
// If it is not, and those lines contain no header either, reading stops with an
// error. A shorter file without a valid row is reported row by row, unless its
// first line looks like a header that lacks a field.
//
// If any text is a valid value ([Syntax.AnyText]), a row proves nothing, so the
// most likely header among those lines is used instead. In line mode
// ([Syntax.LineMode]), nothing is detected or skipped, and each line is one record.
//
// # Free-form lines
//
// In a file without a header, each row may be written in a different way:
//
//	5 2
//	5,2
//	[5, 2]
//	k = 2, n = 5
//	{"n": 5, "k": 2}
//
// A list may be written as 1 5 2, {1,5,2} or nums = [1,5,2]. A list marker, such
// as "1." or "-", may precede a row that is in brackets or that names its values.
// A list in square brackets or braces may also have a label of up to three words,
// as in "int[] a = {1,5};", unless the label contains a word such as "output" or
// "answer". A bracket may close on a later line, provided that each continuation
// line follows a comma or the opening bracket, is indented, or starts with a comma
// or a closing bracket.
//
// # JSON documents
//
// A document is a sequence of rows inside an outer bracket, or a sequence of objects
// that span several lines. Line breaks are not significant. The keys of an object
// serve as its header.
//
//	[{"n": 5, "k": 2}, [41, 3], (6, 5)]
//
// The syntax is more lenient than JSON. It allows tuples, NumPy's [[1 5 2] [4 9 1]],
// trailing commas, numbers in strings, line comments, and a /* comment */ at the
// start of a line.
//
// # Tables
//
// A header is a line that names every field. Its separator splits the rows below
// it. The separators are tried in this order: │, semicolon, tab, comma, full-width
// comma, |, two or more spaces, and a single space. Cells may be quoted as in CSV.
// Brackets keep a list in one cell, and Markdown escapes are removed.
//
//	Week 3
//	name,k,n
//	"Fox, Di",3,41
//
// Column names are compared ignoring case, quotes, brackets, Markdown emphasis, a
// trailing colon and a remark in parentheses, so "**N**,K (step):" is a header. The
// best match for a field is its own name, then a synonym, then its name in
// parentheses, as in "Circle size (n)", and then each of [Column.Guesses]. Two equally
// good matches are an error, unless [Field.AllowDuplicates] applies. In addition:
//
//   - A comment can be a header, as in "# n k".
//   - A line that also contains a number or "=", such as "n,k,2026", is a header
//     only if a valid row follows it.
//   - If every column is a field of one number, spaces and commas are
//     interchangeable, so "5,2" is a valid row under "n k".
//   - In concatenated files, each header applies to the rows below it.
//
// If the user selects fields by position, as in --field n=2,k=3, names cannot
// identify the header. A line with a number in a field, such as "Ann Lee,41,3", is
// then a row, and a line with words in every field is a header. A line is also a
// header if its first cell contains the word "name" or "id" and no digit, as in
// "Student name,2024,2025", or if it is pandas's ",0,1,2".
//
// In a table that is aligned with spaces, each cell must start or end at the same
// position as its column name. Failing that, the row must have one word for each
// column, or at least two spaces between its cells. A row is invalid if two of these
// interpretations give different values for a field.
//
//	name      n  k
//	Round 1  41  3
//
// # Problem statements
//
// If the label "Input:" or "输入：" appears before the first row, only the text after
// such labels is read, and the remaining prose is skipped with a note.
//
//	Input: n = 5, k = 2
//	Output: 3
//
// Labels may be numbered, and may have Markdown or HTML markup. A label on a line of
// its own, such as "Sample Input", applies to all the lines up to the next label. The
// word "Input" alone, without a colon, is a label only if a row or a number follows
// it. A line that looks like a row but has no label is an invalid row.
//
// # Titles
//
// Lines above a header are skipped as titles, with a note. In a file without a
// header, only the first line can be a title, and it must consist mostly of words,
// as "Week 3 circles" does above "5,2".
//
// # Skipped lines
//
// These lines are skipped: empty rows, comments that start with # or //, Markdown
// code fences, dividers (horizontal rules), Excel's "sep=;", psql's "(2 rows)",
// "Output: 3", and a repeated header. If any text is a valid value, a comment must
// start with # and a space.
//
// However, if the first column of a table is not a field, it may contain anything.
// Under "id,n,k", the lines "#12,41,3", "# 12,41,3" and "Total,41,3" are all rows,
// and the second has [Record.MayBeComment] set. Under "n,k", "#7,3" is a comment.
//
// # Ambiguous input
//
// The following stop the reader, because a wrong guess would affect the whole file:
//
//   - In a file without a header, a line above the rows that splits into several
//     cells, because it could be a header with unknown names. Examples are
//     "Test cases" or "step size,group size" above "5 2", and "id a b" or
//     "Test scores" above lists without brackets. The user can put # before the
//     line, or a header below it.
//   - In a file without a header, a title that names the fields in a different
//     order, such as "k n".
//   - A line above the header that looks like a row, or ends in one, as
//     "Warm up: 4 9" does.
//   - A header after rows that had none.
//   - "Output:" on a line of its own outside a problem statement, because the lines
//     below it could be answers.
//
// The following make only one row invalid:
//
//   - A row that consists of "", which is how CSV writers mark a missing value.
//   - A quoted cell that spans two or more lines that look like rows. The quotes
//     could be ditto marks or inch marks.
//   - A row with one extra, empty cell that is also valid without its first cell.
//     The first cell could be a row name, as R writes them.
//   - A row without brackets, such as "4 9", in a table whose header is words with
//     single spaces, such as "Test scores". The whole row could be one list.
//   - A row in which only one of the first two numbers ends in a period, as in
//     "1. 41". It could be an item of a numbered list.
//
// # Implementation
//
// The scanner (scanner.go) splits the input into lines, which wait in a lookahead
// queue (queue.go). After the format has been detected (detect.go, anytext.go), a
// [Reader] turns each row into a record (reader.go). Documents and problem statements
// are filters that produce a new queue of lines, on which detection runs again.
// Every line that does not produce a record passes through parser.skip, with a reason.
//
//	freeform.go   free-form lines
//	document.go   finding the rows of a JSON document
//	json.go       parsing one JSON row
//	statement.go  problem statements
//	label.go      labels such as "Input:"
//	header.go     recognizing a header
//	fields.go     matching fields to columns
//	position.go   fields that are selected by position
//	title.go      lines above the first row
//	format.go     the layout of the rows under one header
//	split.go      splitting a line into cells
//	row.go        table rows, including multi-line cells
//	aligned.go    tables that are aligned with spaces
//	fastpath.go   the fast path for simple rows
//	skip.go       skipped lines
//	hints.go      the --field flags that error messages suggest
package records
