package app

import (
	"context"
	"fmt"
	"time"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/store"
)

var fixFlag = cmdline.NewSwitch("fix", "correct the wrong rows, and delete wrong arrays whose scores are lost")

func verifyCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "verify",
		Arguments: "[--fix]",
		Summary:   "check the cache's structure, and solve every row again",
		Help: `Names each wrong row, and exits with status 1 if there is one. It cannot check an
array of over 10,000 scores, whose scores are not stored, and leaves a circle past
the limit on work to --no-limit.

Examples:
  winners verify
  winners verify --fix --db shard.db`,
		Flags:     flags{fixFlag},
		Refuses:   flags{noCacheFlag},
		Conflicts: []cmdline.Conflict{cmdline.Exclusive(fixFlag, readOnlyFlag)},
		Read:      readVerify,
	}
}

type verifyOptions struct {
	env
	fix bool
}

func readVerify(l *cmdline.Line) cmdline.Job {
	o := verifyOptions{readEnv(l), l.Has(fixFlag)}
	l.Want()
	return o.needingCache(o.run)
}

func (o verifyOptions) run(ctx context.Context) error {
	start := time.Now()
	var report store.VerifyReport
	err := o.withCache(ctx, o.fix, "verifying", func(s *store.Store, _ *console.Progress) (err error) {
		report, err = s.Verify(ctx, store.VerifyOptions{Fix: o.fix, MaxSteps: o.limits.MaxSteps(), Wrong: func(row string) { o.Say(row) }})
		return err
	})
	if err != nil {
		return err
	}

	wrong := console.Counted(report.Wrong, "wrong row")
	if o.fix {
		wrong += " fixed"
	}
	o.Summarize(start, console.Counted(report.Checked, "row")+" checked", wrong)
	if report.Unchecked > 0 {
		o.Warnf("%s not checked: arrays of over 10,000 scores cannot be, and circles past the limit on work need --no-limit",
			console.Counted(report.Unchecked, "row"))
	}
	if report.Wrong > 0 && !o.fix {
		return fmt.Errorf("%s has %s; run winners verify --fix", o.cache.path, wrong)
	}
	return nil
}
