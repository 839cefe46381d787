package wiring

import (
	"fmt"

	"duelbox/hw"
)

// circuit is how one kind of part is connected. Its notes say all that its
// picture does, since the text drawing has only those.
type circuit struct {
	title  string
	notes  []string
	height int // of the picture
	draw   func(*canvas)
}

func circuits(board hw.Config, h *header) []circuit {
	all := []circuit{buttonCircuit(), oledCircuit(board.OLED, h)}
	switch board.LEDs.Kind {
	case hw.StripLEDs:
		all = append(all, stripCircuit(board.LEDs.Chip, h))
	case hw.PlainLEDs:
		all = append(all, lampCircuit())
	}
	if board.Sound {
		all = append(all, buzzerCircuit(hw.HeaderPin(board.BuzzerPin)))
	}
	return all
}

func pinTag(at int) string { return fmt.Sprint("pin ", at) }

// resistor is 50 long, and starts at x.
func (c *canvas) resistor(x, y int, value string) {
	c.stroke(ink, "M%d %dv-7h50v14h-50z", x, y)
	c.text(x+25, y-17, 12, middle, ink, value)
}

func buttonCircuit() circuit {
	return circuit{
		title:  "Buttons",
		notes:  []string{"One leg to its own pin and the other to ground, with no resistor."},
		height: 32,
		draw: func(c *canvas) {
			c.stroke(ink, "M110 50H215M255 50H360M212 41h46M235 41v-9m-8 0h16")
			c.dot(215, 50, 4, ink)
			c.dot(255, 50, 4, ink)
			c.tag(90, 50, 80, faint, "its pin")
			c.tag(380, 50, 80, ink, "ground")
		},
	}
}

func oledCircuit(oled hw.OLEDConfig, h *header) circuit {
	data, clock := pinTag(h.find(oledData)), pinTag(h.find(oledClock))
	notes := []string{"Go by the names on the module: their order varies. VCC takes 3.3 V."}
	if h.find(oledData) == 0 {
		data, clock = "overlay", "overlay"
		notes = append(notes, fmt.Sprintf("SDA and SCL go to the pins that the overlay for I2C bus %d gives.", oled.Bus))
	}
	return circuit{title: "OLED", notes: notes, height: 80, draw: func(c *canvas) {
		c.box(105, 58, 260, 48, 6, ink)
		c.text(235, 93, 13, middle, metal, "128 x 64, I2C")
		for i, wire := range [][2]string{{"GND", pinTag(oledGround)}, {"VCC", pinTag(oledPower)}, {"SCL", clock}, {"SDA", data}} {
			x := 139 + 64*i
			c.stroke(oledColour, "M%d 40V58", x)
			c.tag(x, 32, 58, oledColour, wire[1])
			c.text(x, 70, 12, middle, paper, wire[0])
		}
	}}
}

func stripCircuit(chip hw.StripChip, h *header) circuit {
	const ground, open = "ground", ""
	data, clock := pinTag(h.find(stripData)), pinTag(h.find(stripClock))
	// A chip's legs are numbered down the left from the notch, and up the right.
	legs := [14]string{ground, data, "strip DI", ground, clock, "strip CI", ground, open, ground, ground, open, ground, ground, pinTag(stripPower)}
	signals := fmt.Sprintf("Leg 2 to %s and leg 3 to DI. Leg 5 to %s and leg 6 to CI.", data, clock)
	free := "8 and 11"
	if chip == hw.WS2812 {
		legs[2], legs[4], legs[5] = "strip DIN", ground, open
		signals, free = fmt.Sprintf("Leg 2 to %s and leg 3 to the WS2812 strip's DIN.", data), "6, 8 and 11"
	}
	return circuit{
		title: "LED strip, through a 74AHCT125 level shifter",
		notes: []string{
			signals,
			fmt.Sprintf("Leg 14 and the strip's 5 V to %s. Legs %s stay free.", pinTag(stripPower), free),
			fmt.Sprintf("All other legs and the strip's GND to ground, %s.", pinTag(stripGround)),
		},
		height: 180,
		draw: func(c *canvas) {
			c.box(195, 38, 80, 166, 4, ink)
			c.dot(235, 38, 9, panel)
			for i, to := range legs {
				out, align, y := -1, start, 52+23*i
				if i >= len(legs)/2 {
					out, align, y = 1, end, 52+23*(len(legs)-1-i)
				}
				c.text(235+out*34, y, 12, align, paper, fmt.Sprint(i+1))
				c.box(235+out*45-5, y-3, 10, 6, 0, faint)
				if to == open {
					continue
				}
				wire := ledColour
				if to == ground {
					wire = ink
				}
				c.stroke(wire, "M%d %dh%d", 235+out*50, y, out*60)
				c.tag(235+out*145, y, 80, wire, to)
			}
		},
	}
}

func lampCircuit() circuit {
	return circuit{
		title:  "Plain LEDs",
		notes:  []string{"Each pin through 330 to 470 ohm to the long leg; the short leg to ground."},
		height: 50,
		draw: func(c *canvas) {
			c.stroke(ink, "M110 60H155M205 60H260v-11l20 11l-20 11v-11M280 49v22M280 60H360M276 43l8 -8M284 45l8 -8")
			c.resistor(155, 60, "330 ohm")
			c.tag(90, 60, 80, ledColour, "its pin")
			c.tag(380, 60, 80, ledColour, pinTag(lampGround))
		},
	}
}

func buzzerCircuit(at int) circuit {
	return circuit{
		title: "Active buzzer, through an NPN transistor",
		notes: []string{
			fmt.Sprintf("Base (B) through 1 kilohm to %s. Emitter (E) to %s.", pinTag(at), pinTag(buzzerGround)),
			fmt.Sprintf("Collector (C) to the buzzer's minus, and its plus to %s.", pinTag(buzzerPower)),
			"The 1N4148 diode goes across the buzzer, with its stripe at the plus.",
		},
		height: 140,
		draw: func(c *canvas) {
			c.stroke(ink, "M110 126H140M190 126H222M222 112v28M222 121l20 -13V90H360M222 131l20 13V158H360M242 144l-9 -1m9 1l-5 -8")
			c.resistor(140, 126, "1 kilohm")
			c.stroke(ink, "M254 90V50H283m0 -9v18l18 -9zM301 41v18M301 50H330V90")
			c.dot(254, 90, 3, ink)
			c.dot(330, 90, 3, ink)
			c.text(248, 50, 12, end, ink, "diode")
			c.text(307, 40, 12, start, ink, "stripe")
			c.dot(292, 90, 17, ink)
			c.dot(292, 90, 4, panel)
			c.text(292, 119, 12, middle, ink, "buzzer")
			c.text(267, 79, 15, middle, ink, "−")
			c.text(317, 79, 15, middle, ink, "+")
			c.text(211, 116, 12, middle, ink, "B")
			c.text(252, 106, 12, middle, ink, "C")
			c.text(252, 146, 12, middle, ink, "E")
			c.tag(90, 126, 80, buzzerColour, pinTag(at))
			c.tag(380, 90, 80, buzzerColour, pinTag(buzzerPower))
			c.tag(380, 158, 80, buzzerColour, pinTag(buzzerGround))
		},
	}
}
