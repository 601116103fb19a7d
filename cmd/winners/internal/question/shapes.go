package question

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file refuses arrays with no brackets and no header, if some of their numbers may be no scores.

// shapeRows is the most rows that are watched. So many of one shape are no accident.
const shapeRows = 20

// minTellingLength is the smallest first number that is unlikely to equal the
// count of the numbers after it by chance.
const minTellingLength = 10

// An outline is what is kept of a good row.
type outline struct {
	place   int64 // Among the rows from the first good one on, from 0.
	start   int64 // Its first number.
	length  int64
	isIndex bool // It is 0, 1, 2 or longer.
}

// A shape is a way in which the first rows may hold something other than scores.
type shape struct {
	rows    int64                         // It is judged after so many, or at the end of the file.
	fits    func(first, row outline) bool // Every one of them must.
	isShown func(rows []outline) bool     // Those that fit are too many for chance.
	message string
}

var doubtfulShapes = []shape{
	{
		rows:    1,
		fits:    func(_, row outline) bool { return row.length == 1 },
		isShown: func([]outline) bool { return true },
		message: "the first line is a single number, which could be a score, an array's length or the number of arrays; " +
			"specify the format with --layout plain, length, count or count-length",
	},
	{
		rows: 2,
		fits: func(first, row outline) bool { // The rows may have an index column that the header lacks.
			return first.isIndex && (row.length == first.length || row.length == first.length+1)
		},
		isShown: func(rows []outline) bool { return len(rows) == 2 },
		message: "the first row counts up from 0, so it may be a header written by pandas; " +
			"remove it and any index column, or use --layout plain if it contains scores",
	},
	{
		rows:    shapeRows,
		fits:    func(_, row outline) bool { return row.start == row.length-1 },
		isShown: showsLengths,
		message: "the first number on each line equals the count of the numbers after it; " +
			"use --layout length if it is the array's length, or --layout plain if it is a score",
	},
	{
		rows: shapeRows,
		fits: func(first, row outline) bool {
			return (first.start == 0 || first.start == 1) && row.start == first.start+row.place
		},
		isShown: func(rows []outline) bool { return len(rows) >= 4 },
		message: "the lines start with consecutive numbers; " +
			"use --field scores=2.. if they are IDs, or --layout plain if they are scores",
	},
}

// showsLengths reports whether rows that each start with their length are no accident. Lengths that are
// all alike may just be the same score, so they take three rows and a length of at least 2, or a
// length of at least minTellingLength.
func showsLengths(rows []outline) bool {
	differs := func(row outline) bool { return row.length != rows[0].length }
	return slices.ContainsFunc(rows, differs) || len(rows) >= 3 && rows[0].start >= 2 || rows[0].start >= minTellingLength
}

// A shapeWatch follows the first rows of a file.
type shapeWatch struct {
	shapes []shape // Those that the rows so far fit.
	rows   []outline
	seen   int64 // Rows from the first good one on, bad ones too.
	line   int64 // Of the first good one.
}

// isInDoubt reports whether the rows so far fit some shape.
func (w *shapeWatch) isInDoubt() bool { return w.seen > 0 && len(w.shapes) > 0 }

// add takes the next row, and returns an error once a shape is shown. A row is bare if it has neither brackets nor a header.
func (w *shapeWatch) add(row *Row[[]int64], isBare bool) error {
	isGood := row.Err == nil
	if len(w.shapes) == 0 || w.seen == 0 && !isGood {
		return nil
	}
	if w.seen == 0 {
		w.line = row.Line
	}
	if isGood {
		next := outline{place: w.seen, start: row.Question[0], length: int64(len(row.Question)), isIndex: isIndex(row.Question)}
		w.rows = append(w.rows, next)
		w.shapes = slices.DeleteFunc(w.shapes, func(s shape) bool { return !isBare || !s.fits(w.rows[0], next) })
	}
	w.seen++
	return w.judge(w.seen)
}

// finish judges the shapes that are left when the file ends.
func (w *shapeWatch) finish() error {
	if w.seen == 0 {
		return nil
	}
	return w.judge(shapeRows)
}

// judge refuses or rules out each shape that is judged within some number of rows.
func (w *shapeWatch) judge(rows int64) error {
	isDue := func(s shape) bool { return s.rows <= rows }
	for _, s := range w.shapes {
		if isDue(s) && s.isShown(w.rows) {
			return records.Errorf(w.line, "%s", s.message)
		}
	}
	w.shapes = slices.DeleteFunc(w.shapes, isDue)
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
