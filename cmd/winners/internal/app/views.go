package app

import (
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// This file defines the columns for each kind of result.

// verdictColumn is the name of the answer column for Predict the Winner.
const verdictColumn = "first_wins"

// columnsOf returns the columns of a command or a game, for tab completion.
func columnsOf(subject string) []string {
	return map[string][]string{
		"josephus": winnerView().Names(), "predict": outcomeView().Names(), "order": turnView().Names(),
		"find-k": findKView().Names(), "find-n": findNView().Names(), "stats": statsView().Names(),
	}[subject]
}

func winnerView() output.View[game.Winner] {
	return output.View[game.Winner]{Format: output.Text, Columns: []output.Column[game.Winner]{
		output.IntColumn("n", func(w *game.Winner) int64 { return w.N }),
		stepColumn(func(w *game.Winner) int64 { return w.K }),
		{Name: "winner", Write: writeSeat},
		output.BoolColumn("cached", func(w *game.Winner) bool { return w.Cached }),
		lineColumn[game.Winner](),
	}}.WithAnswer("winner", "n", "k", "winner")
}

// hugeWinnerView returns the view of a winner in a circle of any size. seatName
// is the name of the winner's column.
func hugeWinnerView(seatName string) output.View[game.HugeWinner] {
	return output.View[game.HugeWinner]{Format: output.Text, Columns: []output.Column[game.HugeWinner]{
		{Name: "n", Write: func(e *output.Encoder, w *game.HugeWinner) { e.Big(w.N) }},
		output.IntColumn("k", func(w *game.HugeWinner) int64 { return w.K }),
		{Name: seatName, Write: func(e *output.Encoder, w *game.HugeWinner) { e.Big(w.Seat) }},
	}}.WithAnswer(seatName, "n", "k", seatName)
}

// findKView returns the view of a result of find-k.
func findKView() output.View[game.Winner] {
	seat := output.Column[game.Winner]{Name: "seat", Write: writeSeat}
	return winnerView().Without("winner", "cached", "line").With(seat).WithAnswer("k", "n", "seat", "k")
}

func findNView() output.View[game.HugeWinner] {
	return hugeWinnerView("seat").With(output.IndexColumn[game.HugeWinner]()).WithAnswer("n")
}

func writeSeat(e *output.Encoder, w *game.Winner) {
	if w.Seat == game.NoSeat {
		e.Null()
	} else {
		e.Int(w.Seat)
	}
}

func turnView() output.View[game.Turn] {
	return output.View[game.Turn]{Format: output.Text, Columns: []output.Column[game.Turn]{
		output.IntColumn("turn", func(t *game.Turn) int64 { return t.Turn }),
		output.IntColumn("seat", func(t *game.Turn) int64 { return t.Seat }),
		output.IntColumn("n", func(t *game.Turn) int64 { return t.N }),
		stepColumn(func(t *game.Turn) int64 { return t.K }),
	}}.WithAnswer("seat", "turn", "seat")
}

func outcomeView() output.View[game.Outcome] {
	totals := output.View[solve.Totals]{Columns: []output.Column[solve.Totals]{
		{Name: verdictColumn, Write: func(e *output.Encoder, t *solve.Totals) { e.Verdict(t.FirstWins()) }},
		output.IntColumn("first_total", func(t *solve.Totals) int64 { return t.First }),
		output.IntColumn("second_total", func(t *solve.Totals) int64 { return t.Second }),
		output.IntColumn("margin", (*solve.Totals).Margin),
	}}
	answers := output.Embed(totals, func(o *game.Outcome) *solve.Totals {
		if o.Missing {
			return nil
		}
		return &o.Totals
	})
	scores := output.Column[game.Outcome]{Name: "scores", Write: func(e *output.Encoder, o *game.Outcome) {
		if o.Scores == nil || o.Length > store.MaxStoredScores {
			e.Null()
		} else {
			e.Ints(o.Scores)
		}
	}}
	return output.View[game.Outcome]{Format: output.Text, LargeRows: true}.With(scores).With(answers.Columns...).With(
		output.IntColumn("length", func(o *game.Outcome) int64 { return int64(o.Length) }),
		output.Column[game.Outcome]{Name: "hash", Write: func(e *output.Encoder, o *game.Outcome) { e.Hex(new(o.ScoresHash())[:]) }},
		output.Column[game.Outcome]{Name: "moves", Write: func(e *output.Encoder, o *game.Outcome) { e.String(o.Moves) }},
		output.BoolColumn("cached", func(o *game.Outcome) bool { return o.Cached }),
		lineColumn[game.Outcome](),
	).WithAnswer(verdictColumn, "scores", verdictColumn, "first_total", "second_total", "margin")
}

// asSingle adapts a view for a single question, and adds "cached" to its
// default columns.
func asSingle[R any](v output.View[R]) output.View[R] {
	v.Defaults, v.Single = append(v.Defaults, "cached"), true
	return v
}

// withNames adds the "name" column if the seats have names. If the view's
// answer is a seat, the name replaces it as the answer.
func withNames[R any](v output.View[R], seating game.Seating, seat func(*R) int64) output.View[R] {
	if seating.Names == nil {
		return v
	}
	name := output.TextColumn("name", func(r *R) string { return seating.Label(seat(r)) })
	v.Columns, v.Defaults = append(v.Columns, name), append(v.Defaults, name.Name)
	if v.Answer.Name == "winner" || v.Answer.Name == "seat" {
		v.Answer = name
	}
	return v
}

// stepColumn returns the "k" column, which is empty for a game that uses --steps.
func stepColumn[R any](k func(*R) int64) output.Column[R] {
	return output.Column[R]{Name: "k", Write: func(e *output.Encoder, r *R) {
		if k := k(r); k == 0 {
			e.Null()
		} else {
			e.Int(k)
		}
	}}
}

// lineColumn returns a "line" column that is always empty. Only a batch has
// line numbers, and it replaces this column with its own.
func lineColumn[R any]() output.Column[R] {
	return output.Column[R]{Name: "line", Write: func(e *output.Encoder, _ *R) { e.Null() }}
}
