// Package picture draws charts of Josephus winners and pictures of single
// circles. It does no work at initialization, so it does not slow down other
// commands.
package picture

import (
	"image"
	"image/color"
	"strconv"
)

// Lengths, in pixels.
const (
	textSize  = 20
	titleSize = 28
	pad       = 20
	tick      = 7
	barWidth  = 28
)

const kAxisLabel = "k (every k-th player is eliminated)"

// frame allocates the canvas's image, fills it with white, draws the titles,
// and returns the plot area. It leaves margin pixels around the plot area, and
// at least rightMargin pixels to its right.
func (c *canvas) frame(title, subtitle string, xAxis, yAxis axis, margin, rightMargin int) image.Rectangle {
	left := 3*pad + textSize + c.text.width(label(yAxis.To)) + margin
	area := image.Rect(0, 0, xAxis.pixels(), yAxis.pixels()).Add(image.Pt(left, 3*pad+titleSize+textSize+margin))
	right := area.Max.X + max(rightMargin, c.text.width(label(xAxis.To))/2+pad+margin)
	c.RGBA = image.NewRGBA(image.Rect(0, 0, max(right, left+c.text.width(subtitle)+pad), area.Max.Y+3*pad+2*textSize+margin))
	c.fill(c.Bounds(), color.White)
	c.write(c.title, title, left, pad+titleSize/2, alignLeft)
	c.write(c.text, subtitle, left, pad+titleSize+textSize, alignLeft)
	return area
}

// drawAxes draws the ticks and labels of both axes, margin pixels away from the
// plot area.
func (c canvas) drawAxes(area image.Rectangle, margin int, xAxis, yAxis axis, xLabel, yLabel string) {
	left, bottom := area.Min.X-margin, area.Max.Y+margin
	for _, value := range xAxis.ticks(c.text.width(label(xAxis.To)) + 2*pad) {
		x := area.Min.X + xAxis.position(value)
		c.fill(image.Rect(x, bottom, x+1, bottom+tick), color.Black)
		c.write(c.text, label(value), x, bottom+pad+tick/2, alignCenter)
	}
	c.write(c.text, xLabel, (area.Min.X+area.Max.X)/2, bottom+2*pad+textSize, alignCenter)

	for _, value := range yAxis.ticks(3 * textSize) {
		y := area.Max.Y - 1 - yAxis.position(value)
		c.fill(image.Rect(left-tick, y, left, y+1), color.Black)
		c.write(c.text, label(value), left-2*tick, y, alignRight)
	}
	c.writeVertical(yLabel, pad+textSize/2, (area.Min.Y+area.Max.Y)/2)
}

func label(value int64) string { return strconv.FormatInt(value, 10) }
