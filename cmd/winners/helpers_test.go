//go:build unix

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// check stops the test if err is not nil.
func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// timeLimit is generous, to allow for the race detector on a busy machine.
const timeLimit = 5 * time.Minute

// boundedContext returns a context that expires after timeLimit, which fails the test. A process
// that is started with this context is then killed, so reading from it cannot block forever.
func boundedContext(tb testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(tb.Context(), timeLimit)
	tb.Cleanup(func() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			tb.Errorf("the test did not finish within %v", timeLimit)
		}
		cancel()
	})
	return ctx
}

// A home is a folder with a cache of its own, in which shell commands run.
type home struct {
	*testing.T
	ctx     context.Context // Limits how long the commands may run.
	folder  string
	program string              // The one that start runs, if not that on the PATH.
	user    *syscall.Credential // Nil for the user who runs the tests.
}

func newHome(t *testing.T) home {
	t.Helper()
	t.Parallel()
	folder := must(os.MkdirTemp("", "winners")) // Unlike t.TempDir, another user can be let in.
	t.Cleanup(func() { _ = os.Chmod(folder, 0o755); _ = os.RemoveAll(folder) })
	return home{T: t, ctx: boundedContext(t), folder: folder}
}

func (h home) command(line string) *exec.Cmd {
	cmd := exec.CommandContext(h.ctx, "sh", "-c", line)
	cmd.WaitDelay = time.Minute // The children of a killed shell may keep its pipes open.
	cmd.Dir = h.folder
	cmd.Env = append(os.Environ(), "WINNERS_DB=cache.db", "GORACE="+noRaceSleep)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: h.user}
	return cmd
}

// Under -cover, a run by another user or on a full disk cannot write its counters, and says so.
var coverageFault = regexp.MustCompile(`(?m)^error: coverage .*\n+`)

// want runs a command, and checks its status, its output, and part of what it
// says; or, for "", that it says nothing.
func (h home) want(line string, status int, output, says string) {
	h.Helper()
	var stdout, stderr bytes.Buffer
	cmd := h.command(line)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	got := statusOf(cmd.Run())
	said := coverageFault.ReplaceAllString(stderr.String(), "")
	if got != status || stdout.String() != output || !strings.Contains(said, says) || says == "" && said != "" {
		h.Errorf("%s: got status %d and %.200q, saying %q; want %d and %q, saying %q", line, got, &stdout, said, status, output, says)
	}
}

func (h home) rows() int {
	return must(strconv.Atoi(strings.TrimSpace(string(must(h.command("winners stats --columns josephus_rows").Output())))))
}

// start starts winners, with its input held open.
func (h home) start(args string) (cmd *exec.Cmd, in io.Writer, out *bufio.Reader) {
	cmd = h.command("exec " + cmp.Or(h.program, "winners") + " " + args)
	in, out = must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))
	check(h.T, cmd.Start())
	return cmd, in, out
}

func (h home) until(condition func() bool) {
	h.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			h.Fatal("gave up waiting")
		}
	}
}

func (h home) files() string {
	return strings.Join(strings.Fields(string(must(h.command("ls -A").Output()))), " ")
}

// unprivileged returns the home as seen by a user whom modes can stop.
func (h home) unprivileged() home {
	if os.Geteuid() == 0 {
		h.user = &syscall.Credential{Uid: 65534, Gid: 65534}
	}
	return h
}

// A talk is a run that is kept open, and asked one line at a time.
type talk struct {
	home
	cmd *exec.Cmd
	in  io.Writer
	out *bufio.Reader
}

func (h home) talk(args string) talk {
	cmd, in, out := h.start(args)
	h.Cleanup(func() { _ = cmd.Wait() }) // The end of the test's context has killed it.
	return talk{h, cmd, in, out}
}

func (t talk) ask(line, want string) {
	t.Helper()
	defer time.AfterFunc(time.Minute, func() { _ = t.cmd.Process.Kill() }).Stop()
	must(io.WriteString(t.in, line+"\n"))
	if got, err := t.out.ReadString('\n'); got != want+"\n" {
		t.Fatalf("%q was answered with %q, %v; want %q", line, got, err, want)
	}
}
