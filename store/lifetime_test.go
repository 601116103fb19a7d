package store_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

func until(t *testing.T, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting")
		}
	}
}

func TestManyGoroutinesShareFewConnections(t *testing.T) {
	if _, err := os.Stat("/proc/self/fd"); err != nil {
		t.Skip(err)
	}
	ctx, s := boundedContext(t), open(t, filled(t, 20), store.Options{LockWait: time.Hour})
	descriptors := func() int { return len(must(os.ReadDir("/proc/self/fd"))) }
	before := descriptors()
	var group sync.WaitGroup
	for i := range int64(2000) {
		group.Go(func() {
			for row, err := range s.JosephusRows(ctx, upTo(1), upTo(1)) { // It asks while it holds a connection.
				runtime.Gosched()
				if !must(s.Josephus(ctx, i%20+1, must(row, err).K)).Cached {
					t.Error("a hit was missed")
				}
				if i%100 == 0 && descriptors() > before+110 {
					t.Errorf("%d descriptors are open", descriptors()-before)
				}
			}
		})
	}
	group.Wait()
}

func TestLoopsOverRowsNestToAnyDepth(t *testing.T) {
	t.Parallel()
	s := open(t, filled(t, 1), store.Options{LockWait: time.Millisecond})
	var nest func(depth int) int
	nest = func(depth int) int {
		for _, err := range s.JosephusRows(t.Context(), solve.Range{}, solve.Range{}) {
			check(t, err)
			if depth < 40 {
				return nest(depth + 1)
			}
		}
		return depth
	}
	if got := nest(1); got != 40 {
		t.Errorf("got to depth %d", got)
	}
}

func TestCacheIsRetriedAfterError(t *testing.T) {
	t.Parallel()
	for name, corrupt := range map[string]func(t *testing.T, path string) (repair func() error){
		"a write lock": func(_ *testing.T, path string) func() error {
			other := sqlx.MustOpen("sqlite", path)
			other.MustExec("BEGIN IMMEDIATE")
			return other.Close
		},
		"a foreign file": func(t *testing.T, path string) func() error {
			write(t, path, []byte("n,k\n"))
			return func() error { return os.Remove(path) }
		},
		"damage": func(t *testing.T, path string) func() error {
			check(t, os.Truncate(path, pageSize+1))
			return func() error { return os.Remove(path) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path, warned := filled(t, 2), false
			repair := corrupt(t, path)
			s := open(t, path, store.Options{Lazy: true, LockWait: 10 * time.Millisecond, Warn: func(error) { warned = true }})
			if got := must(s.Josephus(t.Context(), 41, 3)); got.Winner != 31 || !warned {
				t.Errorf("got %+v; warned: %t", got, warned)
			}
			check(t, repair())
			until(t, func() bool { return must(s.Josephus(t.Context(), 41, 3)).Cached })
		})
	}
}

func TestTheFileMayBeRemovedOrReplacedBetweenCalls(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ wait, replace bool }{
		"removed at once": {}, "replaced at once": {replace: true}, "removed later": {wait: true}, "replaced later": {true, true},
	} {
		t.Run(name, func(t *testing.T) {
			if t.Parallel(); !c.wait && runtime.GOOS == "windows" {
				t.Skip("an open file cannot be removed")
			}
			ctx, path, next := t.Context(), newPath(t), filled(t, 80)
			s := open(t, path, store.Options{})
			must(s.Precompute(ctx, upTo(50), upTo(50)))
			until(t, func() bool { return !c.wait || errors.Is(errOf(os.Stat(path+"-wal")), fs.ErrNotExist) })
			want := int64(1)
			check(t, os.Remove(path))
			if c.replace {
				check(t, os.Rename(next, path))
				want += 80*80 + 1
			}
			must(s.Josephus(ctx, 999, 2))
			check(t, s.Close())
			if got := must(open(t, path, store.Options{}).Verify(ctx, store.VerifyOptions{})); got != (store.VerifyReport{Checked: want}) {
				t.Errorf("got %+v, want %d rows", got, want)
			}
		})
	}
}

// slowReader holds a snapshot of a file until it is closed.
func slowReader(path string) io.Closer {
	db := sqlx.MustOpen("sqlite", path)
	db.MustExec("BEGIN; SELECT count(*) FROM josephus")
	return db
}

func TestWALShrinksAfterSlowReader(t *testing.T) {
	t.Parallel()
	ctx, path := boundedContext(t), filled(t, 1)
	s := open(t, path, store.Options{})
	logBytes := func() int64 { return must(os.Stat(path + "-wal")).Size() }
	n := int64(1)
	ask := func() { n++; must(s.Josephus(ctx, n, 1)) }
	reader := slowReader(path)
	for ask(); logBytes() < 20<<20; {
		check(t, ctx.Err())
		ask()
	}
	check(t, reader.Close())
	for range 3 {
		ask()
	}
	if logBytes() > 16<<20 {
		t.Errorf("the log still takes %d bytes", logBytes())
	}
}

func TestRecoveredPanicDoesNotLeakConnection(t *testing.T) {
	t.Parallel()
	path := filled(t, 400) // Enough for the scan to be under way at the first row.
	s := open(t, path, store.Options{})
	must(s.Josephus(t.Context(), 5, 2))
	func() {
		defer func() { _ = recover() }()
		for _, err := range s.JosephusRows(t.Context(), solve.Range{}, solve.Range{}) {
			panic(fmt.Sprint("the caller's own, after the error ", err))
		}
	}()
	check(t, s.Close())
	if left := must(filepath.Glob(path + "-*")); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestClosedStoreReturnsErrClosed(t *testing.T) {
	t.Parallel()
	s := open(t, newPath(t), store.Options{})
	check(t, s.Close())
	if _, err := s.Stats(t.Context()); !errors.Is(err, store.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestAHitDoesNotWaitForAnotherCallsProgress(t *testing.T) {
	t.Parallel()
	ctx := boundedContext(t)
	entered, enter := context.WithCancel(ctx)
	released, release := context.WithCancel(ctx)
	defer release()
	s := open(t, filled(t, 5), store.Options{Progress: func(_, _ int64) {
		enter()
		<-released.Done()
	}})
	var group sync.WaitGroup
	group.Go(func() {
		if _, err := s.Josephus(ctx, 41, 3); err != nil {
			t.Error(err)
		}
	})
	<-entered.Done()
	if got := must(s.Josephus(ctx, 5, 2)); !got.Cached {
		t.Errorf("got %+v", got)
	}
	release()
	group.Wait()
}

func TestRemovingFileDuringBulkWriteIsAnError(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed")
	}
	source := filled(t, 9)
	for _, fill := range []func(*store.Store) (int64, error){
		func(s *store.Store) (int64, error) { return s.Precompute(t.Context(), upTo(9), upTo(9)) },
		func(s *store.Store) (int64, error) { return s.Merge(t.Context(), source) },
	} {
		path := newPath(t)
		_, err := fill(open(t, path, store.Options{Progress: func(_, _ int64) { _ = os.Remove(path) }}))
		if err == nil || !strings.Contains(err.Error(), path+": the file was removed") {
			t.Errorf("got %v", err)
		}
	}
}
