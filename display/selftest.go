package display

import (
	"fmt"

	"duelbox/hw/output"
)

func (t TestCard) draw(g *screen) {
	b := g.upright().window(8, screenWidth-18)
	// The controllers differ by two columns, so the border is on the outermost one.
	edge := bitmap(g.columns[:])
	edge.fill(0, 0, screenWidth, screenHeight)
	edge.invert(1, 1, screenWidth-2, screenHeight-2)
	edge.stamp(2, 27, plain.text("◀"))
	edge.window(0, screenWidth-2).right(27, plain.text("▶"))
	b.shout(5, t.Controller, big)
	b.paragraph(22, 30, "Is there a clean, thin line on all four sides?")
	b.say(footRow-3, "next: other   OK: save")
}

// plainLamps names the plain LEDs, in the order of output.Lights.Lamps.
var plainLamps = [len(output.Lights{}.Lamps)]string{"left locked", "right locked", "left critical", "right critical"}

func (t LampTest) draw(g *screen) {
	b := g.upright()
	b.heading("Lights", "")
	b.shout(headingHeight+6, fmt.Sprintf("%d of %d", t.LED+1, t.Of), big)
	if t.Of == len(plainLamps) && t.LED >= 0 && t.LED < t.Of {
		b.say(verdictRow-6, sentence(plainLamps[t.LED]))
	}
	b.places(footRow, max(t.Of, 1), t.LED)
}
