package app

import (
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/picture"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

var pictureFlag = newValue("output", "write the picture to `FILE`", "o")

func plotCommand() command {
	return command{
		name:      "plot",
		arguments: "[-n RANGE] [-k RANGE] -o FILE.png",
		summary:   "draw a heat map of the Josephus winners",
		help: `The colour is winner/n. By default n and k run from 1 to 500; a range of over 1,000
values is sampled evenly. The winners are solved afresh, and are not stored.

Examples:
  winners plot -o winners.png
  winners plot -n 1..2000 -k 2..20 -o strips.png`,
		flags: slices.Concat(rangeFlags, []flag{pictureFlag}),
		run:   runPlot,
	}
}

func runPlot(c *call) error {
	if err := c.wantArgs(); err != nil {
		return err
	}
	n, k, err := c.ranges(defaultRange())
	if err != nil {
		return err
	}
	to, err := c.destination()
	if err != nil {
		return err
	}
	if !c.has(pictureFlag) || to.path == "" && c.Stdout.IsTerminal {
		return c.usagef("the picture needs a file")
	}
	if ext := filepath.Ext(to.plainName()); ext != "" && !strings.EqualFold(ext, ".png") {
		return usagef("plot writes PNG, so --output cannot end in %s", quote(ext))
	}
	sizes, steps := picture.Samples(n), picture.Samples(k)
	var work float64
	for _, step := range steps {
		work += circleSteps(n.To, step)
	}
	if err := c.limiter().checkWork(work); err != nil {
		return err
	}

	progress := c.ShowProgress("plotting")
	defer progress.Stop()
	return to.write(func(w io.Writer) error {
		results, err := c.solveGrid(sizes, steps, progress)
		if err != nil {
			return err
		}
		drawn, err := picture.Draw(n, k, func(row, column int) int64 { return results[row*len(steps)+column].Winner })
		if err != nil {
			return err
		}
		return png.Encode(w, drawn)
	})
}

// solveGrid returns the winner for each size and step, row by row.
func (c *call) solveGrid(sizes, steps []int64, progress *console.Progress) ([]store.JosephusResult, error) {
	circles := make([]solve.Circle, 0, len(sizes)*len(steps))
	for _, n := range sizes {
		for _, k := range steps {
			circles = append(circles, solve.Circle{N: n, K: k})
		}
	}
	s, err := store.Open(c.ctx, "", store.Options{Progress: progress.Set}) // No database, but every core.
	if err != nil {
		return nil, err
	}
	return s.JosephusBatch(c.ctx, circles)
}
