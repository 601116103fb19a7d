//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// A runner does something once, and returns its time and what it printed.
type runner interface {
	run(b *testing.B) (time.Duration, []byte)
}

// A job is a command line that runs in the benchmark's folder.
type job []string

// run returns the time of the whole process, and what it printed.
func (j job) run(b *testing.B) (time.Duration, []byte) {
	b.Helper()
	out := must(os.Create("out"))
	defer func() { _ = out.Close() }()
	ctx, cancel := context.WithTimeout(b.Context(), timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, j[0], j[1:]...)
	cmd.Stdout = out
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%v: %v", j, err)
	}
	return time.Since(start), bytes.ReplaceAll(must(os.ReadFile("out")), []byte("\r"), nil)
}

// with returns the job with more arguments.
func (j job) with(args ...string) job { return slices.Concat(j, args) }

// A conversation asks a running job for a thousand winners, and waits for each.
type conversation struct {
	with    job
	wording string
}

// run returns the time of one question and its reply.
func (c conversation) run(b *testing.B) (_ time.Duration, replies []byte) {
	b.Helper()
	const questions = 1000
	ctx, cancel := context.WithTimeout(b.Context(), timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, c.with[0], c.with[1:]...)
	in, out := must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))
	check(b, cmd.Start())
	ask := func(i int) {
		must(fmt.Fprintf(in, c.wording+"\n", i%500+1, i*7%500+1))
		replies = append(replies, must(out.ReadBytes('\n'))...)
	}
	ask(0)
	start := time.Now()
	for i := range questions {
		ask(i)
	}
	took := time.Since(start)
	check(b, errors.Join(in.Close(), cmd.Wait()))
	return took / questions, replies
}

// A jobOnCopy is a job that starts from a copy of some database. Copying is not timed.
type jobOnCopy struct {
	job
	from, to string
}

func (j jobOnCopy) run(b *testing.B) (time.Duration, []byte) {
	b.Helper()
	check(b, os.WriteFile(j.to, must(os.ReadFile(j.from)), 0o644))
	return j.job.run(b)
}

// race reports the best time of ours as a ratio to the best of its peer. They take
// turns, and must print the same. Each round starts without the files new*.
func race(b *testing.B, name string, ours, peer runner) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		var mine, theirs []time.Duration
		for b.Loop() {
			for _, path := range must(filepath.Glob("new*")) {
				check(b, os.Remove(path))
			}
			time1, got := ours.run(b)
			time2, want := peer.run(b)
			if !bytes.Equal(got, want) {
				b.Fatalf("%v prints %.50q, but %v prints %.50q", ours, got, peer, want)
			}
			mine, theirs = append(mine, time1), append(theirs, time2)
		}
		b.ReportMetric(float64(slices.Min(mine)), "ns/op")
		b.ReportMetric(float64(slices.Min(mine))/float64(slices.Min(theirs)), "of-peer")
	})
}

// setUp builds the program as it is released, and moves to a new folder with it.
func setUp(b *testing.B) {
	b.Helper()
	folder := b.TempDir()
	b.Setenv("CGO_ENABLED", "0")
	b.Setenv("WINNERS_DB", "full.db")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-tags", "urfave_cli_no_docs", "-o", folder, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	b.Chdir(folder)
	winners("precompute").run(b)
}

func winners(args ...string) job { return append(job{"./winners"}, args...) }

// writeRows writes a file of random rows, each of width numbers from 1 to most.
func writeRows(b *testing.B, name string, rows, width, most int) {
	b.Helper()
	if testing.Short() { // That only shows that the benchmarks run, and that their outputs agree.
		rows /= 5
	}
	r := rand.New(rand.NewPCG(1, 1))
	var text []byte
	for range rows {
		for range width {
			text = fmt.Appendf(text, "%d,", 1+r.IntN(most))
		}
		text[len(text)-1] = '\n'
	}
	check(b, os.WriteFile(name, text, 0o644))
}

// writeWithIDs writes the circles of another file under a header, each after an id.
func writeWithIDs(b *testing.B, name, circles string) {
	b.Helper()
	text := []byte("id,n,k\n")
	for i, line := range bytes.Fields(must(os.ReadFile(circles))) {
		text = fmt.Appendf(text, "case-%d,%s\n", i, line)
	}
	check(b, os.WriteFile(name, text, 0o644))
}

