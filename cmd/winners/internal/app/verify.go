package app

import (
	"context"
	"fmt"
	"time"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/store"
)

var fixFlag = cacheGroup.BoolFlag("fix", "repair wrong rows, and delete any that cannot be solved again")

func verifyCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "verify",
		Arguments: "[--fix]",
		Summary:   "Check the cache for corruption and wrong answers",
		Help: `
  winners verify
  winners verify --fix --db shard.db

The verify command checks the structure of the cache file and solves every row
again. It reports each wrong row, and exits with status 1 if any is left
unrepaired. Arrays of more than 10,000 scores cannot be solved again, because
the cache does not store their scores.`,
		Flags:       append(flags{fixFlag, dbFlag}, runFlags...),
		Unsupported: flags{noCacheFlag},
		Conflicts:   conflicts{fixFlag.Excludes(readOnlyFlag)},
		Prepare:     prepareVerify,
	}
}

type verifyOptions struct {
	env
	fix bool
}

func prepareVerify(inv *cmdline.Invocation) cmdline.Job {
	o := verifyOptions{newEnv(inv), inv.Has(fixFlag)}
	inv.ExactArgs()
	return o.requireCache(o.run)
}

func (o verifyOptions) run(ctx context.Context) error {
	start := time.Now()
	var report store.VerifyReport
	err := o.withCache(ctx, o.fix, "verifying", func(s *store.Store, _ *console.Progress) (err error) {
		options := store.VerifyOptions{Fix: o.fix, MaxSteps: o.limits.MaxSteps(), Wrong: func(row string) { o.Log(row) }}
		report, err = s.Verify(ctx, options)
		return err
	})
	if err != nil {
		return err
	}

	wrong := console.Pluralize(report.Wrong, "wrong row")
	if o.fix {
		wrong += " fixed"
	}
	o.Summarize(start, console.Pluralize(report.Checked, "row")+" checked", wrong)
	if report.Unchecked > 0 {
		o.Warnf("skipped %s: arrays of more than 10,000 scores cannot be checked, "+
			"and circles that exceed the work limit are checked only with --no-limit",
			console.Pluralize(report.Unchecked, "row"))
	}
	if report.Wrong > 0 && !o.fix {
		return fmt.Errorf("%s has %s; to repair the cache, run: %s", o.cache.path, wrong, o.cache.command("verify --fix"))
	}
	return nil
}
