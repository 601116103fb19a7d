package app

import (
	"cmp"
	"context"
	"io"
	"iter"
	"strconv"

	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

var gridFlag = newSwitch("grid", "write a row for each n and a column for each k")

// gridStyle reads the result flags for a grid, and refuses one past the limits.
func (c *call) gridStyle(n, k solve.Range) (destination, output.Style, error) {
	to, style, err := c.resultStyle(output.CSV)
	return to, style, cmp.Or(c.without("--grid", columnsFlag), c.limiter().check(gridLimit, area(n, k), "cells"), err)
}

// writeGrid writes sorted results as a row for each n and a column for each k,
// with empty cells for the gaps. It returns the number of results.
func writeGrid(ctx context.Context, w io.Writer, style output.Style, n, k solve.Range, results iter.Seq2[store.JosephusResult, error]) (stored int64, _ error) {
	e := output.NewEncoder(w, style, int(k.Len())+1, func(column int) string {
		if column == 0 {
			return "n"
		}
		return strconv.FormatInt(k.From+int64(column-1), 10)
	})
	var next int64 // The index of the next cell, row by row.
	const gap = -1
	put := func(winner int64) {
		if next%k.Len() == 0 {
			e.Int(n.From + next/k.Len())
		}
		next++
		if winner == gap {
			e.Null()
		} else {
			e.Int(winner)
		}
	}
	skipTo := func(index int64) (err error) {
		for err = e.Err(); next < index && err == nil; err = cmp.Or(e.Err(), ctx.Err()) {
			put(gap)
		}
		return err
	}

	for result, err := range results {
		if err == nil {
			err = skipTo((result.N-n.From)*k.Len() + (result.K - k.From))
		}
		if err != nil {
			return 0, err
		}
		put(result.Winner)
		stored++
	}
	if err := skipTo(n.Len() * k.Len()); err != nil {
		return 0, err
	}
	return stored, e.Close()
}
