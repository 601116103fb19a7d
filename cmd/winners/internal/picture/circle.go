package picture

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// MaxSeats is the most seats that a picture of a circle can show legibly.
const MaxSeats = 200

// Lengths in the picture of a circle, in SVG user units.
const (
	seatRadius  = 17.0
	seatSpacing = 2.3 * seatRadius
	labelSize   = 17.0
	minRadius   = 130.0
	// maxLabel is the width, in ems, beyond which a name is truncated. The tooltip
	// always shows the full name.
	maxLabel = 18.0
)

const winnerColor = "#d1262f"

// A Seat is one seat in the picture of a circle.
type Seat struct {
	Label string // The seat's number or name. It must not contain control characters.
	Turn  int    // The turn on which the seat is eliminated, or 0 to hide it.
	Wins  bool
}

// Circle writes an SVG picture of the seats, arranged clockwise from the top.
// Each seat is a disc that is numbered and colored by its turn, with its label
// on the outside.
func Circle(out io.Writer, seats []Seat, subtitle string) error {
	radius, longest := max(minRadius, float64(len(seats))*seatSpacing/(2*math.Pi)), 0.0
	var winner string
	for _, seat := range seats {
		label, ems := Truncate(seat.Label)
		longest = max(longest, ems)
		if seat.Wins {
			winner = label
		}
	}
	radius = max(radius, 0.8*longest*labelSize) // Keep long names from overlapping.
	isCrowded := len(seats) > 12 && longest > 2
	// Scale the titles and the winner's name with the ring, so that they remain
	// legible when the whole picture is shrunk to fit a screen.
	zoom := max(1, radius/260)
	const legend = "Discs show the turn when each seat is eliminated."
	_, subtitleEms := measure(subtitle)
	half := max(radius+seatRadius+longest*labelSize+30, 7.5*zoom*max(subtitleEms+2, 28))
	height := radius + seatRadius + 50 // Measured from the center.
	if isCrowded {
		height = radius + seatRadius + longest*labelSize + 30
	}
	top, bottom := -(height + 70*zoom), height+30*zoom

	w := bufio.NewWriter(out)
	// Flush reports any write error.
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }
	text := func(y, size float64, style, content string) {
		printf(`<text y="%.1f" font-size="%.1f" %s>%s</text>`, y, size*zoom, style, escape(content))
	}
	printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="%.0f %.0f %.0f %.0f" width="%.0f" font-family="sans-serif" text-anchor="middle">`,
		-half, top, 2*half, bottom-top, min(2*half, 2000))
	printf(`<rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" fill="white"/>`, -half, top, 2*half, bottom-top)
	text(top+36*zoom, 24, "", "Josephus: elimination order")
	text(top+62*zoom, 15, "", subtitle)
	text(bottom-14*zoom, 15, `fill="#555"`, legend)
	if _, ems := measure(winner); ems > 0 {
		text(-14*zoom, 15, `fill="#555"`, "winner")
		text(18*zoom, min(28, 1.5*(radius-seatRadius)/zoom/ems), `font-weight="bold" fill="`+winnerColor+`"`, winner)
	}
	printf(`<circle r="%.1f" fill="none" stroke="#ccc"/>`, radius)

	for i, seat := range seats {
		angle := 360 * float64(i) / float64(len(seats))
		sin, cos := math.Sincos(angle * math.Pi / 180)
		progress := float64(max(seat.Turn-1, 0)) / max(float64(len(seats)-1), 1)
		fill, textColor, ring, emphasis := shade(progress), "white", "", ""
		if progress > 0.55 {
			textColor = "black"
		}
		turn, tooltip := strconv.Itoa(seat.Turn), fmt.Sprintf("%s: turn %d", seat.Label, seat.Turn)
		if seat.Turn == 0 {
			fill, ring, turn, tooltip = color.RGBA{255, 255, 255, 255}, ` stroke="#555"`, "", seat.Label
		}
		if seat.Wins {
			ring, emphasis = ` stroke-width="5" stroke="`+winnerColor+`"`, ` font-weight="bold" fill="`+winnerColor+`"`
		}
		printf(`<g transform="translate(%.1f %.1f)"><title>%s</title>`, radius*sin, -radius*cos, escape(tooltip))
		printf(`<circle r="%.0f" fill="#%02x%02x%02x"%s/><text y="5" font-size="14" fill="%s">%s</text>`,
			seatRadius, fill.R, fill.G, fill.B, ring, textColor, turn)
		label, _ := Truncate(seat.Label)
		printf(`<text %s font-size="%.0f"%s>%s</text></g>`, labelPosition(angle, isCrowded), labelSize, emphasis, escape(label))
	}
	printf(`</svg>`)
	return w.Flush()
}

// labelPosition returns the SVG attributes that place a label outside its disc.
// The angle is in degrees, clockwise from the top. In a crowded circle, labels
// are rotated to run along the radius, but are never upside down.
func labelPosition(angle float64, isCrowded bool) string {
	const gap, baseline = seatRadius + 8, 0.35 * labelSize
	sin, cos := math.Sincos(angle * math.Pi / 180)
	switch {
	case isCrowded && angle <= 180:
		return fmt.Sprintf(`transform="rotate(%.1f)" x="%.0f" y="%.1f" text-anchor="start"`, angle-90, gap, baseline)
	case isCrowded:
		return fmt.Sprintf(`transform="rotate(%.1f)" x="%.0f" y="%.1f" text-anchor="end"`, angle+90, -gap, baseline)
	}
	anchor := "middle"
	if sin > 0.3 {
		anchor = "start"
	} else if sin < -0.3 {
		anchor = "end"
	}
	return fmt.Sprintf(`x="%.1f" y="%.1f" text-anchor="%s"`, gap*sin, baseline-(gap+labelSize/2)*cos, anchor)
}

// measure returns the length in bytes of the longest prefix of text that fits
// in maxLabel, and the width of the whole text in ems. The width is an
// overestimate, because the viewer chooses the font.
func measure(text string) (fits int, ems float64) {
	for i, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth, r == 'W', r == 'M', r == 'm', r == 'w':
			ems += 1.05
		case unicode.IsUpper(r):
			ems += 0.78
		default:
			ems += 0.62
		}
		if ems <= maxLabel {
			fits = i + utf8.RuneLen(r)
		}
	}
	return fits, ems
}

// Truncate shortens a label if it is too wide, and returns the result and its
// width in ems.
func Truncate(label string) (short string, ems float64) {
	fits, ems := measure(label)
	if ems <= maxLabel+1 {
		return label, ems
	}
	return label[:fits] + "…", maxLabel + 1
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // Writing to a Builder cannot fail.
	return escaped.String()
}
