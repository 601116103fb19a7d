package app

import (
	"fmt"
	"time"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/store"
)

var fixFlag = newSwitch("fix", "correct the wrong rows, and delete those whose scores are lost")

func verifyCommand() command {
	return command{
		name:      "verify",
		arguments: "[--fix]",
		summary:   "check the cache's structure, and solve every row again",
		help: `Names each wrong row, and exits with status 1 if there is one. It cannot check an
array of over 10,000 scores, whose scores are not stored, and leaves a circle past
the limit on work to --no-limit.

Examples:
  winners verify
  winners verify --fix --db shard.db`,
		flags:      []flag{fixFlag},
		needsCache: true,
		run:        runVerify,
	}
}

func runVerify(c *call) error {
	if err := c.wantArgs(); err != nil {
		return err
	}
	if c.warnIfMissing() {
		return nil
	}
	options := store.VerifyOptions{
		Fix:      c.on(fixFlag),
		MaxSteps: c.limiter().maxSteps(),
		Wrong:    func(description string) { c.Say(description) },
	}
	purpose := toRead
	if options.Fix {
		purpose = toWrite
	}
	start := time.Now()
	var report store.VerifyReport
	err := c.withCache(purpose, "verifying", func(s *store.Store) (err error) {
		report, err = s.Verify(c.ctx, options)
		return err
	})
	if err != nil {
		return err
	}

	wrong := console.Counted(report.Wrong, "wrong row")
	if options.Fix {
		wrong += " fixed"
	}
	c.Summarize(start, console.Counted(report.Checked, "row")+" checked", wrong)
	if report.Unchecked > 0 {
		c.Warnf("%s not checked: arrays of over 10,000 scores cannot be, and circles past the limit on work need --no-limit",
			console.Counted(report.Unchecked, "row"))
	}
	if report.Wrong > 0 && !options.Fix {
		path, _ := c.cachePath() // It has just been opened.
		return fmt.Errorf("%s has %s; run winners verify --fix", path, wrong)
	}
	return nil
}
