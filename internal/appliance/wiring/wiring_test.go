package wiring

import (
	"encoding/xml"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"duelbox/hw"
)

// published is the header by position, as the Pi's own pinout command prints it.
var published = strings.Fields(`3V3 5V GPIO2 5V GPIO3 GND GPIO4 GPIO14 GND GPIO15
	GPIO17 GPIO18 GPIO27 GND GPIO22 GPIO23 3V3 GPIO24 GPIO10 GND
	GPIO9 GPIO25 GPIO11 GPIO8 GND GPIO7 GPIO0 GPIO1 GPIO5 GND
	GPIO6 GPIO12 GPIO13 GND GPIO19 GPIO16 GPIO26 GPIO20 GND GPIO21`)

func TestPinsAreAsPublished(t *testing.T) {
	var drawn []string
	for _, row := range regexp.MustCompile(`(\S+) \(..\) \(..\) (\S+)`).FindAllStringSubmatch(Text(hw.DefaultConfig()), -1) {
		drawn = append(drawn, row[1:]...)
	}
	if !slices.Equal(drawn, published) {
		t.Errorf("the header is drawn as %v", drawn)
	}
}

func TestEachWireGoesToTheRightKindOfPin(t *testing.T) {
	plain := hw.DefaultConfig()
	plain.LEDs.Kind, plain.OLED.Bus, plain.Pins[hw.Left1] = hw.PlainLEDs, 0, 18
	for board, wires := range map[hw.Config]map[string]string{
		hw.DefaultConfig(): {
			"OLED VCC": "3V3", "OLED GND": "GND", "OLED SDA": "GPIO2", "OLED SCL": "GPIO3",
			"button left 1": "GPIO17", "button right 6": "GPIO26", "button OK": "GPIO6",
			"left buttons' ground": "GND", "right buttons' ground": "GND", "GM buttons' ground": "GND",
			stripData: "GPIO10", stripClock: "GPIO11", "strip and shifter 5 V": "5V", "strip and shifter ground": "GND",
			"buzzer's resistor": "GPIO13", "buzzer +": "5V", "transistor's emitter": "GND",
		},
		plain: {
			"OLED SDA": "GPIO0", "OLED SCL": "GPIO1", "button left 1": "GPIO18",
			"LED left locked": "GPIO7", "LED right critical": "GPIO10", "LEDs' ground": "GND",
		},
	} {
		h := newHeader(board)
		for use, want := range wires {
			if at := h.find(use); at == 0 || published[at-1] != want || h[at].colour == "" {
				t.Errorf("%s is at position %d, want a wire to %s", use, at, want)
			}
		}
	}
}

func TestPartsThatAreLeftOutAreNotDrawn(t *testing.T) {
	board := hw.DefaultConfig()
	board.LEDs.Kind, board.Sound = hw.NoLEDs, false
	if part := regexp.MustCompile(`(?i)buzzer|strip|\bLED|SPI`).FindString(Text(board) + SVG(board)); part != "" {
		t.Errorf("%s is drawn", part)
	}
}

func TestAWS2812StripHasNoClockWire(t *testing.T) {
	board := hw.DefaultConfig()
	board.LEDs.Chip = hw.WS2812
	if text := Text(board); !strings.Contains(text, "Leg 2 to pin 19") || strings.Contains(text, "clock") || strings.Contains(text, "CI") {
		t.Errorf("the drawing is\n%s", text)
	}
}

func TestTextFitsATerminal(t *testing.T) {
	board := hw.DefaultConfig()
	for _, board.LEDs.Kind = range []hw.LEDKind{hw.StripLEDs, hw.PlainLEDs} {
		for line := range strings.Lines(Text(board)) {
			if len(line) > 80 {
				t.Errorf("too wide: %s", line)
			}
		}
	}
}

func TestTheDocsShowTheDefaultDrawing(t *testing.T) {
	drawing := SVG(hw.DefaultConfig())
	if err := xml.Unmarshal([]byte(drawing), new(struct{})); err != nil {
		t.Error(err)
	}
	if saved, _ := os.ReadFile("../../../docs/img/wiring.svg"); string(saved) != drawing {
		t.Error("run: go run ./cmd/duelbox wiring --svg > docs/img/wiring.svg")
	}
}
