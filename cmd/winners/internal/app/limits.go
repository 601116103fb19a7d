package app

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/solve"
)

// A limit is the most of something that a command takes on without --no-limit.
type limit struct {
	most  float64
	shown string
	// ceiling is where memory or a counter runs out; it is never lifted.
	ceiling float64
}

var (
	workLimit    = limit{1e10, "10^10", math.Inf(1)} // Steps: a minute or so.
	rowLimit     = limit{1e8, "10^8", math.Inf(1)}
	gridLimit    = limit{1e8, "10^8", 1 << 62}
	playerLimit  = limit{1e8, "10^8", math.MaxInt32}
	sortLimit    = limit{1e7, "10^7", math.MaxInt32} // Each takes 16 bytes.
	explainLimit = limit{1e4, "10,000", math.MaxInt32}
	tableLimit   = limit{1e4, "10,000", 1 << 17}
)

// bigStepCost is how many steps one on big integers counts as.
const bigStepCost = 50

// A limiter applies the limits, unless they were lifted.
type limiter struct {
	lifted bool
}

func (c *call) limiter() limiter { return limiter{lifted: c.on(noLimitFlag)} }

// check refuses an amount of things that is past a limit.
func (l limiter) check(limit limit, amount float64, things string) error {
	switch {
	case amount <= limit.most || l.lifted && amount <= limit.ceiling:
		return nil
	case l.lifted:
		return usagef("%s %s are too many even for --no-limit", roughly(amount), things)
	}
	return usagef("%s %s are past the limit of %s; --no-limit lifts it", roughly(amount), things, limit.shown)
}

func (l limiter) checkWork(steps float64) error {
	return l.check(workLimit, steps, "steps of work")
}

func (l limiter) checkCircle(c solve.Circle) error {
	if float64(c.N) <= workLimit.most { // No circle takes more than n steps.
		return nil
	}
	return l.checkWork(circleSteps(c.N, c.K))
}

// maxSteps returns the limit on work, or 0 for none.
func (l limiter) maxSteps() int64 {
	if l.lifted {
		return 0
	}
	return int64(workLimit.most)
}

func roughly(amount float64) string {
	switch {
	case amount < 1e9:
		return humanize.Comma(int64(amount))
	case amount > 1e300:
		return "over 1e300"
	}
	return "about " + strings.NewReplacer("e+0", "e", "e+", "e").Replace(fmt.Sprintf("%.2g", amount))
}

func circleSteps(n, k int64) float64 { return float64(solve.JosephusSteps(n, k)) }

func area(n, k solve.Range) float64 { return float64(n.Len()) * float64(k.Len()) }

// checkTable refuses a table of winners that is past the limits.
func (l limiter) checkTable(n, k solve.Range) error {
	return cmp.Or(l.check(rowLimit, area(n, k), "rows"), l.checkWork(solve.JosephusTableSteps(n, k)))
}
