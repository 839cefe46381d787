package table

import (
	"fmt"

	"duelbox/display"
	"duelbox/hw"
)

// wifiCode is the QR code for joining the box's hotspot. OK gives the same in
// words, and any other button closes it.
type wifiCode struct{ display.WiFi }

func (w *wifiCode) scene(*Table) display.Scene { return w.WiFi }

func (w *wifiCode) press(t *Table, button hw.Button) {
	t.pop()
	if button == hw.OK {
		t.tell("Wi-Fi", fmt.Sprintf("Name: %s\nPassword: %s\nIt has no internet, so tell Android to stay connected.", w.Name, w.Password))
	}
}

func (*wifiCode) legend() display.Legend {
	return gmLegend("Scan the code to join the box's Wi-Fi.", "Close", "Close", "Password")
}

// wifiItems is the menu's line for the hotspot, if there is one.
func (t *Table) wifiItems() []item {
	if t.opts.WiFi == (display.WiFi{}) {
		return nil
	}
	return []item{{label: "Join Wi-Fi", do: func() { t.push(&wifiCode{t.opts.WiFi}) }}}
}
