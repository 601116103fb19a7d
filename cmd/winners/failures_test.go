//go:build unix

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"
)

func TestManyFirstRunsAtOnce(t *testing.T) {
	h := newHome(t)
	var group sync.WaitGroup
	for n := 1; n <= 32; n++ {
		group.Go(func() { h.want(fmt.Sprintf("winners josephus %d 1 --db new/cache.db", n), 0, fmt.Sprintln(n), "") })
	}
	group.Wait()
	h.want("winners stats --columns josephus_rows --db new/cache.db", 0, "32\n", "")
}

func TestLongPrecomputeDoesNotBlockOtherWriters(t *testing.T) {
	h := newHome(t)
	fill, _, _ := h.start("precompute -n 1..1e6 -k 2..101")
	h.until(func() bool { return h.rows() > 0 })
	const ask = "winners josephus 7 1 --columns cached"
	if hasRaceDetector() { // One commit can then outlast a question's wait.
		h.until(func() bool { return string(must(h.command(ask).Output())) == "true\n" })
	} else {
		h.want(ask, 0, "false\n", "")
		h.want(ask, 0, "true\n", "")
	}
	check(t, fill.Process.Signal(syscall.SIGINT))
	if got := statusOf(fill.Wait()); got != 130 || h.rows() < 2 {
		t.Errorf("the fill ended with status %d, and left %d rows", got, h.rows())
	}
}

func TestAnInterruptedPrecomputeSaysHowToFinish(t *testing.T) {
	h := newHome(t)
	fill, _, _ := h.start("precompute -n 1..1e6 -k 2..101 2> said")
	h.until(func() bool { return h.rows() > 0 })
	check(t, fill.Process.Signal(syscall.SIGINT))
	if got := statusOf(fill.Wait()); got != 130 {
		t.Errorf("precompute ended with status %d", got)
	}
	if hasRaceDetector() { // Stopping can then take longer than the time that a signal allows.
		return
	}
	h.want("cat said", 0, "winners: interrupted; the rows stored so far were kept; run the same command again to finish\n", "")
}

// isWriting reports whether some process holds the cache's write lock.
func isWriting(db *sqlx.DB) bool {
	_, err := db.Exec("BEGIN IMMEDIATE; ROLLBACK")
	return err != nil && strings.Contains(err.Error(), "SQLITE_BUSY")
}

func TestKillsDuringAWriteLoseNothingThatWasStored(t *testing.T) {
	h := newHome(t)
	h.want("winners josephus 1 1", 0, "1\n", "")
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 3 {
		before := h.rows()
		fill, _, _ := h.start(fmt.Sprintf("precompute -n 1..1e8 -k %d", round+2))
		h.until(func() bool { return h.rows() > before })
		stored, probe := h.rows(), sqlx.MustOpen("sqlite", filepath.Join(h.folder, "cache.db"))
		h.until(func() bool { // Frozen, it cannot leave the transaction in which it is seen.
			check(t, fill.Process.Signal(syscall.SIGCONT))
			time.Sleep(time.Duration(r.IntN(5000)) * time.Microsecond)
			check(t, fill.Process.Signal(syscall.SIGSTOP))
			time.Sleep(5 * time.Millisecond)
			return isWriting(probe)
		})
		check(t, probe.Close())
		check(t, fill.Process.Kill())
		if got := statusOf(fill.Wait()); got != 128+int(syscall.SIGKILL) || h.rows() < stored {
			t.Errorf("the fill ended with status %d, and %d rows became %d", got, stored, h.rows())
		}
	}
	h.want("winners verify", 0, "", " 0 wrong")
}

func TestAnInterruptEndsEveryKindOfWait(t *testing.T) {
	h := newHome(t)
	interrupt := func(cmd *exec.Cmd, signal syscall.Signal) {
		check(t, cmd.Process.Signal(signal))
		if got := statusOf(cmd.Wait()); got != 128+int(signal) || cmd.ProcessState.Exited() {
			t.Errorf("%v did not die of %v: %v", cmd.Args, signal, cmd.ProcessState)
		}
	}

	waiting, in, out := h.start("batch josephus --format text")
	for _, c := range [][2]string{{"5 2\n", "3\n"}, {"41 3\n", "31\n"}} {
		if must(io.WriteString(in, c[0])); must(out.ReadString('\n')) != c[1] {
			t.Errorf("%q was not answered with %q", c[0], c[1])
		}
	}
	interrupt(waiting, syscall.SIGINT)

	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		solving, _, _ := h.start("josephus 1e18 1e18 --no-limit -o answer.txt")
		h.until(func() bool { return strings.Contains(h.files(), ".tmp") })
		interrupt(solving, signal)
	}

	writing, _, out := h.start("order 1e7 3") // Nobody reads on, so it fills the pipe.
	must(out.ReadString('\n'))
	interrupt(writing, syscall.SIGINT)

	if h.rows() != 2 || h.files() != "cache.db" {
		t.Errorf("%d rows are left, and the files %s", h.rows(), h.files())
	}
}

