package display

import (
	"image/color"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// WiFi shows a QR code with which a phone joins a WPA network.
type WiFi struct{ Name, Password string }

var wifiEscapes = strings.NewReplacer(`\`, `\\`, `;`, `\;`, `,`, `\,`, `:`, `\:`, `"`, `\"`)

func (w WiFi) draw(s *screen) {
	// This is the form that the cameras of Android and iOS know.
	b := s.besideQRCode("WIFI:T:WPA;S:"+wifiEscapes.Replace(w.Name)+";P:"+wifiEscapes.Replace(w.Password)+";;", "Join Wi-Fi")
	b.paragraph(lineHeight+3, 3*lineHeight, w.Name)
	b.writeCentred(screenHeight-lineHeight-1, "OK: password")
}

func (a Access) draw(s *screen) {
	b := s.besideQRCode(a.URL, a.Title)
	address := a.Address
	if colon := strings.LastIndex(address, ":"); colon > 0 && plain.width(address) > len(b) {
		address = address[:colon] + "\n" + address[colon:]
	}
	b.paragraph(lineHeight+3, 3*lineHeight, address)
	if bold.width(a.Code) <= len(b) {
		b.writeLarge(verdictRow, a.Code, bold)
		return
	}
	first, second, _ := strings.Cut(a.Code, "-")
	b.writeLarge(verdictRow-9, first+"-", bold)
	b.writeLarge(verdictRow+4, second, bold)
}

// besideQRCode draws a QR code at the left, and returns the room beside it, which it gives a title.
func (s *screen) besideQRCode(text, title string) bitmap {
	code := qrCode(text)
	bitmap(s.columns[:]).stamp(0, 0, code)
	rest := s.upright().window(len(code)+1, screenWidth)
	rest.writeCentred(1, title)
	return rest
}

// qrCode returns a QR code, dark on a lit square as tall as the screen, or
// nothing if it would not fit. Text of up to 53 bytes gets two pixels for each square
// of the code. Longer text gets one, which is hard for a phone to read.
func qrCode(text string) bitmap {
	const quiet = 3 // the narrowest margin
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
