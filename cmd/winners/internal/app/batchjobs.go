package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/batch"
	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/solve"
)

// This file defines the batch job for each kind of question.

// useCache opens the Store for a game's cache, and includes the cache's hits in
// the summary.
func (o *batchOptions) useCache(inv *cmdline.Invocation, c *game.Cache) {
	c.Store, o.gameCache = o.openQueryStore(inv, o.Progress.ReportChunk), c
}

func (o *batchOptions) winnerJob(inv *cmdline.Invocation) batch.Job[game.Circle, game.Winner] {
	g, start := gameFromFlags(inv, o.env)
	build := func(c game.Circle, _ []int64) (game.Circle, error) { return c, g.CheckWinner(inv.Context(), c) }
	job := batch.Job[game.Circle, game.Winner]{
		Parser: newCircleParser(inv, g, start, []question.IntegerField{nField, kField}, build),
		Answer: batch.AnswerEach(o.Progress, g.Solve),
		View:   winnerView(),
	}
	if g.UsesCache() {
		o.useCache(inv, &g.Cache)
		job.Answer = batch.AnswerAll(g.Query)
		// Circles within the default precomputed range are so cheap that they gain
		// nothing from sharing work.
		job.Weight = func(c game.Circle) (int, bool) { return 0, max(c.N, c.K) > game.DefaultMax }
	}
	return job
}

func (o *batchOptions) arrayJob(inv *cmdline.Invocation) batch.Job[[]int64, game.Outcome] {
	g := arrayGameFromFlags(inv, o.env)
	job := batch.Job[[]int64, game.Outcome]{
		Parser: newArrayParser(inv),
		Weight: func(scores []int64) (int, bool) { return 128 + 16*len(scores), g.UsesCache() },
		Answer: batch.AnswerEach(o.Progress, g.Play),
		View:   outcomeView(),
	}
	if g.UsesCache() {
		o.useCache(inv, &g.Cache)
		job.Answer = batch.AnswerAll(g.Query)
	}
	return job
}

// A turnQuestion asks for one turn of a circle, selected by turn number or by seat.
type turnQuestion struct {
	circle game.Circle
	filter game.TurnFilter
}

// A turnAnswer is the answer to a turnQuestion.
type turnAnswer struct {
	game.Turn
	answer int64 // The seat if the question specified a turn, and otherwise the turn.
}

func (o *batchOptions) turnJob(inv *cmdline.Invocation) batch.Job[turnQuestion, turnAnswer] {
	g, start := gameFromFlags(inv, o.env)
	fields := []question.IntegerField{nField, kField, turnField, asFallback(seatField)}
	questions := newCircleParser(inv, g, start, fields, func(c game.Circle, values []int64) (turnQuestion, error) {
		q, turn, seat := turnQuestion{circle: c}, values[2], values[3]
		switch {
		case turn == 0:
			q.filter = game.TurnFilter{SingleSeat: true, Seat: seat}
			if err := g.CheckSeat(c.N, "seat", seat); err != nil {
				return q, err
			}
			return q, g.Limits.Check(g.TurnsCost(c.AsRange(), q.filter))
		case turn > c.N:
			return q, fmt.Errorf("invalid value %d for turn: the turns are numbered 1 to %d", turn, c.N)
		}
		q.filter.Turns = solve.Range{From: turn, To: turn}
		return q, g.Limits.Check(g.TurnsCost(c.AsRange(), q.filter))
	})
	view := output.Embed(turnView(), func(a *turnAnswer) *game.Turn { return &a.Turn })
	view.Defaults = []string{"n", "k", "turn", "seat"}
	view.Answer = output.IntColumn("", func(a *turnAnswer) int64 { return a.answer })
	return batch.Job[turnQuestion, turnAnswer]{
		Parser: questions,
		Weight: func(turnQuestion) (int, bool) { return 128, false },
		View:   view,
		AnswerColumn: func() string {
			if slices.ContainsFunc(questions.RowFields(), func(f records.Field) bool { return f.Name == turnField.Name }) {
				return seatField.Name
			}
			return turnField.Name
		},
		Answer: batch.AnswerEach(o.Progress, func(ctx context.Context, q turnQuestion) (a turnAnswer, err error) {
			for a.Turn, err = range g.Turns(ctx, q.circle.AsRange(), q.filter) {
				a.answer = a.Seat
				if q.filter.SingleSeat {
					a.answer = a.Turn.Turn
				}
			}
			return a, err
		}),
	}
}

// An orderAnswer is a circle and a list of its seats or turns.
type orderAnswer struct {
	game.Turn // Only the Circle is set.
	list      []int64
}

func (o *batchOptions) orderJob(inv *cmdline.Invocation) batch.Job[game.Circle, orderAnswer] {
	g, start := gameFromFlags(inv, o.env)
	filter := turnFilterFromFlags(inv)
	list := output.Column[orderAnswer]{Name: "seats", Write: func(e *output.Encoder, a *orderAnswer) { e.List(a.list) }}
	if filter.BySeat {
		list.Name = "turns"
	}
	build := func(c game.Circle, _ []int64) (game.Circle, error) { return c, g.CheckTurnList(c, filter) }
	return batch.Job[game.Circle, orderAnswer]{
		Parser: newCircleParser(inv, g, start, []question.IntegerField{nField, kField, turnField}, build),
		Weight: func(c game.Circle) (int, bool) { return 128 + 16*int(filter.Len(c.N)), false },
		View: output.Embed(turnView().Without("turn", "seat"), func(a *orderAnswer) *game.Turn { return &a.Turn }).
			With(list).WithAnswer(list.Name, "n", "k", list.Name),
		Answer: batch.AnswerEach(o.Progress, func(ctx context.Context, c game.Circle) (a orderAnswer, err error) {
			a.Circle = c.Circle
			a.list, err = g.TurnList(ctx, c, filter)
			return a, err
		}),
	}
}

// A kQuestion asks for the smallest k for which a seat wins a circle.
type kQuestion struct {
	circle game.Circle
	seat   int64
}

func (o *batchOptions) findKJob(inv *cmdline.Invocation) batch.Job[kQuestion, game.Winner] {
	g, start := gameFromFlags(inv, o.env)
	search := kSearchFromFlags(inv, g)
	build := func(c game.Circle, values []int64) (kQuestion, error) {
		return kQuestion{c, values[1]}, g.CheckSeat(c.N, "seat", values[1])
	}
	return batch.Job[kQuestion, game.Winner]{
		Parser: newCircleParser(inv, g, start, []question.IntegerField{nField, seatField}, build),
		View:   findKView(),
		Answer: batch.AnswerEach(o.Progress, func(ctx context.Context, q kQuestion) (game.Winner, error) {
			return search.find(ctx, q.circle, q.seat, func(_, _ int64) {})
		}),
	}
}
