package question

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file rejects arrays without brackets or a header if some of their
// numbers may not be scores.

// patternRows is the maximum number of rows that are examined. If this many
// rows fit a pattern, it is not a coincidence.
const patternRows = 20

// minSuspiciousLength is the smallest first number that is unlikely to equal the
// count of the numbers after it by chance.
const minSuspiciousLength = 10

// A rowSummary contains the features of a valid row that patterns examine.
type rowSummary struct {
	index   int64 // The row's index, counting from the first valid row.
	start   int64 // The first number.
	length  int64
	isIndex bool // The row is 0, 1, 2 or a longer such sequence.
}

// A pattern is a sign that the first rows contain something other than scores.
type pattern struct {
	// rows is the number of rows after which the pattern is evaluated, if the file
	// does not end first.
	rows int64
	// fits must be true for every valid row, or the pattern is ruled out.
	fits func(first, row rowSummary) bool
	// isConfirmed reports whether the rows that fit are too many to be a coincidence.
	isConfirmed func(rows []rowSummary) bool
	message     string
}

var ambiguousPatterns = []pattern{
	{
		rows:        1,
		fits:        func(_, row rowSummary) bool { return row.length == 1 },
		isConfirmed: func([]rowSummary) bool { return true },
		message: "the first line is a single number, which could be a score, an array's length or the number of arrays; " +
			"specify the format with --layout plain, length, count or count-length",
	},
	{
		rows: 2,
		// The data rows may have an index column that the header lacks.
		fits: func(first, row rowSummary) bool {
			return first.isIndex && (row.length == first.length || row.length == first.length+1)
		},
		isConfirmed: func(rows []rowSummary) bool { return len(rows) == 2 },
		message: "the first row counts up from 0, so it may be a header written by pandas; " +
			"remove it and any index column, or use --layout plain if it contains scores",
	},
	{
		rows:        patternRows,
		fits:        func(_, row rowSummary) bool { return row.start == row.length-1 },
		isConfirmed: confirmsLengths,
		message: "the first number on each line equals the count of the numbers after it; " +
			"use --layout length if it is the array's length, or --layout plain if it is a score",
	},
	{
		rows: patternRows,
		fits: func(first, row rowSummary) bool {
			return (first.start == 0 || first.start == 1) && row.start == first.start+row.index
		},
		isConfirmed: func(rows []rowSummary) bool { return len(rows) >= 4 },
		message: "the lines start with consecutive numbers; " +
			"use --field scores=2.. if they are IDs, or --layout plain if they are scores",
	},
}

// confirmsLengths reports whether rows that each start with their length are
// unlikely to be a coincidence. Two different lengths are enough. Equal lengths
// may simply be the same score, so they require either three rows and a length
// of at least 2, or a length of at least minSuspiciousLength.
func confirmsLengths(rows []rowSummary) bool {
	differs := func(row rowSummary) bool { return row.length != rows[0].length }
	return slices.ContainsFunc(rows, differs) || len(rows) >= 3 && rows[0].start >= 2 || rows[0].start >= minSuspiciousLength
}

// A patternDetector tests the first rows of a file against a list of patterns.
type patternDetector struct {
	patterns []pattern // The patterns that have not been ruled out.
	rows     []rowSummary
	seen     int64 // The number of rows, valid or not, since the first valid row.
	line     int64 // The line of the first valid row.
}

// isUndecided reports whether the rows so far still fit at least one pattern.
func (d *patternDetector) isUndecided() bool { return d.seen > 0 && len(d.patterns) > 0 }

// add examines the next row, and returns an error if it confirms a pattern.
// isUnmarked is true if the row has neither brackets nor a header.
func (d *patternDetector) add(row *Row[[]int64], isUnmarked bool) error {
	isValid := row.Err == nil
	if len(d.patterns) == 0 || d.seen == 0 && !isValid {
		return nil
	}
	if d.seen == 0 {
		d.line = row.Line
	}
	if isValid {
		next := rowSummary{index: d.seen, start: row.Question[0], length: int64(len(row.Question)), isIndex: isIndex(row.Question)}
		d.rows = append(d.rows, next)
		d.patterns = slices.DeleteFunc(d.patterns, func(p pattern) bool { return !isUnmarked || !p.fits(d.rows[0], next) })
	}
	d.seen++
	return d.evaluate(d.seen)
}

// finish evaluates the remaining patterns at the end of the file.
func (d *patternDetector) finish() error {
	if d.seen == 0 {
		return nil
	}
	return d.evaluate(patternRows)
}

// evaluate decides each pattern that is due after the given number of rows. It
// returns an error for a pattern that is confirmed, and discards the others.
func (d *patternDetector) evaluate(rows int64) error {
	isDue := func(p pattern) bool { return p.rows <= rows }
	for _, p := range d.patterns {
		if isDue(p) && p.isConfirmed(d.rows) {
			return records.Errorf(d.line, "%s", p.message)
		}
	}
	d.patterns = slices.DeleteFunc(d.patterns, isDue)
	return nil
}

func isIndex(numbers []int64) bool {
	for i, value := range numbers {
		if value != int64(i) {
			return false
		}
	}
	return len(numbers) >= 3
}
