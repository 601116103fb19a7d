package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/batch"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// This file supplies the pipeline with each kind of question.

// sharingSize is the n or k from which a circle is looked up on its own, and not in the
// square of small ones that package store keeps for a batch.
const sharingSize = 512

func (c batchCall) circles() error {
	if err := c.without(c.asked, fixedSeatFlag, layoutFlag, greedyFlag, minKFlag, maxKFlag); err != nil {
		return err
	}
	type asked struct {
		solve.Circle
		rotation int64
	}
	limits := c.limiter()
	var lowest int64
	kind, err := seatedFields(c, []question.Integer{nField, kField}, func(values []int64, seats seating) (asked, error) {
		circle := solve.Circle{N: values[0], K: values[1]}
		return asked{circle, seats.rotation(circle.K)}, limits.checkCircle(circle)
	})
	if err != nil {
		return err
	}
	if !c.on(zeroBasedFlag) {
		lowest = 1
	}

	var circles []solve.Circle
	var rows []batch.Answer[circleRow]
	return c.withAnswers(c.meter.Within, func(s *store.Store) error {
		return runJob(c, batch.Job[asked, circleRow]{
			Questions: kind,
			Weigh:     func(q asked) (int, bool) { return 0, max(q.N, q.K) >= sharingSize },
			Ask: func(ctx context.Context, questions []asked) ([]batch.Answer[circleRow], error) {
				circles, rows = slices.Grow(circles[:0], len(questions)), slices.Grow(rows[:0], len(questions))
				for _, q := range questions {
					circles = append(circles, q.Circle)
				}
				results, err := s.JosephusBatch(ctx, circles)
				for i, result := range results {
					result.Winner = rotate(result.Winner-1, questions[i].rotation, result.N) + lowest
					rows = append(rows, batch.Answer[circleRow]{Value: circleRow{JosephusResult: result}, Cached: result.Cached})
				}
				return rows, err
			},
			View: batchView(circleView()),
		}, true)
	})
}

func (c batchCall) arrays() error {
	if err := c.without(c.asked, slices.Concat(seatingFlags, []flag{fixedNFlag, fixedKFlag, fixedSeatFlag, minKFlag, maxKFlag})...); err != nil {
		return err
	}
	kind, err := c.scoresField()
	if err != nil {
		return err
	}
	greedy, err := c.greedy()
	if err != nil {
		return err
	}
	chosen, err := c.chosenColumns()
	if err != nil {
		return err
	}
	showsMoves := slices.ContainsFunc(chosen, func(name string) bool { return strings.EqualFold(name, "moves") })

	job := batch.Job[[]int64, arrayRow]{
		Questions: kind,
		Weigh:     func(scores []int64) (int, bool) { return 128 + 16*len(scores), true },
		View:      batchView(arrayView()),
	}
	if limits := c.limiter(); greedy != 0 {
		job.Ask = batch.Each(c.meter, func(ctx context.Context, scores []int64) (arrayRow, error) {
			return limits.playGreedy(ctx, scores, greedy)
		})
		return runJob(c, job, false)
	}
	return c.withAnswers(c.meter.Within, func(s *store.Store) error {
		job.Ask = func(ctx context.Context, arrays [][]int64) ([]batch.Answer[arrayRow], error) {
			results, err := s.PredictBatch(ctx, arrays)
			rows := make([]batch.Answer[arrayRow], len(results))
			for i, result := range results {
				rows[i].Value.PredictResult, rows[i].Cached = result, result.Cached
				if showsMoves && err == nil {
					err = rows[i].Value.findMoves(ctx)
				}
			}
			return rows, err
		}
		return runJob(c, job, true)
	})
}

// A turnQuestion asks for the one of its row's turn and seat that it lacks, or for its k.
type turnQuestion struct {
	turnRow // Its seat is as seating.read returns it.
	seats   seating
}

func (c batchCall) turns() error {
	if err := c.without(c.asked, layoutFlag, greedyFlag, minKFlag, maxKFlag); err != nil {
		return err
	}
	limits := c.limiter()
	kind, err := seatedFields(c, []question.Integer{nField, kField, turnField, spare(seatField)}, func(values []int64, seats seating) (q turnQuestion, err error) {
		q = turnQuestion{turnRow{Circle: solve.Circle{N: values[0], K: values[1]}, turn: values[2]}, seats}
		switch {
		case q.turn == question.Absent:
			q.seat, err = seats.place(q.N, "seat", values[3])
		case q.turn > q.N:
			err = fmt.Errorf("turn is %d, but a circle of %d has turns 1 to %[2]d", q.turn, q.N)
		case limits.checkCircle(q.Circle) != nil:
			err = limits.checkWork(solve.TurnsSteps(q.Circle, solve.Range{From: q.turn, To: q.turn}))
		}
		return q, err
	})
	if err != nil {
		return err
	}
	v := batchView(turnView())
	v.Defaults = []string{"n", "k", "turn", "seat"}
	v.Answer = func(e *output.Encoder, row *turnRow) {
		if row.bySeat {
			e.Int(row.turn)
		} else {
			e.Int(row.seat)
		}
	}
	return c.runTurns(kind, v, func(ctx context.Context, q turnQuestion) (row turnRow, err error) {
		row = q.turnRow
		if q.turn == question.Absent {
			row.turn, err = limits.turnOf(ctx, q.Circle, q.seats.standard(q.Circle, q.seat))
			row.seat, row.bySeat = q.seat+q.seats.lowest, true
			return row, err
		}
		seat, err := solve.SeatAt(ctx, q.N, q.K, q.turn)
		row.seat = q.seats.show(q.Circle, seat)
		return row, err
	})
}

func (c batchCall) leastKs() error {
	if err := c.without(c.asked, fixedKFlag, layoutFlag, greedyFlag); err != nil {
		return err
	}
	search, err := c.kSearch()
	if err != nil {
		return err
	}
	kind, err := seatedFields(c, []question.Integer{nField, seatField}, func(values []int64, seats seating) (q turnQuestion, err error) {
		q.N, q.seats = values[0], seats
		q.seat, err = seats.place(q.N, "seat", values[1])
		return q, err
	})
	if err != nil {
		return err
	}
	return c.runTurns(kind, batchView(foundView()), func(ctx context.Context, q turnQuestion) (turnRow, error) {
		return search.find(ctx, q.N, q.seat, q.seats, func(_, _ int64) {})
	})
}

// runTurns answers questions that open no cache.
func (c batchCall) runTurns(kind question.Kind[turnQuestion], v batch.View[turnRow], answer func(context.Context, turnQuestion) (turnRow, error)) error {
	weigh := func(turnQuestion) (int, bool) { return 128, false }
	return runJob(c, batch.Job[turnQuestion, turnRow]{Questions: kind, Weigh: weigh, Ask: batch.Each(c.meter, answer), View: v}, false)
}