func TestASignalThatWasIgnoredStaysIgnored(t *testing.T) {
	h := newHome(t)
	h.program = `sh -c 'trap "" HUP INT; exec winners "$@"' sh`
	run := h.talk("batch josephus --format text")
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT} {
		run.ask("5 2", "3")
		check(t, run.cmd.Process.Signal(signal))
		time.Sleep(50 * time.Millisecond)
	}
	run.ask("41 3", "31")
}

func TestAFullDisk(t *testing.T) {
	h := newHome(t)
	h.want("winners precompute --max 150 -q; echo older > table.csv", 0, "", "")
	const small = "ulimit -f 100; " // Blocks of 512 bytes or 1 KiB, by the shell.
	h.want(small+"winners export josephus -o table.csv", 1, "", "cannot write table.csv")
	h.want(small+"winners precompute --max 250", 1, "", "cache.db: disk is full")
	h.want(small+"seq 1000 29999 | sed 's/$/ 1/' | winners batch josephus -q --format text | tail -n 1", 0, "29999\n", "answer not stored")
	h.want("cat table.csv && winners verify -q", 0, "older\n", "")
	// With no room even for the side files, the cache still serves hits.
	h.want("ulimit -f 0; winners josephus 5 2 --columns winner,cached", 0, "3 true\n", "")
	if strings.Contains(h.files(), ".tmp") {
		t.Errorf("a draft is left among %s", h.files())
	}
}

func TestStandardOutputThatFails(t *testing.T) {
	h := newHome(t)
	h.want("(winners order 1e6 2; echo $? > status) | head -n 1; cat status", 0, "2\n0\n", "")
	h.want("echo kept > log; winners josephus 5 2 -o /dev/stdout >> log; cat log", 0, "kept\n3\n", "")
	if _, err := os.Stat("/dev/full"); err == nil {
		for _, args := range []string{"josephus 5 2", "order 1e5 2", "predict 1 --explain", "--help", "completion bash"} {
			h.want("winners "+args+" > /dev/full", 1, "", "no space left")
		}
	}
}

func TestAReadOnlyCache(t *testing.T) {
	for name, modes := range map[string]string{"file": "chmod 777 .; chmod 444 cache.db", "folder": "chmod 666 cache.db; chmod 555 ."} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.want("winners precompute --max 9 -q; cp $(command -v winners) .; "+modes, 0, "", "")
			h = h.unprivileged()
			h.want("./winners josephus 5 2 --columns winner,cached", 0, "3 true\n", "")
			h.want("./winners josephus 41 3", 0, "31\n", "cache.db: database is read-only")
			h.want("./winners verify", 0, "", "81 rows checked")
			h.want("./winners precompute --max 9", 1, "", "cache.db: database is read-only")
			if got := h.files(); got != "cache.db winners" {
				t.Errorf("the files are %s", got)
			}
		})
	}
}

func TestAWrongRowFailsVerifyAndMerge(t *testing.T) {
	h := newHome(t)
	h.want("winners precompute --max 9 -q; winners josephus 5 2 --db other.db", 0, "3\n", "")
	db := sqlx.MustOpen("sqlite", filepath.Join(h.folder, "cache.db"))
	db.MustExec("UPDATE josephus SET winner = 4 WHERE n = 5 AND k = 2;" + seal)
	check(t, db.Close())
	h.want("winners verify", 1, "", "n=5 k=2: has winner 4")
	h.want("winners merge cache.db --db other.db", 1, "", "n=5 k=2 has winner 4 in this file")
	h.want("winners verify --fix", 0, "", "1 wrong row fixed")
	h.want("winners merge cache.db --db other.db", 0, "", "80 new rows")
}

