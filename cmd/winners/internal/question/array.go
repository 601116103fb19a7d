package question

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// longArray is the length above which the parser's copy of the scores is
// returned to the operating system immediately.
const longArray = 1 << 20

// Array reads a file that contains one array in the given layout.
func (f File) Array(layout Layout) ([]int64, error) {
	column := ScoresField().First
	column.Guesses = append(column.Guesses, records.MatchAny("score"))
	file, err := f.numbers(column, "score")
	if err != nil {
		return nil, err
	}
	numbers := file.Values()
	switch layout {
	case Unknown:
		err = file.checkOneArray(numbers)
	case Count:
		err = file.checkOneRow()
	}
	if err != nil {
		return nil, &records.Error{Err: err}
	}
	if layout == Unknown && file.mayHaveTotal() && endsInTotal(numbers) {
		return nil, records.Errorf(file.lastLine, "this number is the sum of the scores above it, so it may be a total; "+
			"remove the row, or use --layout plain if it is a score")
	}
	file.List = number.List{}
	if len(numbers) > longArray {
		debug.FreeOSMemory() // Release the list's blocks before the solver allocates as much again.
	}
	scores, err := extractArray(numbers, layout)
	if err != nil {
		return nil, &records.Error{Err: err}
	}
	return scores, nil
}

// checkOneArray returns an error if the numbers may be something other than the
// scores of a single array.
func (f *numberFile) checkOneArray(numbers []int64) error {
	switch {
	case f.Brackets == 1 && f.Unbracketed == 0:
		return nil
	case f.lines == 1 && f.grouped != "":
		return errGrouped(f.grouped)
	case f.startsWithCount() && (!f.hasHeader || f.widest > 1):
		return errors.New("the number on the first line equals the count of the numbers after it; " +
			"use --layout length if it is the array's length, or --layout plain if it is a score")
	case f.lines == 1 && f.Brackets == 0 && numbers[0] >= minSuspiciousLength && numbers[0] == int64(len(numbers)-1):
		return errors.New("the first number equals the count of the numbers after it; " +
			"use --layout length if it is the array's length, or --layout plain if it is a score")
	case f.Brackets > 0, f.lines > 1 && f.widest > 1:
		return errors.New("the input could be one array or several; use 'winners batch predict' to answer each one, " +
			"--layout plain to join them, or --layout length if the first number is a length")
	default:
		return nil
	}
}

// checkOneRow checks that a file in the Count layout has a correct count and at
// most one row.
func (f *numberFile) checkOneRow() error {
	switch {
	case f.rows > 1 && f.first == nil:
		return errors.New("--layout count expects the first line to contain only the number of rows")
	case f.rows > 1 && f.first[0] != int64(f.rows-1):
		return fmt.Errorf("the first line specifies a count of %d, but the number of questions is %d; correct the count", f.first[0], f.rows-1)
	case f.rows > 2:
		return errSeveralArrays
	default:
		return nil
	}
}

var errSeveralArrays = errors.New("the input contains more than one array; use 'winners batch predict' to answer each one")

// extractArray removes the count and length that the layout requires, and
// returns the scores. It returns an error unless there is exactly one valid
// array.
func extractArray(numbers []int64, layout Layout) (scores []int64, _ error) {
	if layout == Count && len(numbers) > 0 {
		numbers = slices.Insert(numbers, 1, int64(len(numbers)-1))
	} else if !layout.HasLengths() {
		return numbers, checkScores(numbers)
	}
	g := grouper{header: new(records.Header), wantsCount: layout != Length}
	g.emit = func(row *Row[[]int64]) error {
		if scores != nil && row.Question != nil {
			return errSeveralArrays
		}
		scores = row.Question
		return row.Err
	}
	if err := g.add(1, numbers); err != nil {
		return nil, err
	}
	if err := g.finish(); err != nil {
		return nil, err
	}
	return scores, checkScores(scores)
}

// Arguments parses one array from command-line arguments. Each argument may use
// a different separator.
func Arguments(args []string, layout Layout) ([]int64, error) {
	list := ArrayParser{Field: ScoresField()}.newList()
	text := number.TrimLabel(strings.Join(args, "\n"), list.Labels)
	if !strings.ContainsAny(text, ",;，") {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	for line := range strings.SplitSeq(text, "\n") {
		list.AddLine(line, number.Standard)
		if len(args) > 1 && number.IsGrouped(strings.Trim(line, ",[]")) {
			list.Fail(errGrouped(line))
		}
	}
	hasParts := list.Brackets > 1 || list.Brackets == 1 && list.Unbracketed > 0
	if slices.Contains(args, "") || layout == Unknown && hasParts {
		list.Fail(errors.New("expected one array, such as 1 5 2 or [1,5,2]; to answer several, use 'winners batch predict'"))
	}
	if err := list.Finish(); err != nil {
		return nil, err
	}
	return extractArray(list.Values(), layout)
}
