package store_test

import (
	"database/sql"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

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
