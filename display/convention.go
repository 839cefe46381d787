package display

import (
	"fmt"

	"duelbox/engine"
)

func (l Lesson) draw(s *screen) {
	if l.Scene == nil {
		for _, place := range s.shared() {
			place.poster(l.Caption)
		}
		return
	}
	l.Scene.draw(s)
	if l.Caption == "" {
		return
	}
	// A caption of one line covers the names. A longer one covers the tracks too.
	for _, place := range s.shared() {
		if narrow.width(l.Caption) <= len(place)-2 {
			place.erase(nameRow-1, lineHeight+1)
			place.window(1, len(place)-2).writeCentred(nameRow, l.Caption)
			place.invert(0, nameRow-1, len(place), lineHeight+1)
			continue
		}
		place.erase(0, stageTop)
		place.window(1, len(place)-2).paragraph(0, stageTop, l.Caption)
		if len(wrap(l.Caption, len(place)-2, narrow)) < stageTop/lineHeight {
			place.invert(0, 0, len(place), stageTop-1)
		}
	}
}

// poster fills the screen's height with text, as large as fits.
func (b bitmap) poster(text string) {
	for _, f := range []*face{big, bold} {
		lines, pitch := wrap(text, len(b), f), f.capitals*3/2
		fits := len(lines)*pitch <= screenHeight
		for _, line := range lines {
			fits = fits && f.fits(line, len(b))
		}
		if fits {
			for i, line := range lines {
				b.writeLarge((screenHeight-len(lines)*pitch+f.capitals/2)/2+i*pitch, line, f)
			}
			return
		}
	}
	b.paragraph(0, screenHeight, text)
}

func (n Initials) draw(s *screen) {
	other := s.half(n.Seat.Other())
	other.centre(2, crown.doubled())
	other.writeLarge(34, fmt.Sprint(n.Streak), big)
	other.writeCentred(footRow-5, "in a row")

	const pitch = 17
	h, letters := s.half(n.Seat), []rune(n.Letters)
	if n.Stay {
		h.writeCentred(2, n.Letters)
		h.writeLarge(headingHeight+6, "STAY ON?", bold)
		h.writeCentred(footRow-12, "6 stay on")
		h.writeCentred(footRow-1, "5 step down")
		return
	}
	h.writeCentred(2, "Your initials")
	for i, letter := range letters {
		cell := h.window((len(h.bitmap)-len(letters)*pitch)/2+i*pitch+1, pitch-2)
		cell.writeLarge(headingHeight+4, string(letter), big)
		if i == n.At {
			cell.invert(0, headingHeight+1, len(cell), big.capitals+6)
		}
		cell.fill(0, headingHeight+big.capitals+8, len(cell), 1)
	}
	h.writeCentred(footRow-12, "3 ◀ ▶ 4")
	h.writeCentred(footRow-1, "5← 6✓")
}

func (l Leaders) draw(s *screen) {
	const perColumn = 5
	for _, place := range s.shared() {
		place.heading("Wins in a row", "")
		if len(l.Rows) == 0 {
			place.paragraph(headingHeight, screenHeight-headingHeight, "None yet. Be the first!")
		}
	}
	for seat, h := range s.halves() {
		first := 0
		if !s.facing && seat == int(engine.Right) {
			first = perColumn
		}
		column := h.window(3, len(h.bitmap)-10)
		if !s.facing && len(l.Rows) <= perColumn {
			column = s.whole().window(halfWidth/2, halfWidth)
		}
		for i := first; i < min(first+perColumn, len(l.Rows)); i++ {
			y := headingHeight + 2 + (i-first)*messagePitch
			column.window(0, 9).right(y-1, plain.text(fmt.Sprint(i+1)))
			column.window(14, len(column)).entry(y, l.Rows[i].Label, l.Rows[i].Value)
		}
	}
}
