package display_test

import (
	"strings"
	"testing"

	"duelbox/display"
)

func TestTheWiFiCodeScans(t *testing.T) {
	for network, want := range map[display.WiFi]string{
		{Name: "Duelbox", Password: "k7qd2mx4abcd"}:   "WIFI:T:WPA;S:Duelbox;P:k7qd2mx4abcd;;",
		{Name: "Bo's table", Password: `a;b,c:d"e\f`}: `WIFI:T:WPA;S:Bo's table;P:a\;b\,c\:d\"e\\f;;`,

		{Name: strings.Repeat("n", 32), Password: strings.Repeat(";", 63)}: "WIFI:T:WPA;S:" + strings.Repeat("n", 32) + ";P:" + strings.Repeat(`\;`, 63) + ";;",
	} {
		if got, err := scan(network); err != nil || got != want {
			t.Errorf("%v scans as %q (%v), want %q", network, got, err, want)
		}
	}
}
