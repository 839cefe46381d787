package display_test

import (
	"strings"
	"testing"

	"duelbox/display"
)

func TestTheWiFiCodeEscapesItsSeparators(t *testing.T) {
	got := display.WiFi{Name: "Bo's table", Password: `a;b,c:d"e\f`}.Code()
	if want := `WIFI:T:WPA;S:Bo's table;P:a\;b\,c\:d\"e\\f;;`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheWiFiCodeScans(t *testing.T) {
	for _, network := range []display.WiFi{
		{Name: "Duelbox", Password: "k7qd2mx4abcd"},
		{Name: strings.Repeat("n", 32), Password: strings.Repeat(";", 63)},
	} {
		if got, err := scan(network); err != nil || got != network.Code() {
			t.Errorf("%v scans as %q, %v", network, got, err)
		}
	}
}
