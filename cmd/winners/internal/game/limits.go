package game

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/solve"
)

// A Resource is a quantity that a question consumes and that has a limit.
type Resource int

// The resources that are limited.
const (
	Rows Resource = iota
	Cells
	RowsToSort
	ListItems
	TurnsToExplain
	ScoresToExplainByCell
	ScoresInTable
	PlayersInList
	PlayersToPlay
	Tests
	ScoresInTests
	Work // Measured in steps, each of which takes a few nanoseconds.
	numResources
)

// A Cost is the amount of each resource that a question needs.
type Cost [numResources]float64

// MaxWork is the limit on computation steps. It corresponds to about a minute.
const MaxWork = 1e10

var limits = [numResources]struct {
	noun string
	soft float64
	hard float64 // Cannot be overridden, because memory or a counter would run out.
}{
	Rows:           {"rows", 1e8, math.Inf(1)},
	Cells:          {"cells", 1e8, 1 << 62},
	RowsToSort:     {"rows to sort by seat", 1e7, math.MaxInt32}, // 16 bytes each.
	ListItems:      {"items in one list", 1e7, math.MaxInt32},
	TurnsToExplain: {"turns to explain", 1e4, math.MaxInt32},
	// Explaining 100 scores takes 5,050 lines.
	ScoresToExplainByCell: {"scores to explain with this method", 100, 1 << 17},
	ScoresInTable:         {"scores for a table of margins", 1e4, 1 << 17},
	PlayersInList:         {"players for this method", 1e8, math.MaxInt32},
	PlayersToPlay:         {"players to simulate", math.MaxInt32, math.MaxInt32},
	Tests:                 {"tests to generate", 1e6, math.MaxInt32},
	ScoresInTests:         {"scores across all tests", 1e8, math.Inf(1)},
	Work:                  {"computation steps", MaxWork, math.Inf(1)},
}

// Limits prevents a mistyped number from taking hours or using all the memory.
type Limits struct {
	Disabled     bool
	OverrideFlag string // The flag that disables the limits, for use in messages.
}

// Check returns an error if cost exceeds a limit.
func (l Limits) Check(cost Cost) error {
	for resource, amount := range &cost {
		switch limit := &limits[resource]; {
		case amount <= limit.soft:
		case amount > limit.hard:
			return invalidf("too many %s (%s), even with %s", limit.noun, formatAmount(amount), l.OverrideFlag)
		case !l.Disabled:
			return invalidf("too many %s (%s; the limit is %s); use %s to override",
				limit.noun, formatAmount(amount), formatLimit(limit.soft), l.OverrideFlag)
		}
	}
	return nil
}

// MaxSteps returns the work limit for a job whose cost cannot be estimated in advance.
func (l Limits) MaxSteps() int64 {
	if l.Disabled {
		return math.MaxInt64
	}
	return MaxWork
}

// workLimitError returns the error for a job that has used up MaxSteps. The
// progress argument describes how far the job got.
func (l Limits) workLimitError(progress string) error {
	return invalidf("reached the limit of %s computation steps %s; use %s to override", formatLimit(MaxWork), progress, l.OverrideFlag)
}

func formatLimit(limit float64) string {
	if limit < 1e6 {
		return formatAmount(limit)
	}
	return fmt.Sprintf("10^%.0f", math.Log10(limit))
}

func formatAmount(amount float64) string {
	switch {
	case amount < 1e9:
		return humanize.Comma(int64(amount))
	case amount > 1e300:
		return "more than 10^300"
	}
	text := strings.NewReplacer("e+0", " x 10^", "e+", " x 10^").Replace(fmt.Sprintf("%.2g", amount))
	return "about " + strings.TrimPrefix(text, "1 x ")
}

func circleSteps(c solve.Circle) float64 { return float64(solve.JosephusSteps(c.N, c.K)) }

// The number of ordinary steps that is charged for one step on big integers,
// and for one simulated turn.
const (
	hugeStepWork = 50
	turnWork     = 30
)
