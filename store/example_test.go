package store_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// This example answers the same query twice, first by solving it and then from the
// cache. It then precomputes a few circles and lists the stored rows with k = 2.
func Example() {
	dir, err := os.MkdirTemp("", "winners")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	ctx := context.Background()
	s, err := store.Open(ctx, filepath.Join(dir, "winners.db"), store.Options{
		Warn: func(err error) { log.Print(err) },
	})
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = s.Close() }()

	for range 2 {
		result, err := s.Josephus(ctx, 41, 3)
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(result.Winner, result.Cached)
	}

	if _, err := s.Precompute(ctx, solve.Range{From: 1, To: 4}, solve.Range{From: 2, To: 2}); err != nil {
		log.Panic(err)
	}
	for row, err := range s.JosephusRows(ctx, solve.Range{}, solve.Range{From: 2, To: 2}) {
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(row.N, row.K, row.Winner)
	}
	// Output:
	// 31 false
	// 31 true
	// 1 2 1
	// 2 2 1
	// 3 2 3
	// 4 2 1
}

// A Store opened with an empty path has no database, but still solves a batch in parallel.
func ExampleStore_PredictBatch() {
	ctx := context.Background()
	s, err := store.Open(ctx, "", store.Options{})
	if err != nil {
		log.Fatal(err)
	}
	results, err := s.PredictBatch(ctx, [][]int64{{1, 5, 2}, {1, 5, 233, 7}})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		fmt.Println(result.Scores, result.FirstWins(), result.Margin())
	}
	// Output:
	// [1 5 2] false -2
	// [1 5 233 7] true 222
}

// This example shows a service that returns any cached answer, but computes a missing
// answer only if that is inexpensive.
func ExampleStore_LookUpJosephus() {
	dir, err := os.MkdirTemp("", "winners")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	ctx := context.Background()
	s, err := store.Open(ctx, filepath.Join(dir, "winners.db"), store.Options{})
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = s.Close() }()
	if _, err := s.Josephus(ctx, 1e18, 1000); err != nil { // For example, in a nightly job.
		log.Panic(err)
	}

	const budget = 10_000 // The maximum number of steps for one request.
	serve := func(ctx context.Context, n, k int64) string {
		result, err := s.LookUpJosephus(ctx, n, k)
		if errors.Is(err, store.ErrNotStored) {
			if solve.JosephusSteps(n, k) > budget {
				return "too expensive"
			}
			result, err = s.Josephus(ctx, n, k)
		}
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint("seat ", result.Winner)
	}
	fmt.Println(serve(ctx, 1e18, 1000))
	fmt.Println(serve(ctx, 1e18, 1001))
	fmt.Println(serve(ctx, 41, 3))
	// Output:
	// seat 618618709399940089
	// too expensive
	// seat 31
}
