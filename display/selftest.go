package display

import (
	"fmt"

	"duelbox/hw/output"
)

func (t TestCard) draw(s *screen) {
	b := s.upright().window(8, screenWidth-18)
	// The controllers differ by two columns, so the border is on the outermost one.
	edge := bitmap(s.columns[:])
	edge.fill(0, 0, screenWidth, screenHeight)
	edge.invert(1, 1, screenWidth-2, screenHeight-2)
	edge.stamp(2, 27, plain.text("◀"))
	edge.window(0, screenWidth-2).right(27, plain.text("▶"))
	b.writeLarge(5, t.Controller, big)
	b.paragraph(22, 30, "Is there a clean, thin line on all four sides?")
	b.writeCentred(footRow-3, "next: other   OK: save")
}

func (t LampTest) draw(s *screen) {
	b := s.upright()
	b.heading("Lights", "")
	b.writeLarge(headingHeight+6, fmt.Sprintf("%d of %d", t.LED+1, t.Of), big)
	if t.Of == len(output.LampNames) && t.LED >= 0 && t.LED < t.Of {
		b.writeCentred(verdictRow-6, sentence(output.LampNames[t.LED]))
	}
	b.positionDots(footRow, max(t.Of, 1), t.LED)
}
