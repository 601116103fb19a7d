package store_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// This example precomputes a small table and exports it as CSV.
func Example_exportCSV() {
	dir, err := os.MkdirTemp("", "winners")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	// To share the cache of the winners command, use store.DefaultPath instead.
	if err := exportCSV(context.Background(), filepath.Join(dir, "winners.db")); err != nil {
		fmt.Println(err)
	}
	// Output:
	// n,k,winner
	// 5,2,3
	// 5,3,4
	// 6,2,5
	// 6,3,1
}

func exportCSV(ctx context.Context, path string) error {
	cache, err := store.Open(ctx, path, store.Options{})
	if err != nil {
		return err
	}
	defer func() { _ = cache.Close() }()

	n, k := solve.Range{From: 5, To: 6}, solve.Range{From: 2, To: 3}
	if _, err := cache.Precompute(ctx, n, k); err != nil {
		return err
	}

	w := csv.NewWriter(os.Stdout)
	if err := w.Write([]string{"n", "k", "winner"}); err != nil {
		return err
	}
	for row, err := range cache.JosephusRows(ctx, n, k) {
		if err != nil {
			return err
		}
		recordResult := []string{strconv.FormatInt(row.N, 10), strconv.FormatInt(row.K, 10), strconv.FormatInt(row.Winner, 10)}
		if err := w.Write(recordResult); err != nil {
			return err
		}
	}
	w.Flush()
	return w.Error()
}
