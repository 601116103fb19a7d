package picture

import (
	"math/bits"

	"github.com/winners/winners/solve"
)

const (
	// maxPixels is the maximum length of an axis.
	maxPixels = 1000

	// MaxCells is the maximum number of values on each axis of a heat map.
	MaxCells = maxPixels
)

// An axis maps a range of integers to one side of a picture. Each value gets
// the same whole number of pixels. If there are more values than pixels, an
// evenly spaced sample of them is shown.
type axis struct {
	solve.Range
	maxLength int // In pixels.
}

// Samples returns all the values in r if there are at most limit of them.
// Otherwise it returns limit evenly spaced values, including both ends of the
// range.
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

// position returns the distance in pixels from the start of the axis to the
// center of a value's cell.
func (a axis) position(value int64) int {
	cell := int(scale(value-a.From, int64(a.cells()-1), a.Len()-1))
	return cell*a.cellPixels() + a.cellPixels()/2
}

// ticks returns the values to label: the start of the range, followed by round
// numbers that are at least spacing pixels apart.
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

// roundUp returns the smallest of 1, 2, 5, 10, 20, 50, ... that is at least x,
// up to a maximum of 5·10^18.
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
