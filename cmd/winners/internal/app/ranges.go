package app

import (
	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/solve"
)

var (
	nRangeFlag = cmdline.NewValue("n", "numbers of players, as a `RANGE`: A..B, or one number")
	kRangeFlag = cmdline.NewValue("k", "steps, as a `RANGE`")
	maxFlag    = cmdline.NewValue("max", "make an omitted range 1..`N`")
	rangeFlags = flags{nRangeFlag, kRangeFlag, maxFlag}
)

// readRanges reads the range flags. An omitted range runs from 1 to --max, or else to most; if
// that is 0, it is the zero Range.
func readRanges(l *cmdline.Line, most int64) game.Circles {
	var omitted solve.Range
	if most = cmdline.Read(l, maxFlag, most, number.Positive); most > 0 {
		omitted = solve.Range{From: 1, To: most}
	}
	return game.Circles{N: cmdline.Read(l, nRangeFlag, omitted, number.ParseRange), K: cmdline.Read(l, kRangeFlag, omitted, number.ParseRange)}
}
