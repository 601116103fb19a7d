// Package question reads records as questions, as the items of a list, or as claims. Package records
// knows how files are written. This one knows what is true only of some kind of value:
//
//	syntax.go    what each kind of value looks like
//	titles.go    what a line above the rows may be, in each kind of file
//	total.go     a row that is a total
//	integers.go  a batch of named integers, such as n and k; a column that may be part of the game
//	scores.go    a batch of arrays; a lone score that has spilled
//	held.go      the first arrays, which wait for later ones; what their commas mean
//	shapes.go    arrays that may hold an id, a length or a header
//	judge.go     a judge's layouts, count of rows and closing zeros
//	group.go     the layouts whose numbers run over lines
//	file.go      a file that is all one list; steps and cards
//	array.go     one array, from a file or from arguments
//	names.go     players' names, and their heading
//	nameline.go  several names on one line
//	players.go   the lines that are surely no player; list markers
//	printed.go   a program's printed output, which is not a list of names
//	sheet.go     the rows of a table that may be no player
//	roster.go    how N settles the lines that may be none
//	claims.go    someone's answers: their heading, and all of them on one line
package question

import (
	"slices"

	"github.com/winners/winners/cmd/winners/internal/records"
)

// A Row is a record and its question. If it has none, the record's Err says why.
type Row[Q any] struct {
	records.Record
	Question Q
}

// clone returns a copy of a row that outlasts the next record.
func (row *Row[Q]) clone() *Row[Q] {
	kept := *row
	kept.Cells = slices.Clone(row.Cells)
	return &kept
}

// A Parser is a way to read questions of type Q, from one file after another.
type Parser[Q any] interface {
	// Options says what to look for in the next file, whose rows may have a column of claims.
	Options(answers records.Column) records.Options
	// ReadRows passes each row to emit as soon as it is known, and returns the first error of either.
	// A row is valid until emit returns.
	ReadRows(r *records.Reader, emit func(*Row[Q]) error) error
}
