package store_test

import (
	"database/sql"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// BenchmarkOneHit has as its peer a prepared statement that reads the same row.
func BenchmarkOneHit(b *testing.B) {
	path := filepath.Join(b.TempDir(), "cache.db")
	s := must(store.Open(b.Context(), path, store.Options{}))
	defer func() { _ = s.Close() }()
	must(s.Precompute(b.Context(), upTo(500), upTo(500)))
	plain := must(sql.Open("sqlite", path))
	defer func() { _ = plain.Close() }()
	query := must(plain.PrepareContext(b.Context(), "SELECT winner FROM josephus WHERE n = ? AND k = ?"))
	defer func() { _ = query.Close() }()

	const asked = 5000
	r := rand.New(rand.NewPCG(1, 1))
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for side, isHit := range []func(n, k int64) bool{
			func(n, k int64) bool { return must(s.Josephus(b.Context(), n, k)).Cached },
			func(n, k int64) bool { return query.QueryRow(n, k).Scan(&n) == nil }, //nolint:noctx // A context would slow the peer.
		} {
			start := time.Now()
			for range asked {
				if !isHit(1+r.Int64N(500), 1+r.Int64N(500)) {
					b.Fatal("a miss")
				}
			}
			best[side] = min(best[side], time.Since(start))
		}
	}
	b.ReportMetric(float64(best[0]/asked), "ns/op")
	b.ReportMetric(float64(best[0])/float64(best[1]), "of-peer")
}

// BenchmarkManyHits reads a million stored circles through each bulk method. Its
// peer is one SQL query that scans the same rows.
func BenchmarkManyHits(b *testing.B) {
	side := int64(1000)
	if testing.Short() {
		side = 100
	}
	ctx, path := b.Context(), filepath.Join(b.TempDir(), "cache.db")
	s := must(store.Open(ctx, path, store.Options{}))
	defer func() { _ = s.Close() }()
	must(s.Precompute(ctx, upTo(side), upTo(side)))
	plain := must(sql.Open("sqlite", path))
	defer func() { _ = plain.Close() }()

	var circles []solve.Circle
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(int(side * side)) {
		circles = append(circles, solve.Circle{N: 1 + int64(i)/side, K: 1 + int64(i)%side})
	}
	peer := func(b *testing.B) (count int) {
		rows, err := plain.Query("SELECT n, k, winner FROM josephus") //nolint:noctx // A context would slow the peer.
		check(b, err)
		defer func() { _ = rows.Close() }()
		for n, k, winner := int64(0), int64(0), int64(0); rows.Next() && rows.Scan(&n, &k, &winner) == nil; {
			count++
		}
		check(b, rows.Err())
		return count
	}
	for name, ours := range map[string]func() int{
		"JosephusBatch":       func() int { return len(must(s.JosephusBatch(ctx, circles))) },
		"LookUpJosephusBatch": func() int { return len(must(s.LookUpJosephusBatch(ctx, circles))) },
		"JosephusRange": func() (count int) {
			for _, err := range s.JosephusRange(ctx, upTo(side), upTo(side)) {
				count += must(1, err)
			}
			return count
		},
	} {
		b.Run(name, func(b *testing.B) {
			best := [2]time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i, read := range []func() int{ours, func() int { return peer(b) }} {
					start := time.Now()
					if got := read(); got != len(circles) {
						b.Fatalf("read %d rows, want %d", got, len(circles))
					}
					best[i] = min(best[i], time.Since(start))
				}
			}
			b.ReportMetric(float64(best[0]), "ns/op")
			b.ReportMetric(float64(best[0])/float64(best[1]), "of-peer")
		})
	}
}
