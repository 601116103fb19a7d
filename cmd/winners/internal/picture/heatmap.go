package picture

import (
	"fmt"
	"image"
	"image/color"

	"github.com/winners/winners/solve"
)

// HeatMap returns a heat map of winner/n, with k on the x axis and n on the y
// axis. The winner function returns the winning seat for a cell. Its row and
// column are indexes into Samples(n, MaxCells) and Samples(k, MaxCells).
func HeatMap(n, k solve.Range, winner func(row, column int) int64) image.Image {
	c := newCanvas()
	xAxis, yAxis := axis{k, maxPixels}, axis{n, maxPixels}
	subtitle := fmt.Sprintf("n = %v, k = %v", n, k)
	if max(n.Len(), k.Len()) > maxPixels {
		subtitle += fmt.Sprintf(", sampled at %d by %d points", yAxis.cells(), xAxis.cells())
	}

	area := c.frame("Josephus: where the winner sits in the circle", subtitle, xAxis, yAxis, 0, 7*pad+barWidth)
	for row, size := range Samples(n, MaxCells) {
		for column := range xAxis.cells() {
			cell := image.Rect(0, -yAxis.cellPixels(), xAxis.cellPixels(), 0).
				Add(image.Pt(area.Min.X+column*xAxis.cellPixels(), area.Max.Y-row*yAxis.cellPixels()))
			c.fill(cell, shade(float64(winner(row, column))/float64(size)))
		}
	}
	c.drawAxes(area, 0, xAxis, yAxis, kAxisLabel, "n (players)")
	c.drawColorBar(image.Rect(0, area.Min.Y, barWidth, area.Max.Y).Add(image.Pt(area.Max.X+2*pad, 0)))
	return c.RGBA
}

func (c canvas) drawColorBar(bar image.Rectangle) {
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
	c.writeVertical("winner / n", bar.Max.X+7*pad/2, (bar.Min.Y+bar.Max.Y)/2)
}
