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
		Prepare:   readPlot,
	}
}

type plotOptions struct {
	env
	game    *game.Josephus
	circles game.Circles
	sample  game.Sample // Of a table of winners.
	points  bool
	turns   int64 // Those of a circle that are shown.
}

func readPlot(l *cmdline.Invocation) cmdline.Job {
	o := plotOptions{env: readEnv(l), points: l.Has(pointsFlag)}
	if len(l.Args) > 0 || l.Has(namesFlag, nameFieldFlag, cardsFlag) || l.Has(stepsFlag) && !o.points {
		l.RejectFlags("a picture of one circle", pointsFlag, nRangeFlag, kRangeFlag, maxFlag)
		o.game, o.circles = readCircles(l, o.env)
		if asksRange(l) {
			l.SyntaxErrorf("N and K must be single numbers; use -n and -k to plot ranges")
		}
		if o.circles.Huge != nil || o.circles.N.From > picture.MaxSeats {
			l.UsageErrorf("cannot draw a circle of more than %d seats; use --points with -n and -k to plot the winners of larger circles",
				picture.MaxSeats)
		}
		n := o.circles.N.From
		o.turns = cmdline.ParseFlag(l, afterFlag, n, number.ParseInt)
		if l.Has(afterFlag) && (o.turns < 0 || o.turns >= n) {
			l.UsageErrorf("invalid value %d for --after: must be from 0 to %d", o.turns, n-1)
		}
		o.checkFile(l, "a circle", ".svg")
		return o.drawCircle
	}

	l.RejectFlags("a plot of ranges", afterFlag, startFlag, firstOutFlag, zeroBasedFlag)
	o.game, _ = readGame(l, o.env)
	o.circles = readRanges(l)
	if o.game.Rule != nil {
		o.circles.K = solve.Range{}
		l.Fail(o.game.CheckSize(o.circles.N.To))
	}
	o.checkFile(l, "a plot of ranges", ".png")
	most := picture.MaxCells
	if o.points {
		most = picture.MaxPoints
	}
	if o.points && o.circles.N.Len() > 1 && o.circles.K.Len() > 1 {
		l.UsageErrorf("--points requires a single value for either -n or -k, such as -n 1..256 -k 2")
	}
	if l.OK() {
		o.sample = game.Sample{Sizes: picture.Samples(o.circles.N, most), Steps: picture.Samples(o.circles.K, most)}
		l.Fail(o.limits.Check(o.game.SampleCost(o.sample)))
	}
	return o.drawWinners
}

// checkFile refuses an output that cannot take a picture of some subject, in the format of an ending.
func (o plotOptions) checkFile(l *cmdline.Invocation, subject, ending string) {
	if !l.Has(pictureFlag) || !o.out.IsFile() && o.isWatched() {
		l.UsageErrorf("plot requires an output file; use -o plot%s", ending)
	}
	if typed := o.out.Ext(); typed != "" && typed != ending {
		l.UsageErrorf("unsupported extension %s for --output: %s can only be saved as a %s file", number.Quote(typed), subject, ending)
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
			return png.Encode(w, picture.Points(o.circles.N, o.circles.K, o.counting(), cells))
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
	switch anchor, _ := picture.Truncate(seats[o.circles.Offset].Label); {
	case o.game.FirstOut:
		from = ", clockwise; eliminated first: " + anchor
	case o.circles.Offset > 0:
		from = ", clockwise from " + anchor
	case o.game.Rule == nil:
		from = ", clockwise from the top"
	}
	return fmt.Sprintf("n = %d, %s%s", len(seats), o.counting(), from)
}

// counting says how the circles are counted, if that is in one way.
func (o plotOptions) counting() string {
	if o.game.Rule != nil {
		return "counting by " + o.game.Rule.Description
	}
	return fmt.Sprintf("k = %d", o.circles.K.From)
}
