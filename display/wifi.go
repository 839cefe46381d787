package display

import "strings"

// WiFi shows a QR code with which a phone joins a WPA network.
type WiFi struct{ Name, Password string }

var wifiEscapes = strings.NewReplacer(`\`, `\\`, `;`, `\;`, `,`, `\,`, `:`, `\:`, `"`, `\"`)

// Code returns the text of the QR code, in the form that the cameras of Android and iOS know.
func (w WiFi) Code() string {
	return "WIFI:T:WPA;S:" + wifiEscapes.Replace(w.Name) + ";P:" + wifiEscapes.Replace(w.Password) + ";;"
}

func (w WiFi) draw(g *screen) {
	b := g.upright()
	code := qrCode(w.Code())
	bitmap(g.columns[:]).stamp(0, 0, code)
	b = b.window(len(code)+1, len(b))
	b.say(1, "Join Wi-Fi")
	b.paragraph(lineHeight+3, 3*lineHeight, w.Name)
	b.say(screenHeight-lineHeight-1, "OK: password")
}

func (WiFi) glow() glow { return glow{} }
