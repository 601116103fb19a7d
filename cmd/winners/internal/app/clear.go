package app

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/store"
)

var yesFlag = cmdline.NewSwitch("yes", "do not ask", "y")

func clearCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "clear",
		Arguments: "josephus|predict|all [--yes]",
		Summary:   "empty tables, and give their space back",
		Help: `On a terminal it asks first; elsewhere it needs --yes.

Examples:
  winners clear predict
  winners clear all --yes`,
		SubjectName: "the table",
		Subjects:    []string{"josephus", "predict", "all"},
		Flags:       flags{yesFlag},
		Refuses:     flags{noCacheFlag, readOnlyFlag},
		Read:        readClear,
	}
}

type clearOptions struct {
	env
	tables []store.Table
	what   string
	asks   bool
}

func readClear(l *cmdline.Line) cmdline.Job {
	o := clearOptions{readEnv(l), []store.Table{store.Table(l.Subject)}, "every " + l.Subject + " row", !l.Has(yesFlag)}
	l.Want()
	if l.Subject == "all" {
		o.tables, o.what = []store.Table{store.JosephusTable, store.PredictTable}, "every row"
	}
	l.Fail(o.cache.noPath)
	if o.asks && !console.IsTerminal(os.Stdin) {
		l.Refusef("clear deletes rows, and there is no terminal to ask on; add --yes to go ahead")
	}
	return o.run
}

func (o clearOptions) run(ctx context.Context) error {
	if o.lacksCache() {
		return nil
	}
	what := o.what + " in " + o.cache.path
	if o.asks && !confirm(ctx, "Delete "+what+"?") {
		return errors.New("nothing was deleted")
	}
	start := time.Now()
	err := o.withCache(ctx, toWrite, "clearing", func(s *store.Store, _ *console.Progress) error { return s.Clear(ctx, o.tables...) })
	if err == nil {
		o.Summarize(start, "deleted "+what)
	}
	return err
}

// confirm reports whether the user answers yes.
func confirm(ctx context.Context, question string) bool {
	fmt.Fprintf(os.Stderr, "%s [y/N] ", output.Printable(question))
	reply, err := files.Await(ctx, func() (string, error) { return bufio.NewReader(os.Stdin).ReadString('\n') })
	if err != nil {
		fmt.Fprintln(os.Stderr)
	}
	reply = strings.ToLower(strings.TrimSpace(reply))
	return reply == "y" || reply == "yes"
}
