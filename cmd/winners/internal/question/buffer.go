package question

import (
	"errors"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// arrayRows converts the records of one file to rows of scores. It buffers the
// first rows for as long as later rows could show that they were
// misinterpreted.
type arrayRows struct {
	ArrayParser
	emit          func(*Row[[]int64]) error
	list          *number.List
	row           Row[[]int64]
	count         int // The number of rows read.
	detector      patternDetector
	buffered      []*Row[[]int64]
	bufferedBytes int   // The size of the rows since the last flush, or since awaitsCommas was set.
	awaitsCommas  bool  // A buffered row such as "1,234" is waiting for its commas to be resolved.
	err           error // The first error from emit or the detector. No rows follow it.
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
		// Restart the count, so that how long this row can wait does not depend on
		// when earlier rows were flushed.
		rows.bufferedBytes = 0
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

// maxBufferedBytes limits the memory used by the buffered rows.
const maxBufferedBytes = 16 << 20

func sizeOf(row *Row[[]int64]) int {
	size := 8 * len(row.Question)
	for _, cell := range row.Cells {
		size += len(cell)
	}
	return size
}

// read parses the scores of a row, and sets its Question and Err.
func (rows *arrayRows) read(row *Row[[]int64]) {
	rows.scan(rows.list, &row.Record)
	row.Question = rows.list.Values()
	row.Err = rows.list.Finish()
	if row.Err == nil {
		row.Err = checkScores(row.Question)
	}
}

// CanFlush reports whether there are buffered rows that may be flushed early.
// Rows that are waiting for their commas to be resolved may not, because their
// answers would then depend on how fast the input arrives.
func (rows *arrayRows) CanFlush() bool { return rows.buffered != nil && !rows.awaitsCommas }

// Flush emits the buffered rows.
func (rows *arrayRows) Flush() error {
	for _, row := range rows.buffered {
		if rows.err == nil {
			rows.err = rows.emit(row)
		}
	}
	rows.buffered, rows.bufferedBytes, rows.awaitsCommas = nil, 0, false
	return rows.err
}

// commaRows is the number of rows at the start of a file that can determine
// whether commas separate scores.
const commaRows = 100

// checkCommas examines the row that was just read, and reports whether a row
// such as "1,234" is still waiting for another row to show that commas separate
// scores. When a row does show that, the waiting rows are parsed again.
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

// provesCommaSeparator reports whether a row's scores are separated only by
// commas, in a way that cannot be read as one number with thousands separators.
func provesCommaSeparator(row *Row[[]int64]) bool {
	if row.Err != nil || len(row.Question) < 2 {
		return false
	}
	text, _ := row.Cell(row.Spans[0].From)
	return strings.Contains(text, ",") && !strings.ContainsAny(text, ";|\t") && !number.IsGrouped(text)
}

func isGrouped(row *Row[[]int64]) bool { return errors.Is(row.Err, errOneOrSeveral) }
