package table_test

import (
	"strings"
	"testing"
	"testing/synctest"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/internal/table/tabletest"
)

func TestTheMenuShowsHowToJoinTheHotspot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := display.WiFi{Name: "Duelbox", Password: "k7qd2mx4abcd"}
		box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) { o.WiFi = network })
		gm(t, box, "Join Wi-Fi")
		equal(t, "code", showing[display.WiFi](t, box), network)
		box.Press(hw.OK)
		if text := showing[display.Message](t, box).Text; !strings.Contains(text, network.Password) {
			t.Errorf("the words are %q", text)
		}
	})
}