func BenchmarkAgainstSQLite(b *testing.B) {
	needs(b, "sqlite3")
	setUp(b)
	winners("precompute", "--max", "2000", "--db", "large.db").run(b)
	winners("precompute", "--max", "1000", "--db", "million.db").run(b)
	writeRows(b, "million.csv", 1e6, 2, 500)
	writeRows(b, "scattered.csv", 1e4, 2, 2000)
	writeRows(b, "spread.csv", 1e6, 2, 2000)
	writeRows(b, "arrays.csv", 1e5, 20, 1e4)
	winners("batch", "predict", "arrays.csv", "--db", "arrays.db").run(b)
	writeWithIDs(b, "ids.csv", "million.csv")
	winners("precompute", "-n", "1..1000", "-k", "1..500", "--db", "a.db").run(b)
	winners("precompute", "-n", "1..1000", "-k", "501..1000", "--db", "b.db").run(b)
	joinColumns := func(db, questions, columns string) job {
		return job{
			"sqlite3", "-csv", db, "PRAGMA temp_store = memory; PRAGMA cache_size = -65536; CREATE TEMP TABLE q(" + columns + ")",
			".import --csv --schema temp " + questions + " q", "SELECT q.*, winner FROM q CROSS JOIN josephus USING (n, k)",
		}
	}
	join := func(db, questions string) job { return joinColumns(db, questions, "n INT, k INT") }
	onNewTable := func(script string) job {
		return job{"sqlite3", "new-peer.db", ".output /dev/null", `
			PRAGMA journal_mode = wal; PRAGMA synchronous = normal;
			CREATE TABLE IF NOT EXISTS josephus(n INT, k INT, winner INT, PRIMARY KEY (n, k)) STRICT, WITHOUT ROWID;` + script}
	}
	recursive := func(most int) job {
		return onNewTable(fmt.Sprintf(`
			WITH RECURSIVE game(n, k, winner) AS (
				SELECT 1, value, 1 FROM generate_series(1, %d) UNION ALL
				SELECT n + 1, k, (winner + k - 1) %% (n + 1) + 1 FROM game WHERE n < %[1]d)
			INSERT OR IGNORE INTO josephus SELECT * FROM game`, most))
	}
	onNewTable("ATTACH 'a.db' AS a; INSERT INTO josephus SELECT n, k, winner FROM a.josephus").run(b)
	check(b, os.Rename("new-peer.db", "a-peer.db"))

	race(b, "precompute", winners("precompute", "--db", "new.db"), recursive(500))
	race(b, "precompute-1M", winners("precompute", "--max", "1000", "--db", "new.db"), recursive(1000))
	if !testing.Short() {
		race(b, "precompute-4M", winners("precompute", "--max", "2000", "--db", "new.db"), recursive(2000))
	}
	race(b, "grow", jobOnCopy{winners("precompute", "--max", "1500", "--db", "new.db"), "a.db", "new.db"},
		jobOnCopy{recursive(1500), "a-peer.db", "new-peer.db"})
	race(b, "merge-into-empty", winners("merge", "million.db", "--db", "new.db"), recursive(1000))
	race(b, "merge-shards", winners("merge", "a.db", "b.db", "--db", "new.db"), onNewTable(`
		ATTACH 'a.db' AS a; ATTACH 'b.db' AS b;
		INSERT OR IGNORE INTO josephus SELECT n, k, winner FROM a.josephus;
		SELECT count(*) FROM josephus ours JOIN b.josephus theirs USING (n, k) WHERE ours.winner <> theirs.winner;
		INSERT OR IGNORE INTO josephus SELECT n, k, winner FROM b.josephus`))
	race(b, "ask-and-wait", conversation{winners("batch", "josephus", "--lines", "--format", "text"), "%d %d"},
		conversation{job{"sqlite3", "full.db"}, "SELECT winner FROM josephus WHERE n = %d AND k = %d;"})
	race(b, "look-up", winners("josephus", "41", "3"), job{"sqlite3", "full.db", "SELECT winner FROM josephus WHERE n = 41 AND k = 3"})
	race(b, "export", winners("export", "josephus"), job{"sqlite3", "-csv", "-header", "full.db", "SELECT n, k, winner FROM josephus ORDER BY n, k"})
	race(b, "1M-hits", winners("batch", "josephus", "million.csv", "--no-header"), join("full.db", "million.csv"))
	race(b, "1M-cold", winners("batch", "josephus", "million.csv", "--no-header", "--db", "new.db"), join("full.db", "million.csv"))
	race(b, "1M-no-cache", winners("batch", "josephus", "million.csv", "--no-header", "--no-cache"), join("full.db", "million.csv"))
	race(b, "1M-kept", winners("batch", "josephus", "ids.csv", "--keep", "--no-header"), joinColumns("full.db", "--skip 1 ids.csv", "id TEXT, n INT, k INT"))
	square := winners("josephus", "1..1000", "1..1000")
	scan := job{"sqlite3", "million.db", "SELECT winner FROM josephus WHERE n <= 1000 AND k <= 1000 ORDER BY n, k"}
	race(b, "range", square.with("--db", "million.db"), scan)
	race(b, "range-cached-only", square.with("--db", "million.db", "--cached-only"), scan)
	race(b, "range-cold", square.with("--db", "new.db"), scan)
	race(b, "range-no-cache", square.with("--no-cache"), scan)
	race(b, "merge-again", jobOnCopy{winners("merge", "million.db", "--db", "new.db"), "million.db", "new.db"},
		jobOnCopy{job{"sqlite3", "new-peer.db", ".output /dev/null", `
			ATTACH 'million.db' AS a;
			SELECT count(*) FROM main.josephus ours JOIN a.josephus theirs USING (n, k) WHERE ours.winner <> theirs.winner;
			INSERT OR IGNORE INTO main.josephus SELECT * FROM a.josephus`}, "million.db", "new-peer.db"})
	const everyCircle = "SELECT n, k, winner FROM josephus ORDER BY n, k"
	race(b, "export-1M", winners("export", "josephus", "--db", "million.db"), job{"sqlite3", "-csv", "-header", "million.db", everyCircle})
	race(b, "export-1M-gzip", winners("export", "josephus", "--db", "million.db", "-o", "new.csv.gz"),
		job{"sh", "-c", "sqlite3 -csv -header million.db '" + everyCircle + "' | gzip -1 > new-peer.csv.gz"})
	race(b, "export-100k-arrays", winners("export", "predict", "--no-header", "--db", "arrays.db"), job{"sqlite3", "-csv", "arrays.db", `
		SELECT lower(hex(hash)), length, scores, iif(first_total >= second_total, 'true', 'false'),
			first_total, second_total, first_total - second_total
		FROM predict ORDER BY hash`})
	race(b, "1M-of-4M", winners("batch", "josephus", "spread.csv", "--no-header", "--db", "large.db"), join("large.db", "spread.csv"))
	race(b, "10k-of-4M", winners("batch", "josephus", "scattered.csv", "--no-header", "--db", "large.db"), join("large.db", "scattered.csv"))
}

