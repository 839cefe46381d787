package config

import (
	"slices"
	"strconv"
	"strings"

	"duelbox/engine/keys"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/internal/files/tomlfile"
)

// PinUse says what one pin is used for.
type PinUse struct {
	Pin  int
	Part string // as in "the buzzer"
	// Key is the config key that chooses the pin.
	Key string
	// Bus is set where the kernel's I2C or SPI driver holds the pin, and not the box.
	Bus bool
	// Output is set for an LED or the buzzer.
	Output bool
}

// PinUses lists every pin that a board wired as h uses, starting with those of the buses.
func PinUses(h hw.Config) []PinUse {
	var uses []PinUse
	for _, pin := range h.OLED.Pins() {
		uses = append(uses, PinUse{Pin: pin, Part: "the OLED's I2C bus", Key: "oled.bus", Bus: true})
	}
	if h.LEDs.Kind == hw.StripLEDs {
		for _, pin := range hw.SPIPins {
			uses = append(uses, PinUse{Pin: pin, Part: "the LED strip's SPI bus", Key: "leds.kind", Bus: true})
		}
	}
	for b := range hw.Button(hw.Buttons) {
		group, _, _ := strings.Cut(strings.ToLower(b.String()), " ")
		uses = append(uses, PinUse{Pin: h.Pins[b], Part: "the button " + b.String(), Key: "buttons." + group})
	}
	if h.LEDs.Kind == hw.PlainLEDs {
		for i, pin := range h.LEDs.Pins {
			uses = append(uses, PinUse{Pin: pin, Part: "the LED " + output.LampNames[i], Key: "leds.pins", Output: true})
		}
	}
	if h.Sound {
		uses = append(uses, PinUse{Pin: h.BuzzerPin, Part: "the buzzer", Key: "buzzer.pin", Output: true})
	}
	return uses
}

// checkPins refuses a pin that has two uses. The error names the later of the two lines in the file.
func checkPins(h hw.Config, set keys.Values, file *tomlfile.File) error {
	line := func(u PinUse) int {
		if !set.Has(u.Key) {
			return 0
		}
		return file.Line(u.Key)
	}
	uses := PinUses(h)
	for i, blamed := range uses {
		first := slices.IndexFunc(uses, func(u PinUse) bool { return u.Pin == blamed.Pin })
		if first == i {
			continue
		}
		other := uses[first]
		if !other.Bus && line(other) > line(blamed) {
			blamed, other = other, blamed
		}
		return keys.Errorf(blamed.Key, "GPIO %d, for %s, is taken by %s; %s", blamed.Pin, blamed.Part, other.Part, freePins(uses, blamed))
	}
	return nil
}

// unsuited reports whether a pin, though allowed, should not be suggested for a use. Pins 0 and 1
// are meant for a HAT's EEPROM, and 14 and 15 are the serial console's. Those up to 8 are high
// until the box starts, which would sound a buzzer or light an LED.
func unsuited(pin int, use PinUse) bool {
	return pin <= 1 || pin == 14 || pin == 15 || use.Output && pin <= 8
}

func freePins(uses []PinUse, wanted PinUse) string {
	var free []string
	for pin := range hw.LastPin + 1 {
		if !unsuited(pin, wanted) && !slices.ContainsFunc(uses, func(u PinUse) bool { return u.Pin == pin }) {
			free = append(free, strconv.Itoa(pin))
		}
	}
	if free == nil {
		return "no suitable pin is free"
	}
	return "free: " + strings.Join(free, ", ")
}
