package main

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this test binary on the PATH as winners, so that every test here
// runs the program as a real process.
func TestMain(m *testing.M) {
	for _, number := range []os.Signal{syscall.SIGINT, syscall.SIGHUP} {
		if signal.Ignored(number) && filepath.Base(os.Args[0]) != "winners" {
			signal.Notify(make(chan os.Signal, 1), number) // Or else every run would ignore it too.
		}
	}
	testscript.Main(m, map[string]func(){"winners": main})
}

// seal gives every circle its checksum, by the formula in the manual.
const seal = `UPDATE josephus SET answer_checksum = (n % 8388593 * 5184443 + k % 8388593 * 3474679 + winner % 8388593 * 6140887 + 1980281) % 8388593`

// The race detector makes a process sleep for a second before it exits.
const noRaceSleep = "atexit_sleep_ms=0"

func hasRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("WINNERS_DB", filepath.Join(env.WorkDir, "cache.db"))
			env.Setenv("GORACE", noRaceSleep)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N COMMAND... runs a command that must exit with status N. A panic
			// exits with status 2 as well, so it must also have said why.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(statusOf(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("the exit status is %s, want %s", got, args[0])
				}
				if said := ts.ReadFile("stderr"); !strings.Contains(said, "winners: ") || strings.Contains(said, "goroutine ") {
					ts.Fatalf("it crashed, or gave no message")
				}
			},
		},
	})
}

// statusOf returns an exit status as a shell reports it.
func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			return 128 + int(status.Signal())
		}
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}
