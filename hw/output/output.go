// Package output holds the values that package display makes and package hw shows, so that neither
// imports the other.
package output

import (
	"image"
	"image/color"
)

// The size of the screen. A page is a row of bytes, eight pixels high.
const (
	Width  = 128
	Height = 64
	Pages  = Height / 8
)

// Picture is the screen in the controller's own order: pages from the top, with bit 0 on top.
// A *Picture is a draw.Image.
type Picture [Pages][Width]byte

// Lit reports whether the pixel at x, y, which must be on the screen, is on.
func (p *Picture) Lit(x, y int) bool { return p[y/8][x]>>(y%8)&1 != 0 }

// ColorModel implements image.Image.
func (*Picture) ColorModel() color.Model { return color.Palette{color.Black, color.White} }

// Bounds implements image.Image.
func (*Picture) Bounds() image.Rectangle { return image.Rect(0, 0, Width, Height) }

// At implements image.Image.
func (p *Picture) At(x, y int) color.Color {
	if image.Pt(x, y).In(p.Bounds()) && p.Lit(x, y) {
		return color.White
	}
	return color.Black
}

// Set implements draw.Image.
func (p *Picture) Set(x, y int, c color.Color) {
	if !image.Pt(x, y).In(p.Bounds()) {
		return
	}
	p[y/8][x] &^= 1 << (y % 8)
	if p.ColorModel().Convert(c) == color.White {
		p[y/8][x] |= 1 << (y % 8)
	}
}

// Lights is the state of every LED. A board shows whichever kind it has.
type Lights struct {
	// Strip starts at the left seat's end. LEDs past its length are dark.
	Strip []color.RGBA
	// Lamps are the plain LEDs, which LampNames names.
	Lamps [4]bool
}

// LampNames names the plain LEDs, in the order of Lights.Lamps.
var LampNames = [4]string{"left locked", "right locked", "left critical", "right critical"}
