package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/winners/winners/solve"
)

var ranges = []solve.Range{
	{From: 1, To: 1}, {From: 1, To: 500}, {From: 7, To: 1006}, {From: 1, To: 1001},
	{From: 1, To: math.MaxInt64}, {From: math.MaxInt64 - 5, To: math.MaxInt64},
}

func TestSamplesIncreaseAndIncludeBothEnds(t *testing.T) {
	for _, r := range ranges {
		values := Samples(r, MaxCells)
		distinct := len(slices.Compact(slices.Clone(values)))
		if values[0] != r.From || values[len(values)-1] != r.To || !slices.IsSorted(values) || int64(distinct) != min(r.Len(), maxPixels) {
			t.Errorf("%v is sampled as %v", r, values)
		}
	}
}

func TestTicksAreOnTheAxisAndApart(t *testing.T) {
	const spacing = 80
	for _, r := range ranges {
		a, last := axis{r, maxPixels}, -spacing
		for _, value := range a.ticks(spacing) {
			at := a.position(value)
			if at-last < spacing-1 || at >= a.pixels() {
				t.Errorf("%v: the tick %d is at pixel %d, after one at %d", r, value, at, last)
			}
			last = at
		}
	}
}

func TestThePaletteGetsSteadilyLighter(t *testing.T) {
	last := -1
	for i := range 21 {
		grey := int(color.GrayModel.Convert(shade(float64(i) / 20)).(color.Gray).Y)
		if grey <= last {
			t.Errorf("step %d has lightness %d, after %d", i, grey, last)
		}
		last = grey
	}
}

func TestNRunsUpwardsAndKAcross(t *testing.T) {
	// Only the cell n = 101, k = 1 is bright.
	picture := HeatMap(solve.Range{From: 100, To: 101}, solve.Range{From: 1, To: 2}, func(row, column int) int64 {
		if row == 1 && column == 0 {
			return 101
		}
		return 1
	})
	size := picture.Bounds().Size()
	for point, bright := range map[image.Point]bool{{3, 3}: true, {7, 3}: false, {3, 7}: false, {7, 7}: false} { // In tenths.
		if got := picture.At(size.X*point.X/10, size.Y*point.Y/10) == shade(1); got != bright {
			t.Errorf("at %v tenths, bright is %t", point, got)
		}
	}
}

func TestPointsRiseWithTheirWinners(t *testing.T) {
	picture := Points(solve.Range{From: 1, To: 2}, solve.Range{From: 1, To: 1}, "k = 1", []solve.Cell{
		{Circle: solve.Circle{N: 1, K: 1}, Winner: 1}, {Circle: solve.Circle{N: 2, K: 1}, Winner: 2},
	})
	size, quarters := picture.Bounds().Size(), map[[2]bool]bool{}
	for i := range size.X * size.Y {
		if x, y := i%size.X, i/size.X; picture.At(x, y) == shade(0.3) {
			quarters[[2]bool{x > size.X/2, y < size.Y/2}] = true
		}
	}
	if len(quarters) != 2 || !quarters[[2]bool{}] || !quarters[[2]bool{true, true}] {
		t.Errorf("there are points in these quarters, by right and top: %v", quarters)
	}
}

func TestNamesAreEscapedInSVG(t *testing.T) {
	seats := []Seat{{"<script>", 2, false}, {`A & "B"`, 3, true}, {strings.Repeat("小明", 40), 1, false}}
	var file bytes.Buffer
	var svg struct {
		Seats []struct {
			Title string   `xml:"title"`
			Texts []string `xml:"text"`
		} `xml:"g"`
	}
	if err := errors.Join(Circle(&file, seats, "a < b"), xml.Unmarshal(file.Bytes(), &svg)); err != nil || len(svg.Seats) != len(seats) {
		t.Fatalf("got %+v, %v", svg, err)
	}
	for i, seat := range seats {
		got := svg.Seats[i]
		if got.Title != fmt.Sprintf("%s: turn %d", seat.Label, seat.Turn) || got.Texts[0] != fmt.Sprint(seat.Turn) ||
			!strings.HasPrefix(seat.Label, strings.TrimSuffix(got.Texts[1], "…")) || len(got.Texts[1]) > 3*(maxLabel+1) {
			t.Errorf("%+v is drawn as %q", seat, got)
		}
	}
}
