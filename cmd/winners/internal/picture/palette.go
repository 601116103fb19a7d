package picture

import (
	"image/color"
	"math"
)

// viridis contains ten evenly spaced colors from the palette by Nathaniel
// Smith, Stéfan van der Walt and Eric Firing (CC0). Its lightness increases
// uniformly, so it remains readable in grayscale and for color-blind readers.
var viridis = [...]uint32{
	0x440154, 0x482878, 0x3e4989, 0x31688e, 0x26828e,
	0x1f9e89, 0x35b779, 0x6ece58, 0xb5de2b, 0xfde725,
}

// shade returns the color for a value between 0 and 1.
func shade(value float64) color.RGBA {
	position := value * float64(len(viridis)-1)
	below := min(int(position), len(viridis)-2)
	channel := func(shift int) uint8 {
		from, to := float64(uint8(viridis[below]>>shift)), float64(uint8(viridis[below+1]>>shift))
		return uint8(math.Round(from + (to-from)*(position-float64(below))))
	}
	return color.RGBA{R: channel(16), G: channel(8), B: channel(0), A: 0xff}
}
