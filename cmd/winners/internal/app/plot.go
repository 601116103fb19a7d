package app

import (
	"context"
	"fmt"
	"image/png"
	"io"
	"slices"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/picture"
	"github.com/winners/winners/solve"
)

var (
	pictureFlag = outputGroup.StringFlag("output", "write the picture to `FILE`", "o")
	pointsFlag  = outputGroup.BoolFlag("points", "draw a scatter plot of the winners; either -n or -k\n"+
		"must be a single value")
	afterFlag = outputGroup.StringFlag("after", "draw the circle after `T` turns; use 0 for a blank\n"+
		"worksheet")
)

func plotCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "plot",
		Arguments: "[-n RANGE] [-k RANGE] -o FILE.png | N K -o FILE.svg",
		Summary:   "Draw a chart of Josephus winners, or a picture of one circle",
		Help: `
  winners plot -o winners.png
  winners plot -n 1..256 -k 2 --points -o saw.png
  winners plot 41 3 -o circle.svg

With -n and -k (both 1..500 by default), plot draws a PNG heat map of the
winning seat divided by n. With the arguments N and K, it draws an SVG picture
of a circle of N seats (at most 200), showing the turn on which each seat is
eliminated. This command does not use the cache.

` + listHelp,
		Flags:     slices.Concat(rangeFlags, flags{pointsFlag, afterFlag, pictureFlag}, countingFlags, seatingFlags, runFlags),
		Conflicts: slices.Concat(circleConflicts, conflicts{stepsFlag.Excludes(kRangeFlag)}),
		Prepare:   preparePlot,
	}
}

type plotOptions struct {
	env
	game    *game.Josephus
	circles game.Circles
	sample  game.Sample // The circles to solve for a plot of ranges.
	points  bool
	turns   int64 // The number of turns to show in a picture of one circle.
}

func preparePlot(inv *cmdline.Invocation) cmdline.Job {
	o := plotOptions{env: newEnv(inv), points: inv.Has(pointsFlag)}
	if len(inv.Args) > 0 || inv.Has(namesFlag, nameFieldFlag, cardsFlag) || inv.Has(stepsFlag) && !o.points {
		if len(inv.Args) == 0 && inv.Has(stepsFlag) && inv.Has(nRangeFlag, maxFlag) && !o.points {
			inv.UsageErrorf("--steps cannot be used with a heat map; add --points to draw a scatter plot")
		}
		inv.RejectFlags("a picture of one circle", pointsFlag, nRangeFlag, kRangeFlag, maxFlag)
		o.game, o.circles = circlesFromArgs(inv, o.env)
		if hasRangeArg(inv) {
			inv.SyntaxErrorf("N and K must be single numbers; use -n and -k to plot ranges")
		}
		if o.circles.Huge != nil || o.circles.N.From > picture.MaxSeats {
			inv.UsageErrorf("cannot draw a circle of more than %d seats; use --points with -n and -k to plot the winners of larger circles",
				picture.MaxSeats)
		}
		n := o.circles.N.From
		o.turns = cmdline.ParseFlag(inv, afterFlag, n, number.ParseInt)
		if inv.Has(afterFlag) && (o.turns < 0 || o.turns >= n) {
			inv.UsageErrorf("invalid value %d for --after: must be from 0 to %d", o.turns, n-1)
		}
		o.checkOutput(inv, "a circle", ".svg")
		return o.drawCircle
	}

	inv.RejectFlags("a plot of ranges", afterFlag, startFlag, firstOutFlag, zeroBasedFlag)
	o.game, _ = gameFromFlags(inv, o.env)
	o.circles = rangesFromFlags(inv)
	if o.game.Rule != nil {
		o.circles.K = solve.Range{}
		inv.Fail(o.game.CheckSize(o.circles.N.To))
	}
	o.checkOutput(inv, "a plot of ranges", ".png")
	maxSamples := picture.MaxCells
	if o.points {
		maxSamples = picture.MaxPoints
	}
	if o.points && o.circles.N.Len() > 1 && o.circles.K.Len() > 1 {
		inv.UsageErrorf("--points requires a single value for either -n or -k, such as -n 1..256 -k 2")
	}
	if inv.OK() {
		o.sample = game.Sample{Sizes: picture.Samples(o.circles.N, maxSamples), Steps: picture.Samples(o.circles.K, maxSamples)}
		inv.Fail(o.limits.Check(o.game.SampleCost(o.sample)))
	}
	return o.drawWinners
}

// checkOutput records an error unless the output can be used for a picture with
// the extension ext. subject describes the picture in the message.
func (o plotOptions) checkOutput(inv *cmdline.Invocation, subject, ext string) {
	if !inv.Has(pictureFlag) || !o.out.IsFile() && o.isInteractive() {
		inv.UsageErrorf("plot requires an output file; use -o plot%s", ext)
	}
	if actual := o.out.Ext(); actual != "" && actual != ext {
		inv.UsageErrorf("unsupported extension %s for --output: %s can only be saved as a %s file", number.Quote(actual), subject, ext)
	}
}

func (o plotOptions) drawWinners(ctx context.Context) error {
	progress := o.ShowProgress("plotting")
	defer progress.Stop()
	return o.out.Write(ctx, func(w io.Writer) error {
		cells, err := o.game.SolveSample(ctx, o.sample, progress.Set)
		if err != nil {
			return err
		}
		if o.points {
			return png.Encode(w, picture.Points(o.circles.N, o.circles.K, o.describeStep(), cells))
		}
		winner := func(row, column int) int64 { return cells[row*len(o.sample.Steps)+column].Winner }
		return png.Encode(w, picture.HeatMap(o.circles.N, o.circles.K, winner))
	})
}

func (o plotOptions) drawCircle(ctx context.Context) error {
	var seats []picture.Seat
	for turn, err := range o.game.Turns(ctx, o.circles, game.TurnFilter{BySeat: true}) {
		if err != nil {
			return err
		}
		seat := picture.Seat{Label: console.Printable(o.game.Label(turn.Seat))}
		seat.Wins = turn.Turn == turn.N && o.turns >= turn.N-1
		if turn.Turn <= o.turns {
			seat.Turn = int(turn.Turn)
		}
		seats = append(seats, seat)
	}
	return o.out.Write(ctx, func(w io.Writer) error { return picture.Circle(w, seats, o.subtitle(seats)) })
}

func (o plotOptions) subtitle(seats []picture.Seat) string {
	var from string
	switch start, _ := picture.Truncate(seats[o.circles.Offset].Label); {
	case o.game.FirstOut:
		from = ", clockwise; eliminated first: " + start
	case o.circles.Offset > 0:
		from = ", clockwise from " + start
	case o.game.Rule == nil:
		from = ", clockwise from the top"
	}
	return fmt.Sprintf("n = %d, %s%s", len(seats), o.describeStep(), from)
}

// describeStep describes the step for a subtitle. It assumes that k is a single value.
func (o plotOptions) describeStep() string {
	if o.game.Rule != nil {
		return "counting by " + o.game.Rule.Description
	}
	return fmt.Sprintf("k = %d", o.circles.K.From)
}
