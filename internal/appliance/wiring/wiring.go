// Package wiring draws the Pi's 40-pin header, with what goes on each pin for
// a given config, as text and as SVG.
package wiring

import (
	"fmt"
	"strings"

	"duelbox/hw"
	"duelbox/internal/appliance/config"
)

const headerPins = 40

// colour is an SVG colour, shared by all of one part's wires.
type colour string

const (
	leftColour   colour = "#1d62b8"
	rightColour  colour = "#b4530a"
	gmColour     colour = "#7441b0"
	oledColour   colour = "#0b7a75"
	ledColour    colour = "#3d7a1c"
	buzzerColour colour = "#b02a72"
)

// The supply pins that the build uses, by position on the header. Any other
// pin of the same supply would do as well.
const (
	oledPower    = 1
	stripPower   = 2
	buzzerPower  = 4
	stripGround  = 6
	oledGround   = 9
	leftGround   = 14
	lampGround   = 25
	gmGround     = 30
	buzzerGround = 34
	rightGround  = 39
)

// What a bus's pins carry.
const (
	oledData   = "OLED SDA"
	oledClock  = "OLED SCL"
	stripData  = "shifter leg 2 (data)"
	stripClock = "shifter leg 5 (clock)"
)

// busLines is by BCM number. SPI also holds three pins that take no wire.
var busLines = map[int]string{0: oledData, 1: oledClock, 2: oledData, 3: oledClock, 10: stripData, 11: stripClock}

var keyColours = map[string]colour{
	"buttons.left": leftColour, "buttons.right": rightColour,
	"buttons.back": gmColour, "buttons.next": gmColour, "buttons.ok": gmColour,
	"oled.bus": oledColour, "leds.kind": ledColour, "leds.pins": ledColour, "buzzer.pin": buzzerColour,
}

type pin struct {
	name string // as the Pi's own diagrams have it
	use  string
	// colour is set where a wire goes.
	colour colour
}

// header is indexed by position, from 1.
type header [headerPins + 1]pin

func newHeader(board hw.Config) *header {
	h := new(header)
	for i := range h {
		h[i].name = "GND"
	}
	h[1].name, h[17].name, h[2].name, h[4].name = "3V3", "3V3", "5V", "5V"
	for bcm := range hw.LastPin + 1 {
		h[hw.HeaderPin(bcm)].name = fmt.Sprint("GPIO", bcm)
	}
	for _, use := range config.PinUses(board) {
		at := hw.HeaderPin(use.Pin)
		switch {
		case !use.Bus:
			h.wire(at, strings.TrimPrefix(use.Part, "the "), keyColours[use.Key])
		case busLines[use.Pin] != "" && (busLines[use.Pin] != stripClock || board.LEDs.Chip != hw.WS2812):
			h.wire(at, busLines[use.Pin], keyColours[use.Key])
		default:
			h[at].use = "(keep free: SPI)"
		}
	}
	h.wire(oledPower, "OLED VCC", oledColour)
	h.wire(oledGround, "OLED GND", oledColour)
	h.wire(leftGround, "left buttons' ground", leftColour)
	h.wire(rightGround, "right buttons' ground", rightColour)
	h.wire(gmGround, "GM buttons' ground", gmColour)
	switch board.LEDs.Kind {
	case hw.StripLEDs:
		h.wire(stripPower, "strip and shifter 5 V", ledColour)
		h.wire(stripGround, "strip and shifter ground", ledColour)
	case hw.PlainLEDs:
		h.wire(lampGround, "LEDs' ground", ledColour)
	}
	if board.Sound {
		h.wire(hw.HeaderPin(board.BuzzerPin), "buzzer's resistor", buzzerColour)
		h.wire(buzzerPower, "buzzer +", buzzerColour)
		h.wire(buzzerGround, "transistor's emitter", buzzerColour)
	}
	return h
}

func (h *header) wire(at int, use string, c colour) { h[at].use, h[at].colour = use, c }

// find returns the position of the pin with that use, or 0.
func (h *header) find(use string) int {
	for at, p := range h {
		if p.use == use {
			return at
		}
	}
	return 0
}

const orientation = "Seen from above, with the SD card's end at the top and the even pins along the board's edge."

// Text draws the header for a terminal of 80 columns.
func Text(board hw.Config) string {
	var b strings.Builder
	h := newHeader(board)
	fmt.Fprintf(&b, "%s\n\n", strings.Replace(orientation, " and ", "\nand ", 1))
	for odd := 1; odd < headerPins; odd += 2 {
		left, right := h[odd], h[odd+1]
		line := fmt.Sprintf("%22s  %6s (%2d) (%2d) %-6s  %s", left.use, left.name, odd, odd+1, right.name, right.use)
		fmt.Fprintln(&b, strings.TrimRight(line, " "))
	}
	fmt.Fprintln(&b)
	for _, c := range circuits(board, h) {
		fmt.Fprintf(&b, "%s\n  %s\n", c.title, strings.Join(c.notes, "\n  "))
	}
	return b.String()
}
