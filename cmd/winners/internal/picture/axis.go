package picture

import (
	"math/bits"

	"github.com/winners/winners/solve"
)

const (
	// maxPixels is the greatest length of an axis.
	maxPixels = 1000

	// MaxCells is the most values of a range that a heat map shows.
	MaxCells = maxPixels
)

// An axis lays a range of integers along a side of a picture. Each gets the same
// whole number of pixels; if there are too many for that, evenly spaced ones do.
type axis struct {
	solve.Range
	maxLength int // The most pixels that it may take.
}

// Samples returns all the values of a range, or for a long range the most that are
// asked for, evenly spaced, its two ends included.
func Samples(r solve.Range, limit int) []int64 {
	values := make([]int64, min(r.Len(), int64(limit)))
	for i := range values {
		values[i] = r.From + scale(int64(i), r.Len()-1, int64(len(values)-1))
	}
	return values
}

func (a axis) cells() int      { return int(min(a.Len(), int64(a.maxLength))) }
func (a axis) cellPixels() int { return a.maxLength / a.cells() }
func (a axis) pixels() int     { return a.cells() * a.cellPixels() }

// position returns the distance from the axis's start to the middle of a value.
func (a axis) position(value int64) int {
	cell := int(scale(value-a.From, int64(a.cells()-1), a.Len()-1))
	return cell*a.cellPixels() + a.cellPixels()/2
}

// ticks returns the start of the range and round values in it, at least spacing
// pixels apart.
func (a axis) ticks(spacing int) []int64 {
	minStep := (a.Len()-1)/int64(max(a.pixels()/spacing, 1)) + 1
	step := roundUp(minStep)
	ticks := []int64{a.From}
	for below := a.From / step; below < a.To/step; below++ {
		if value := (below + 1) * step; a.position(value)-a.position(a.From) >= spacing {
			ticks = append(ticks, value)
		}
	}
	return ticks
}

// roundUp returns the least of 1, 2, 5, 10, 20, 50… that reaches x, or 5·10^18.
func roundUp(x int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, step := range []int64{power, 2 * power, 5 * power} {
			if step >= x || step == 5e18 {
				return step
			}
		}
	}
}

// scale returns x * times / over without overflow, for 0 ≤ x ≤ over.
func scale(x, times, over int64) int64 {
	if over == 0 {
		return 0
	}
	high, low := bits.Mul64(uint64(x), uint64(times))
	quotient, _ := bits.Div64(high, low, uint64(over))
	return int64(quotient)
}
