package picture

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A canvas is an image and the fonts for drawing text on it.
type canvas struct {
	*image.RGBA
	text, title face
}

type face struct{ font.Face }

func (f face) width(text string) int { return font.MeasureString(f, text).Ceil() }

func newCanvas() canvas {
	// The font is built in, so neither Parse nor NewFace can fail.
	typeface, _ := opentype.Parse(goregular.TTF)
	ofSize := func(pixels float64) face {
		// At 72 DPI, one point is one pixel.
		f, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: pixels, DPI: 72})
		return face{f}
	}
	return canvas{text: ofSize(textSize), title: ofSize(titleSize)}
}

func (c canvas) fill(r image.Rectangle, fill color.Color) {
	draw.Draw(c.RGBA, r, image.NewUniform(fill), image.Point{}, draw.Src)
}

// An alignment is the horizontal alignment of text. Its value is the number of
// half-widths of the text that lie to the left of the given position.
type alignment int

const (
	alignLeft alignment = iota
	alignCenter
	alignRight
)

// write draws text with its capital letters vertically centered on y.
func (c canvas) write(f face, text string, x, y int, align alignment) {
	start := fixed.P(x-f.width(text)*int(align)/2, y+f.Metrics().CapHeight.Round()/2)
	(&font.Drawer{Dst: c.RGBA, Src: image.Black, Face: f, Dot: start}).DrawString(text)
}

// writeVertical draws text rotated 90° counterclockwise, centered on (x, y).
func (c canvas) writeVertical(text string, x, y int) {
	length, height := c.text.width(text), 3*textSize/2
	horizontal := canvas{RGBA: image.NewRGBA(image.Rect(0, 0, length, height))}
	horizontal.fill(horizontal.Bounds(), color.White)
	horizontal.write(c.text, text, 0, height/2, alignLeft)
	for along := range length {
		for down := range height {
			c.Set(x-height/2+down, y+length/2-along, horizontal.At(along, down))
		}
	}
}
