package question

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file refuses arrays with no brackets and no header, if some of their numbers may be no scores.

// patternRows is the most rows that are watched. So many of one shape are no accident.
const patternRows = 20

// minSuspiciousLength is the smallest first number that is unlikely to equal the
// count of the numbers after it by chance.
const minSuspiciousLength = 10

// An rowSummary is what is kept of a good row.
type rowSummary struct {
	index   int64 // Among the rows from the first good one on, from 0.
	start   int64 // Its first number.
	length  int64
	isIndex bool // It is 0, 1, 2 or longer.
}

// A pattern is a way in which the first rows may hold something other than scores.
type pattern struct {
	rows        int64                            // It is judged after so many, or at the end of the file.
	fits        func(first, row rowSummary) bool // Every one of them must.
	isConfirmed func(rows []rowSummary) bool     // Those that fit are too many for chance.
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
		fits: func(first, row rowSummary) bool { // The rows may have an index column that the header lacks.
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

// confirmsLengths reports whether rows that each start with their length are no accident. Lengths that are
// all alike may just be the same score, so they take three rows and a length of at least 2, or a
// length of at least minSuspiciousLength.
func confirmsLengths(rows []rowSummary) bool {
	differs := func(row rowSummary) bool { return row.length != rows[0].length }
	return slices.ContainsFunc(rows, differs) || len(rows) >= 3 && rows[0].start >= 2 || rows[0].start >= minSuspiciousLength
}

// A patternDetector follows the first rows of a file.
type patternDetector struct {
	patterns []pattern // Those that the rows so far fit.
	rows     []rowSummary
	seen     int64 // Rows from the first good one on, bad ones too.
	line     int64 // Of the first good one.
}

// isAmbiguous reports whether the rows so far fit some shape.
func (d *patternDetector) isUndecided() bool { return d.seen > 0 && len(d.patterns) > 0 }

// add takes the next row, and returns an error once a shape is shown. A row is bare if it has neither brackets nor a header.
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

// finish judges the shapes that are left when the file ends.
func (d *patternDetector) finish() error {
	if d.seen == 0 {
		return nil
	}
	return d.evaluate(patternRows)
}

// evaluate refuses or rules out each shape that is judged within some number of rows.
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