// BenchmarkAgainstSolving shows when the cache pays: its peer is --no-cache.
func BenchmarkAgainstSolving(b *testing.B) {
	setUp(b)
	writeRows(b, "million.csv", 1e6, 2, 500)
	writeRows(b, "arrays.csv", 1e5, 20, 1e4)
	writeCircles := func(name, n string, firstK, count int) {
		var text []byte
		for i := range count {
			text = fmt.Appendf(text, "%s %d\n", n, firstK+i)
		}
		check(b, os.WriteFile(name, text, 0o644))
	}
	writeCircles("k=1e3.txt", "1e18", 1000, 2001)
	writeCircles("n=1e4.txt", "1e4", 1000, 20_000)
	writeCircles("n=1e3.txt", "1e3", 1000, 20_000)
	for _, c := range []struct {
		name string
		ask  job
	}{
		{"1M-small-circles", winners("batch", "josephus", "million.csv")},
		{"range-of-1M", winners("josephus", "1..1000", "1..1000", "--db", "range.db")},
		{"100k-arrays", winners("batch", "predict", "arrays.csv")},
		{"20k-circles,n=1e3", winners("batch", "josephus", "n=1e3.txt")},
		{"20k-circles,n=1e4", winners("batch", "josephus", "n=1e4.txt")},
		{"2k-circles,n=1e18", winners("batch", "josephus", "k=1e3.txt")},
		{"n=1e18,k=1e3", winners("josephus", "1e18", "1e3")},
		{"n=1e18,k=1e5", winners("josephus", "1e18", "1e5")},
		{"n=1e18,k=1e7", winners("josephus", "1e18", "1e7")},
	} {
		c.ask.run(b)
		race(b, c.name, c.ask, c.ask.with("--no-cache"))
	}
}

// BenchmarkAgainstPrecomputing shows what upkeep costs: its peer fills a new cache.
func BenchmarkAgainstPrecomputing(b *testing.B) {
	setUp(b)
	afresh := func(n, k string) job { return winners("precompute", "-n", n, "-k", k, "--db", "new-peer.db") }
	merged := func(name, n, firstHalf, secondHalf string) job {
		winners("precompute", "-n", n, "-k", firstHalf, "--db", name+"1.db").run(b)
		winners("precompute", "-n", n, "-k", secondHalf, "--db", name+"2.db").run(b)
		return winners("merge", name+"1.db", name+"2.db", "--db", "new.db")
	}
	race(b, "again", winners("precompute"), afresh("1..500", "1..500"))
	race(b, "merge-cheap", merged("cheap", "1..1000", "1..500", "501..1000"), afresh("1..1000", "1..1000"))
	race(b, "merge-costly", merged("costly", "1e18", "1..2000", "2001..4000"), afresh("1e18", "1..4000"))
}

// BenchmarkAgainstAnswering shows what checking claims costs: its peer only answers.
func BenchmarkAgainstAnswering(b *testing.B) {
	setUp(b)
	writeRows(b, "million.csv", 1e6, 2, 500)
	winners("batch", "josephus", "million.csv", "--format", "text", "-o", "claims.txt").run(b)
	answer := winners("batch", "josephus", "million.csv", "-o", os.DevNull)
	race(b, "1M-claims", answer.with("--expect", "@claims.txt"), answer)
}
