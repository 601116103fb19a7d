// Package picture draws Josephus winners as a picture. It does no work until
// Draw is called, so it costs other commands nothing at start-up.
package picture

import (
	"fmt"
	"image"
	"image/color"
	"strconv"

	"github.com/winners/winners/solve"
)

// Lengths, in pixels.
const (
	textSize  = 20
	titleSize = 28
	pad       = 20
	tick      = 7
	barWidth  = 28
)

// Draw returns a heat map of winner/n, with k across and n upwards. winner gives
// the winner for a row and a column: indices into Samples(n) and Samples(k).
func Draw(n, k solve.Range, winner func(row, column int) int64) (image.Image, error) {
	c, err := newCanvas()
	if err != nil {
		return nil, err
	}
	across, up := axis{k}, axis{n}
	subtitle := fmt.Sprintf("n = %v, k = %v", n, k)
	if max(n.Len(), k.Len()) > maxPixels {
		subtitle += fmt.Sprintf(", sampled at %d by %d points", up.cells(), across.cells())
	}

	left := 3*pad + textSize + c.text.width(label(n.To))
	area := image.Rect(0, 0, across.pixels(), up.pixels()).Add(image.Pt(left, 3*pad+titleSize+textSize))
	bar := image.Rect(0, area.Min.Y, barWidth, area.Max.Y).Add(image.Pt(area.Max.X+2*pad, 0))
	width := max(bar.Max.X+5*pad, area.Max.X+c.text.width(label(k.To))/2+pad, left+c.text.width(subtitle)+pad)
	c.RGBA = image.NewRGBA(image.Rect(0, 0, width, area.Max.Y+3*pad+2*textSize))
	c.fill(c.Bounds(), color.White)

	for row, size := range Samples(n) {
		for column := range across.cells() {
			cell := image.Rect(0, -up.cellPixels(), across.cellPixels(), 0).
				Add(image.Pt(area.Min.X+column*across.cellPixels(), area.Max.Y-row*up.cellPixels()))
			c.fill(cell, shade(float64(winner(row, column))/float64(size)))
		}
	}
	c.write(c.title, "Josephus: where the winner sits in the circle", left, pad+titleSize/2, alignLeft)
	c.write(c.text, subtitle, left, pad+titleSize+textSize, alignLeft)
	c.drawAxes(area, across, up)
	c.drawColourBar(bar)
	return c.RGBA, nil
}

func (c canvas) drawAxes(area image.Rectangle, across, up axis) {
	for _, k := range across.ticks(c.text.width(label(across.To)) + 2*pad) {
		x := area.Min.X + across.position(k)
		c.fill(image.Rect(x, area.Max.Y, x+1, area.Max.Y+tick), color.Black)
		c.write(c.text, label(k), x, area.Max.Y+pad+tick/2, alignCentre)
	}
	c.write(c.text, "k (every k-th player leaves)", (area.Min.X+area.Max.X)/2, area.Max.Y+2*pad+textSize, alignCentre)

	for _, n := range up.ticks(3 * textSize) {
		y := area.Max.Y - 1 - up.position(n)
		c.fill(image.Rect(area.Min.X-tick, y, area.Min.X, y+1), color.Black)
		c.write(c.text, label(n), area.Min.X-2*tick, y, alignRight)
	}
	c.writeUpwards("n (players)", pad+textSize/2, (area.Min.Y+area.Max.Y)/2)
}

func (c canvas) drawColourBar(bar image.Rectangle) {
	top := bar.Dy() - 1
	for height := range bar.Dy() {
		y := bar.Max.Y - 1 - height
		c.fill(image.Rect(bar.Min.X, y, bar.Max.X, y+1), shade(float64(height)/float64(top)))
	}
	const steps = 5
	for i := range steps + 1 {
		y := bar.Max.Y - 1 - top*i/steps
		c.fill(image.Rect(bar.Max.X, y, bar.Max.X+tick, y+1), color.Black)
		c.write(c.text, fmt.Sprintf("%.1f", float64(i)/steps), bar.Max.X+2*tick, y, alignLeft)
	}
	c.writeUpwards("winner / n", bar.Max.X+7*pad/2, (bar.Min.Y+bar.Max.Y)/2)
}

func label(value int64) string { return strconv.FormatInt(value, 10) }
