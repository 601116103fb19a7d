package app

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/store"
)

var yesFlag = runGroup.BoolFlag("yes", "delete without asking for confirmation", "y")

func clearCommand() cmdline.Command {
	const help = `
  winners clear josephus -n 501..2000
  winners clear predict --length 1000.. --yes
  winners clear all --yes

The command shows how many rows will be deleted and asks for confirmation.
If standard input is not a terminal, --yes is required.`
	table := func(name, summary, noun string, selectors flags, tables ...store.Table) cmdline.Command {
		return cmdline.Command{
			Name: name, Summary: summary, Help: help,
			Flags: slices.Concat(selectors, flags{yesFlag}, maintenanceFlags), Unsupported: flags{noCacheFlag, readOnlyFlag},
			Prepare: func(inv *cmdline.Invocation) cmdline.Job { return prepareClear(inv, noun, tables) },
		}
	}
	tables := []cmdline.Command{
		table("josephus", "Delete all cached Josephus winners, or only selected ranges", "josephus row", rangeFlags, store.JosephusTable),
		table("predict", "Delete all cached arrays, or select them by hash or length", "predict row", arrayFlags, store.PredictTable),
		table("all", "Delete every row in the cache", "row", nil, store.JosephusTable, store.PredictTable),
	}
	return cmdline.Command{
		Name:      "clear",
		Arguments: "TABLE",
		Summary:   "Delete rows from the cache and reclaim their disk space",
		Help:      help,
		Commands:  tables,
	}
}

type clearOptions struct {
	env
	tables            []store.Table
	selection         store.Selection
	noun              string // The word for one row in messages.
	needsConfirmation bool
}

func prepareClear(inv *cmdline.Invocation, noun string, tables []store.Table) cmdline.Job {
	o := clearOptions{newEnv(inv), tables, selectionFromFlags(inv), noun, !inv.Has(yesFlag)}
	inv.ExactArgs()
	inv.Fail(o.cache.pathErr)
	if o.needsConfirmation && !console.IsTerminal(os.Stdin) {
		inv.UsageErrorf("cannot ask for confirmation because standard input is not a terminal; use --yes to delete without asking")
	}
	return o.run
}

func (o clearOptions) run(ctx context.Context) error {
	if err := o.cache.checkExists(); err != nil {
		o.Warnf("%v, so there is nothing to delete", err)
		return nil
	}
	if o.needsConfirmation {
		var rows int64
		err := o.withCache(ctx, readAccess, "counting", func(s *store.Store, _ *console.Progress) (err error) {
			rows, err = countRows(ctx, s, o.selection, o.tables...)
			return err
		})
		if err != nil {
			return err
		}
		if !confirm(ctx, fmt.Sprintf("Delete %s from %s?", console.Pluralize(rows, o.noun), o.cache.path)) {
			return errors.New("nothing was deleted")
		}
	}
	start, what := time.Now(), "every "+o.noun
	err := o.withCache(ctx, writeAccess, "clearing", func(s *store.Store, _ *console.Progress) error {
		if o.selection == noSelectors {
			return s.Clear(ctx, o.tables...)
		}
		deleted, err := s.Delete(ctx, o.selection)
		what = console.Pluralize(deleted, o.noun)
		if err != nil && deleted > 0 {
			return fmt.Errorf("stopped after deleting %s: %w", what, err)
		}
		return err
	})
	if err == nil {
		o.Summarize(start, "deleted "+what+" from "+o.cache.path)
	}
	return err
}

// confirm asks a question on standard error, and reports whether the user answered yes.
func confirm(ctx context.Context, question string) bool {
	fmt.Fprintf(os.Stderr, "%s [y/N] ", console.Printable(question))
	reply, err := files.Await(ctx, func() (string, error) { return bufio.NewReader(os.Stdin).ReadString('\n') })
	if err != nil {
		fmt.Fprintln(os.Stderr)
	}
	reply = strings.ToLower(strings.TrimSpace(reply))
	return reply == "y" || reply == "yes"
}
