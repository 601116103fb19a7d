package picture

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/winners/winners/solve"
)

// MaxPoints is the maximum number of points in a scatter plot: 20 per pixel of width.
const MaxPoints = 20 * maxPixels

// Points returns a scatter plot of the winners in cells. The x axis is k if k
// has more than one value. Otherwise it is n, and stepText describes the step
// in the subtitle.
func Points(n, k solve.Range, stepText string, cells []solve.Cell) image.Image {
	c := newCanvas()
	xRange, name, subtitle := n, "n (players)", fmt.Sprintf("n = %v, %s", n, stepText)
	if k.Len() > 1 {
		xRange, name, subtitle = k, kAxisLabel, fmt.Sprintf("n = %d, k = %v", n.From, k)
	}
	if xRange.Len() > int64(len(cells)) {
		subtitle += fmt.Sprintf(", sampled at %d points", len(cells))
	}
	const height, margin = 600, 10 // The margin keeps the points off the axes.
	xAxis, yAxis := axis{xRange, maxPixels}, axis{solve.Range{From: 1, To: n.To}, height}
	area := c.frame("Josephus: the winning seat", subtitle, xAxis, yAxis, 2*margin, 0)
	c.fill(image.Rect(area.Min.X-margin, area.Min.Y-margin, area.Min.X-margin+1, area.Max.Y+margin), color.Black)
	c.fill(image.Rect(area.Min.X-margin, area.Max.Y+margin, area.Max.X+margin, area.Max.Y+margin+1), color.Black)
	c.drawAxes(area, margin, xAxis, yAxis, name, "winner (seat)")

	radius := min(max(40/math.Sqrt(float64(len(cells))), 1.2), 6)
	for _, cell := range cells {
		x := cell.N
		if k.Len() > 1 {
			x = cell.K
		}
		c.dot(image.Pt(area.Min.X+xAxis.position(x), area.Max.Y-1-yAxis.position(cell.Winner)), radius, shade(0.3))
	}
	return c.RGBA
}

// dot draws an antialiased disc.
func (c canvas) dot(center image.Point, radius float64, fill color.Color) {
	reach := int(radius) + 1
	mask := image.NewAlpha(image.Rect(-reach, -reach, reach+1, reach+1))
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			cover := min(max(radius+0.5-math.Hypot(float64(x), float64(y)), 0), 1)
			mask.SetAlpha(x, y, color.Alpha{A: uint8(255 * cover)})
		}
	}
	draw.DrawMask(c.RGBA, mask.Rect.Add(center), image.NewUniform(fill), image.Point{}, mask, mask.Rect.Min, draw.Over)
}