func TestABatchOfSeveralChunksKeepsEveryRowInItsPlace(t *testing.T) {
	h := newHome(t)
	// Bad rows weigh most, so they fill a chunk soonest.
	h.want(`seq 140000 | sed 's/[13579]$/& 1/' > rows; seq 140000 | sed 's/.*[02468]$//' > want
		winners batch josephus rows --format text 2> said | cmp - want && grep -c rows: said`, 0, "70000\n", "")
}

func TestReadOnlyUserSeesOwnersWrites(t *testing.T) {
	h := newHome(t)
	if os.Geteuid() != 0 {
		t.Skip("needs a second user")
	}
	h.want("winners precompute --max 9 -q; chmod 755 .; mkdir bin; cp $(command -v winners) bin", 0, "", "")
	other := h.unprivileged()
	other.program = "bin/winners"
	reader := other.talk("batch josephus --format text --columns cached")
	reader.ask("5 2", "true")
	h.want("winners josephus 41 3", 0, "31\n", "")
	reader.ask("41 3", "true")
	h.talk("batch josephus --format text").ask("99 1", "99") // This row stays in the -wal file.
	reader.ask("99 1", "true")
}

func TestUncommittedRowsAreNeverReturned(t *testing.T) {
	h := newHome(t)
	h.want("winners precompute --max 200 -q; cp $(command -v winners) .", 0, "", "")
	db := sqlx.MustOpen("sqlite", filepath.Join(h.folder, "cache.db"))
	db.MustExec("PRAGMA journal_mode = delete; PRAGMA cache_size = 1; BEGIN; UPDATE josephus SET winner = 1")
	h.want("cp cache.db copy.db; cp cache.db-journal copy.db-journal; chmod 444 copy.db*; chmod 555 .", 0, "", "")
	h.unprivileged().want("./winners josephus 5 2 --db copy.db", 0, "3\n", "unfinished write")
	_ = db.Close() // It may be unable to remove its journal now.
}

func TestTheLimitOnWorkAppliesOnlyToMisses(t *testing.T) {
	h := newHome(t)
	h.want("winners josephus 5 2", 0, "3\n", "")
	db := sqlx.MustOpen("sqlite", filepath.Join(h.folder, "cache.db"))
	db.MustExec("INSERT INTO josephus VALUES (1e18, 1e18, 7, 0), (1e18, 1000000000000000001, 8, 0);" + seal)
	check(t, db.Close())
	h.want("winners josephus 1e18 1e18", 0, "7\n", "")
	h.want("winners josephus 1e18 1e18..1e18+1", 0, "7\n8\n", "")
	h.want(`printf '1e18 1e18\n1e18 1e17\n' | winners batch josephus --format text`, 3, "7\n\n", "stdin:2: too many computation steps")
	for _, args := range []string{"1e18 1e18 --no-cache", "1e18 1e18..1e18+2", "1e18 1e18-1..1e18", "1e18-1..1e18 1e18"} {
		h.want("winners josephus "+args, 2, "", "--no-limit")
	}
}

func TestOpenPipeIsAnsweredUntilInputIsAmbiguous(t *testing.T) {
	cmd, in, out := newHome(t).start("batch predict --no-cache --format text --columns length")
	must(io.WriteString(in, "0 1 2\n\n"))
	if got := must(out.ReadString('\n')); got != "3\n" {
		t.Errorf("the first row gets %q", got)
	}
	must(io.WriteString(in, "8 5 3\n"))
	if rest := must(io.ReadAll(out)); len(rest) > 0 || cmd.Wait() == nil || cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("the second gets %q, and %v", rest, cmd.ProcessState)
	}
}

func TestTheWarningSaysWhetherACorruptRowWasRepaired(t *testing.T) {
	h := newHome(t)
	h.want("winners josephus 5 2", 0, "3\n", "")
	db := sqlx.MustOpen("sqlite", filepath.Join(h.folder, "cache.db"))
	db.MustExec("UPDATE josephus SET winner = 4")
	check(t, db.Close())
	h.want("winners josephus 5 2 --read-only", 0, "3\n", "the row was ignored; ")
	h.want("winners josephus 5 2", 0, "3\n", "the row was solved again and repaired\n")
	h.want("winners josephus 5 2 --cached-only", 0, "3\n", "")
}
