package question

import (
	"errors"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// arrayRows makes a row of each record of one file. It holds the first ones back, for as long as those
// after them may show that they are misread.
type arrayRows struct {
	ArrayParser
	emit          func(*Row[[]int64]) error
	list          *number.List
	row           Row[[]int64]
	count         int // Of the rows so far.
	detector      patternDetector
	buffered      []*Row[[]int64]
	bufferedBytes int   // The size of the rows held since the last release, or since one began to wait for commas.
	awaitsCommas  bool  // A held row such as "1,234" is waiting for a row that shows what its commas mean.
	err           error // The first from emit, or the one that refuses the file. No row follows it.
}

func (rows *arrayRows) add(record *records.Record) error {
	row := &rows.row
	row.Record = *record
	rows.read(row)
	err := rows.detector.add(row, rows.list.Brackets == 0 && row.Names == nil)
	if rows.err == nil {
		rows.err = err
	}
	if !rows.awaitsCommas && isGrouped(row) {
		rows.bufferedBytes = 0 // How long this row waits must not depend on when earlier rows were released.
	}
	rows.bufferedBytes += sizeOf(row)
	rows.awaitsCommas = rows.checkCommas(row)
	if rows.err == nil && rows.bufferedBytes <= maxBufferedBytes && (rows.detector.isUndecided() || rows.awaitsCommas) {
		rows.buffered = append(rows.buffered, row.clone())
		return nil
	}
	if err := rows.Flush(); err != nil {
		return err
	}
	return rows.emit(row)
}

// maxBufferedBytes bounds the memory of the held rows.
const maxBufferedBytes = 16 << 20

func sizeOf(row *Row[[]int64]) int {
	size := 8 * len(row.Question)
	for _, cell := range row.Cells {
		size += len(cell)
	}
	return size
}

// read sets the question of a row, or its fault.
func (rows *arrayRows) read(row *Row[[]int64]) {
	rows.scan(rows.list, &row.Record)
	row.Question = rows.list.Values()
	row.Err = rows.list.Finish()
	if row.Err == nil {
		row.Err = checkScores(row.Question)
	}
}

// CanFlush reports whether there are held rows that may be released early. Rows that wait for commas
// may not, because their answers would then depend on how fast the input arrives.
func (rows *arrayRows) CanFlush() bool { return rows.buffered != nil && !rows.awaitsCommas }

// Flush passes on the rows that are held back.
func (rows *arrayRows) Flush() error {
	for _, row := range rows.buffered {
		if rows.err == nil {
			rows.err = rows.emit(row)
		}
	}
	rows.buffered, rows.bufferedBytes, rows.awaitsCommas = nil, 0, false
	return rows.err
}

// commaRows is the number of rows within which one may show what the commas of the others mean.
const commaRows = 100

// checkCommas takes the row that was just read, and reports whether a row like "1,234" waits for a
// later one to show that its commas part its scores. Once one does, those that waited are read again.
func (rows *arrayRows) checkCommas(row *Row[[]int64]) (waits bool) {
	rows.count++
	if rows.commasSeparate || rows.LineMode || rows.count > commaRows {
		return false
	}
	if rows.list.Brackets > 0 || !provesCommaSeparator(row) {
		return isGrouped(row) || slices.ContainsFunc(rows.buffered, isGrouped)
	}
	rows.commasSeparate = true
	for _, buffered := range rows.buffered {
		if isGrouped(buffered) {
			buffered.Err = nil
			rows.read(buffered)
		}
	}
	return false
}

// provesCommaSeparator reports whether only commas part the scores of a row, which could not be one number.
func provesCommaSeparator(row *Row[[]int64]) bool {
	if row.Err != nil || len(row.Question) < 2 {
		return false
	}
	text, _ := row.Cell(row.Spans[0].From)
	return strings.Contains(text, ",") && !strings.ContainsAny(text, ";|\t") && !number.IsGrouped(text)
}

func isGrouped(row *Row[[]int64]) bool { return errors.Is(row.Err, errOneOrSeveral) }
