package app

import (
	"cmp"
	"context"
	"io"
	"iter"

	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// This file answers josephus for a range of circles.

// sharedChains is how many values of k Store.JosephusRange carries from one n to the next.
const sharedChains = 1 << 20

func (c *call) answerRange(g circleGame) error {
	limits := c.limiter()
	if g.rule != nil {
		if err := cmp.Or(c.without("--steps", gridFlag), g.checkWinnersByRule(limits)); err != nil {
			return err
		}
		return c.printWinners(g, g.winnersByRule(c.ctx))
	}
	err := limits.checkTable(g.n, g.k)
	if err == nil && g.k.Len() > sharedChains {
		rest := solve.Range{From: g.k.From + sharedChains, To: g.k.To}
		err = limits.checkWork(float64(g.n.Len()) * solve.JosephusTableSteps(solve.Range{From: g.n.To, To: g.n.To}, rest))
	}
	if err != nil {
		return err
	}
	return c.withAnswers(nil, func(s *store.Store) error {
		return c.printWinners(g, ahead(s.JosephusRange(c.ctx, g.n, g.k), numbersAhead))
	})
}

func (g circleGame) winnersByRule(ctx context.Context) iter.Seq2[store.JosephusResult, error] {
	return func(yield func(store.JosephusResult, error) bool) {
		for i := range g.n.Len() {
			circle := solve.Circle{N: g.n.From + i}
			winner, err := g.winnerByRule(ctx, circle)
			if !yield(store.JosephusResult{Circle: circle, Winner: winner}, err) || err != nil {
				return
			}
		}
	}
}

func (c *call) printWinners(g circleGame, results iter.Seq2[store.JosephusResult, error]) error {
	progress := c.ShowProgress("solving")
	defer progress.Stop()
	shown := func(yield func(store.JosephusResult, error) bool) {
		for result, err := range counted(results, progress, int64(area(g.n, g.k))) {
			if err == nil {
				result.Winner = g.seats.show(result.Circle, result.Winner)
			}
			if !yield(result, err) {
				return
			}
		}
	}

	if c.on(gridFlag) {
		to, style, err := c.gridStyle(g.n, g.k)
		if err != nil {
			return err
		}
		return to.write(func(w io.Writer) error {
			_, err := writeGrid(c.ctx, w, style, g.n, g.k, shown)
			return err
		})
	}
	v := circleView()
	v.format = output.Text
	p, err := newPrinter(c, v)
	if err == nil {
		_, err = printAll(p, shown, func(row *circleRow, result store.JosephusResult) { row.JosephusResult = result })
	}
	return err
}
