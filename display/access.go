package display

import (
	"image/color"
	"strings"

	"github.com/boombuler/barcode/qr"
)

func (a Access) draw(g *screen) {
	b := g.upright()
	code := qrCode(a.URL)
	bitmap(g.columns[:]).stamp(0, 0, code)
	b = b.window(len(code)+1, len(b))
	b.say(1, a.Title)
	address := a.Address
	if colon := strings.LastIndex(address, ":"); colon > 0 && len(plain.text(address)) > len(b) {
		address = address[:colon] + "\n" + address[colon:]
	}
	b.paragraph(lineHeight+3, 3*lineHeight, address)
	if len(bold.text(a.Code)) <= len(b) {
		b.shout(verdictRow, a.Code, bold)
		return
	}
	first, second, _ := strings.Cut(a.Code, "-")
	b.shout(verdictRow-9, first+"-", bold)
	b.shout(verdictRow+4, second, bold)
}

// qrCode returns a QR code, dark on a lit square as tall as the screen, or
// nothing if it would not fit. Up to 53 bytes get two pixels to a module, and
// longer text, at one, is hard for a phone to read.
func qrCode(text string) bitmap {
	const quiet = 3 // the least lit pixels on each side
	code, err := qr.Encode(text, qr.L, qr.Auto)
	if err != nil {
		return nil
	}
	modules := code.Bounds().Dx()
	scale := (screenHeight - 2*quiet) / modules
	if scale == 0 {
		return nil
	}
	square, margin := make(bitmap, screenHeight), (screenHeight-modules*scale)/2
	square.fill(0, 0, screenHeight, screenHeight)
	for x := range modules {
		for y := range modules {
			if color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}) {
				square.invert(margin+x*scale, margin+y*scale, scale, scale)
			}
		}
	}
	return square
}
