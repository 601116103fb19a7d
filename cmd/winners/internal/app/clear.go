package app

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/store"
)

var clearChoices = []string{"josephus", "predict", "all"}

var yesFlag = newSwitch("yes", "do not ask", "y")

func clearCommand() command {
	return command{
		name:      "clear",
		arguments: "josephus|predict|all [--yes]",
		summary:   "empty tables, and give their space back",
		help: `On a terminal it asks first; elsewhere it needs --yes.

Examples:
  winners clear predict
  winners clear all --yes`,
		flags:      []flag{yesFlag},
		needsCache: true,
		run:        runClear,
	}
}

func runClear(c *call) error {
	if err := c.wantArgs("the table"); err != nil {
		return err
	}
	which, err := oneOf("the table", c.args[0], clearChoices)
	if err != nil {
		return err
	}
	tables, what := []store.Table{store.Table(which)}, "every "+which+" row"
	if which == "all" {
		tables, what = []store.Table{store.JosephusTable, store.PredictTable}, "every row"
	}
	path, err := c.jobPath()
	if err != nil {
		return err
	}
	what += " in " + path
	if !c.on(yesFlag) && !console.IsTerminal(os.Stdin) {
		return usagef("clear deletes rows, and there is no terminal to ask on; add --yes to go ahead")
	}
	if c.warnIfMissing() {
		return nil
	}
	if !c.on(yesFlag) {
		if err := c.confirm("Delete " + what + "?"); err != nil {
			return err
		}
	}

	start := time.Now()
	err = c.withCache(toWrite, "clearing", func(s *store.Store) error { return s.Clear(c.ctx, tables...) })
	if err == nil {
		c.Summarize(start, "deleted "+what)
	}
	return err
}

// confirm returns an error unless the user answers yes.
func (c *call) confirm(question string) error {
	fmt.Fprintf(os.Stderr, "%s [y/N] ", output.Printable(question))
	reply, err := await(c.ctx, func() (string, error) { return bufio.NewReader(os.Stdin).ReadString('\n') })
	if err != nil {
		fmt.Fprintln(os.Stderr)
	}
	reply = strings.ToLower(strings.TrimSpace(reply))
	if reply != "y" && reply != "yes" {
		return errors.New("nothing was deleted")
	}
	return nil
}
