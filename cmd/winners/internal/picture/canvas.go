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

// A canvas is an image that can be written on.
type canvas struct {
	*image.RGBA
	text, title face
}

type face struct{ font.Face }

func (f face) width(text string) int { return font.MeasureString(f, text).Ceil() }

func newCanvas() canvas {
	typeface, _ := opentype.Parse(goregular.TTF) // It is built in, so neither this nor a face can fail.
	ofSize := func(pixels float64) face {
		f, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: pixels, DPI: 72}) // A point is then a pixel.
		return face{f}
	}
	return canvas{text: ofSize(textSize), title: ofSize(titleSize)}
}

func (c canvas) fill(r image.Rectangle, fill color.Color) {
	draw.Draw(c.RGBA, r, image.NewUniform(fill), image.Point{}, draw.Src)
}

// An alignment is how many halves of a text lie to the left of its position.
type alignment int

const (
	alignLeft alignment = iota
	alignCenter
	alignRight
)

// write writes text with the middle of its capitals at height y.
func (c canvas) write(f face, text string, x, y int, align alignment) {
	start := fixed.P(x-f.width(text)*int(align)/2, y+f.Metrics().CapHeight.Round()/2)
	(&font.Drawer{Dst: c.RGBA, Src: image.Black, Face: f, Dot: start}).DrawString(text)
}

// writeVertical writes text turned a quarter to the left, centred on a point.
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
