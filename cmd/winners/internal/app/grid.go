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
	put := func(winner int64) {
		if next%k.Len() == 0 {
			e.Int(n.From + next/k.Len())
		}
		if next++; winner == 0 {
			e.Null()
		} else {
			e.Int(winner)
		}
	}
	skipTo := func(index int64) (err error) {
		for err = e.Err(); next < index && err == nil; err = cmp.Or(e.Err(), ctx.Err()) {
			put(0)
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
