package app

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/picture"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

var (
	pictureFlag = newValue("output", "write the picture to `FILE`", "o")
	pointsFlag  = newSwitch("points", "draw the winner against one range; the other must be a single value")
)

func plotCommand() command {
	return command{
		name:      "plot",
		arguments: "[-n RANGE] [-k RANGE] [--points] -o FILE.png | N K -o FILE.svg",
		summary:   "draw the Josephus winners, or one circle",
		help: `With ranges, it draws a heat map whose colour is winner/n, or with --points the winners
themselves. By default n and k run from 1 to 500; a long range is sampled evenly. With
N and K, it draws that circle, of up to 200 seats. Nothing is cached.

` + listHelp + `

Examples:
  winners plot -o winners.png
  winners plot -n 1..256 -k 2 --points -o saw.png
  winners plot 41 3 -o circle.svg
  winners plot 3 --names @class.txt -o circle.svg`,
		flags: slices.Concat(rangeFlags, []flag{pointsFlag}, countingFlags, []flag{pictureFlag}),
		run:   runPlot,
	}
}

func runPlot(c *call) error {
	if len(c.args) > 0 || len(c.given(countingFlags...)) > 0 {
		return plotCircle(c)
	}
	n, k, err := c.ranges(defaultRange())
	if err != nil {
		return err
	}
	to, err := c.pictureFile("a table of winners", ".png")
	if err != nil {
		return err
	}
	most := picture.MaxCells
	if c.on(pointsFlag) {
		if n.Len() > 1 && k.Len() > 1 {
			return usagef("--points draws one range, so give -n or -k a single value, as in -n 1..256 -k 2")
		}
		most = picture.MaxPoints
	}
	sizes, steps := picture.Samples(n, most), picture.Samples(k, most)
	var work float64
	for _, step := range steps {
		work += circleSteps(n.To, step)
	}
	if err := c.limiter().checkWork(work); err != nil {
		return err
	}

	return to.write(func(w io.Writer) error {
		cells, err := c.solveGrid(sizes, steps)
		if err != nil {
			return err
		}
		var drawn image.Image
		if c.on(pointsFlag) {
			drawn, err = picture.Points(n, k, cells)
		} else {
			drawn, err = picture.HeatMap(n, k, func(row, column int) int64 { return cells[row*len(steps)+column].Winner })
		}
		if err != nil {
			return err
		}
		return png.Encode(w, drawn)
	})
}

// pictureFile returns where a picture of some subject goes, in the format of an extension.
func (c *call) pictureFile(subject, extension string) (destination, error) {
	to, err := c.destination()
	if err != nil {
		return to, err
	}
	if !c.has(pictureFlag) || to.path == "" && c.Stdout.IsTerminal {
		return to, c.usagef("the picture needs a file")
	}
	if ext := filepath.Ext(to.plainName()); ext != "" && !strings.EqualFold(ext, extension) {
		return to, usagef("%s is drawn as a %s file, so --output cannot end in %s", subject, extension, quote(ext))
	}
	return to, nil
}

// solveGrid returns the winner for each size and step, row by row.
func (c *call) solveGrid(sizes, steps []int64) ([]solve.Cell, error) {
	circles := make([]solve.Circle, 0, len(sizes)*len(steps))
	for _, n := range sizes {
		for _, k := range steps {
			circles = append(circles, solve.Circle{N: n, K: k})
		}
	}
	progress := c.ShowProgress("plotting")
	defer progress.Stop()
	s, err := store.Open(c.ctx, "", store.Options{Progress: progress.Set}) // No database, but every core.
	if err != nil {
		return nil, err
	}
	results, err := s.JosephusBatch(c.ctx, circles)
	cells := make([]solve.Cell, len(results))
	for i, result := range results {
		cells[i] = solve.Cell{Circle: result.Circle, Winner: result.Winner}
	}
	return cells, err
}

func plotCircle(c *call) error {
	if err := c.without("a picture of one circle", append([]flag{pointsFlag}, rangeFlags...)...); err != nil {
		return err
	}
	g, err := c.readCircle()
	switch {
	case err != nil:
		return err
	case g.isRange:
		return c.usagef("N and K draw one circle; give ranges with -n and -k")
	case g.hugeN != nil || g.n.From > picture.MaxSeats:
		return usagef("a picture of a circle has at most %d seats; --points draws the winners of larger ones", picture.MaxSeats)
	}
	to, err := c.pictureFile("a circle", ".svg")
	if err != nil {
		return err
	}
	seats := make([]picture.Seat, g.n.From)
	for row, err := range g.orders(c.ctx, solve.Range{From: 1, To: g.n.From}) {
		if err != nil {
			return err
		}
		seats[row.seat-1] = picture.Seat{Label: g.seats.label(row.seat), Turn: int(row.turn)}
	}
	subtitle := fmt.Sprintf("n = %d, k = %d, clockwise from the top", g.n.From, g.k.From)
	if g.rule != nil {
		subtitle = fmt.Sprintf("n = %d, counting %s", g.n.From, g.rule.Words)
	}
	return to.write(func(w io.Writer) error { return picture.Circle(w, seats, subtitle) })
}
