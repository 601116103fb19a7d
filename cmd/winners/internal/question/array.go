package question

import (
	"cmp"
	"errors"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// Array reads one array.
func (f File) Array(layout Layout) ([]int64, error) {
	w, err := f.numbers(number.List{Labels: ScoresField().First.Names, Noun: "score"})
	switch {
	case err != nil:
		return nil, err
	case layout != Unknown, w.Brackets == 1 && w.Outside == 0:
	case w.lines == 1 && w.grouped != "":
		return nil, &records.Error{Err: errGrouped(w.grouped)}
	case w.startsWithCount() && (!w.hasHeading || w.widest > 1):
		return nil, records.Errorf(0, "the first line is one number that equals the count of the scores after it; "+
			"say --layout length if it is their length, or --layout plain if it is a score")
	case w.Brackets > 0, w.lines > 1 && w.widest > 1:
		return nil, records.Errorf(0, "this may be several arrays or one; use winners batch predict for an answer to each, "+
			"--layout plain to join them, or --layout length if a length comes first")
	}
	numbers := w.Values()
	if w.List = (number.List{}); len(numbers) > 1<<20 {
		debug.FreeOSMemory() // The list's blocks go before the solver asks for as much again.
	}
	if numbers, err = unframe(numbers, layout); err != nil {
		return nil, &records.Error{Err: err}
	}
	return numbers, nil
}

// unframe returns the one array among some numbers.
func unframe(numbers []int64, layout Layout) (scores []int64, _ error) {
	if layout == Count && len(numbers) > 0 {
		numbers = slices.Insert(numbers, 1, int64(len(numbers)-1))
	} else if !layout.HasLengths() {
		return numbers, checkScores(numbers)
	}
	f := framer{header: new(records.Header), wantsCount: layout != Length, emit: func(row *Row[[]int64]) error {
		if scores != nil && row.Question != nil {
			return errors.New("there is more than one array; for several, use winners batch predict")
		}
		scores = row.Question
		return row.Err
	}}
	err := f.finish(f.deal(1, numbers))
	return scores, cmp.Or(err, checkScores(scores))
}

// Arguments reads one array from command-line arguments. Each may have a separator of its own.
func Arguments(args []string, layout Layout) ([]int64, error) {
	list, text := Scores{Field: ScoresField()}.newList(), strings.Join(args, "\n")
	if text = number.DropLabel(text, list.Labels); !strings.ContainsAny(text, ",;，") {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	for line := range strings.SplitSeq(text, "\n") {
		if list.Line(line, number.Standard); len(args) > 1 && number.IsGrouped(strings.Trim(line, ",[]")) {
			list.Fail(errGrouped(line))
		}
	}
	if slices.Contains(args, "") || layout == Unknown && list.Brackets+min(list.Outside, 1) > 1 {
		list.Fail(errors.New("an argument is empty, or stands beside the array's brackets"))
	}
	if err := list.Close(); err != nil {
		return nil, err
	}
	return unframe(list.Values(), layout)
}
