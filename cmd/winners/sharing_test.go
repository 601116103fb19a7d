//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestANewCacheFollowsTheUmask(t *testing.T) {
	newHome(t).want("umask 002; winners josephus 5 2; ls -l cache.db | cut -c 1-10", 0, "3\n-rw-rw-r--\n", "")
}

func TestNoTemporaryDirectoryIsNeeded(t *testing.T) {
	h := newHome(t)
	if h.command("cp $(command -v winners) . && chroot . /winners --version").Run() != nil {
		t.Skip("needs root, and a program with no shared libraries")
	}
	const confined = `chroot --userspec=65534:65534 . /winners -q --db "/it's/cache.db" `
	h.want(`chmod 755 .; mkdir -m 777 "it's"; `+confined+"precompute --max 1000", 0, "", "")
	h.want(`seq 2000 | sed "s/$/ $(seq -s ' ' 100 130)/" | `+confined+"batch predict --layout plain > /dev/null", 0, "", "")
	h.want(confined+"stats --columns predict_rows; "+confined+"clear predict --yes", 0, "2000\n", "")
}

// withGuest returns a home with a full cache in a folder that anyone may write, and the same as
// seen by a user who can only read the cache.
func withGuest(t *testing.T) (owner, guest home) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("needs a second user")
	}
	owner = newHome(t)
	owner.want("winners precompute -q --max 200; chmod 1777 .; cp $(command -v winners) .", 0, "", "")
	guest = owner.unprivileged()
	guest.program = "./winners"
	return owner, guest
}

func TestReaderLeavesNoWALOrSHMFiles(t *testing.T) {
	owner, guest := withGuest(t)
	var group sync.WaitGroup
	group.Go(func() {
		owner.want("for n in $(seq 1000 1040); do winners josephus $n 1; done | wc -l | tr -d ' '", 0, "41\n", "")
	})
	guest.want("for n in $(seq 40); do ./winners josephus 41 3 --columns cached; done | uniq", 0, "true\n", "")
	group.Wait()

	owner.talk("batch josephus --format text").ask("999 1", "999") // This row stays in the -wal file.
	owner.want("cp cache.db copy.db; cp cache.db-wal copy.db-wal", 0, "", "")
	guest.want("./winners josephus 999 1 --columns cached --db copy.db; find . -user 65534", 0, "true\n", "")
}

func TestAReaderFinishesWhileTheOwnerStores(t *testing.T) {
	for name, store := range map[string]string{"a row": "josephus 1000 3 > /dev/null", "enough to rewrite the file": "clear predict --yes"} {
		t.Run(name, func(t *testing.T) {
			owner, guest := withGuest(t)
			const export = "export josephus -n 1..200 --no-header"
			want := string(must(owner.command("winners " + export).Output()))
			run, _, out := guest.start(export)
			got := must(out.ReadString('\n'))
			owner.want("winners -q "+store, 0, "", "")
			if got += string(must(io.ReadAll(out))); run.Wait() != nil || got != want {
				t.Errorf("got %d bytes of %d, and %v", len(got), len(want), run.ProcessState)
			}
		})
	}
}

func TestErrorNamesUnwritableWALAndSHMFiles(t *testing.T) {
	owner, guest := withGuest(t)
	owner.talk("batch josephus --format text").ask("999 1", "999")
	owner.want("chmod 666 cache.db", 0, "", "")
	guest.want("./winners josephus 998 1", 0, "998\n", "cache.db-wal and "+must(filepath.EvalSymlinks(owner.folder))+"/cache.db-shm")
}

func TestOutputToAnotherUsersFile(t *testing.T) {
	owner, guest := withGuest(t)
	for _, mode := range []string{"755", "1777", "777"} {
		owner.want("echo older > open; chmod 666 open; chmod "+mode+" .", 0, "", "")
		guest.want(`printf '5 2\n\0\0\0' | ./winners batch josephus --no-cache -o open 2> /dev/null; cat open`, 0, "older\n", "")
		guest.want("./winners order 1 1 -o open; cat open; find . -user 65534", 0, "1\n", "")
	}
	owner.want("chown 65534 open; winners order 1 1 -o open; find . -user 65534", 0, "./open\n", "")
}

func TestExportInterruptedByClearFails(t *testing.T) {
	for _, selectors := range []string{"", "-n 150.."} {
		t.Run(selectors, func(t *testing.T) {
			owner, guest := withGuest(t)
			run, _, out := guest.start("export josephus")
			must(out.ReadString('\n'))
			owner.want("winners -q clear josephus --yes "+selectors, 0, "", "")
			if rows := bytes.Count(must(io.ReadAll(out)), []byte("\n")); statusOf(run.Wait()) != 1 && rows != 200*200 {
				t.Errorf("got %d rows, and %v", rows, run.ProcessState)
			}
		})
	}
}

func TestTruncatedWALDoesNotBlockReaders(t *testing.T) {
	owner, guest := withGuest(t)
	writer := owner.talk("batch josephus --format text")
	writer.ask("999 1", "999")
	_, _ = writer.cmd.Process.Kill(), writer.cmd.Wait()
	for _, size := range []int64{5000, 40, 32, 9, 0} {
		check(t, os.Truncate(filepath.Join(owner.folder, "cache.db-wal"), size))
		guest.want("./winners josephus 41 3 --cached-only", 0, "31\n", "")
	}
}
